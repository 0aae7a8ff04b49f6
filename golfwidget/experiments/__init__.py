"""Experiments: many holes between bots, summed up with margins.

`series` plays the holes, `matches` groups them, and `totals` adds them up. `results` has
`simulate`, `comparisons` has `sweep` and `tournament`, and `strategy_tables` has `strategy`.
`charts` draws them all.
"""
