from golfwidget.display.widget import PicturedWidget as PicturedWidget  # noqa: F401  # MOVED
from golfwidget.display.widget import bundle as bundle  # noqa: F401  # MOVED
