from golfwidget.kernel.playouts import Holes as Holes  # MOVED
from golfwidget.kernel.playouts import deals as deals  # MOVED
from golfwidget.kernel.playouts import holes_led_by as holes_led_by  # MOVED
from golfwidget.kernel.playouts import play_holes as play_holes  # MOVED
from golfwidget.kernel.playouts import reshuffled as reshuffled  # MOVED
