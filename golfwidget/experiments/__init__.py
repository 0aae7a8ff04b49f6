"""Experiments: many holes between bots, summed up with margins.

`series` plays the holes, and `totals` adds them up. `results` has `simulate`, `comparisons` has
`sweep` and `tournament`, and `strategy_tables` has `strategy`. `charts` draws them all.
"""

from golfwidget.experiments.comparisons import sweep as sweep  # MOVED
from golfwidget.experiments.comparisons import tournament as tournament  # MOVED
from golfwidget.experiments.results import simulate as simulate  # MOVED
