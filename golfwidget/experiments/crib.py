from golfwidget.experiments.strategy_tables import Strategy as Strategy  # noqa: F401  # MOVED
from golfwidget.experiments.strategy_tables import strategy as strategy  # noqa: F401  # MOVED
