from golfwidget.kernel.compiled.play import NARROW as NARROW  # MOVED
from golfwidget.kernel.compiled.play import PATTERNS as PATTERNS  # MOVED
from golfwidget.kernel.compiled.play import WIDE as WIDE  # MOVED
from golfwidget.kernel.compiled.play import Form as Form  # MOVED
from golfwidget.kernel.compiled.play import Memory as Memory  # MOVED
from golfwidget.kernel.compiled.play import show_deals as show_deals  # MOVED
