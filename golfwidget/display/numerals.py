from golfwidget.display.numbers import net_text as net_text  # noqa: F401  # MOVED
from golfwidget.display.numbers import percent as percent  # noqa: F401  # MOVED
from golfwidget.display.numbers import points_text as points_text  # noqa: F401  # MOVED
from golfwidget.display.numbers import rate_text as rate_text  # noqa: F401  # MOVED
from golfwidget.display.numbers import signed as signed  # noqa: F401  # MOVED
