from golfwidget.kernel.compiled.cards import MAX_WEIGHT as MAX_WEIGHT  # noqa: F401  # MOVED
from golfwidget.kernel.compiled.cards import STOCK as STOCK  # noqa: F401  # MOVED
from golfwidget.kernel.compiled.cards import Swaps as Swaps  # noqa: F401  # MOVED
