from golfwidget.display.widget import ChartView as ChartView  # noqa: F401  # MOVED
from golfwidget.display.widget import show as show  # noqa: F401  # MOVED
