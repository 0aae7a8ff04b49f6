"""Experiments: many holes between bots, summed up with margins.

`series` plays the holes, `measures` works out their statistics, and `totals` adds those up.
`results` has `simulate`, `comparisons` has `sweep` and `tournament`, and `strategy_tables` has
`strategy`. `charts` draws them all.
"""
