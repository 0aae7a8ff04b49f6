from golfwidget.kernel.batch_play import MOST_RECORDED as MOST_HOLES  # noqa: F401  # MOVED
from golfwidget.kernel.batch_play import Decided as Decided  # MOVED
from golfwidget.kernel.playouts import watch_holes as watch_holes  # MOVED
