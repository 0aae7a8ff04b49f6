from golfwidget.kernel.compiled.cards import MAX_WEIGHT as MAX_WEIGHT  # MOVED
from golfwidget.kernel.compiled.cards import STOCK as STOCK  # MOVED
from golfwidget.kernel.compiled.cards import Swaps as Swaps  # MOVED
