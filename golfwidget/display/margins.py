from golfwidget.display.numbers import Z95 as Z95  # noqa: F401  # MOVED
from golfwidget.display.numbers import mean_margin as mean_margin  # noqa: F401  # MOVED
from golfwidget.display.numbers import points_jump as points_jump  # noqa: F401  # MOVED
from golfwidget.display.numbers import rate_margin as rate_margin  # noqa: F401  # MOVED
from golfwidget.display.numbers import sample_margin as sample_margin  # noqa: F401  # MOVED
