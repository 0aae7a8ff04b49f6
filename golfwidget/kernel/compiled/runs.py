from golfwidget.kernel.compiled.play import NARROW as NARROW  # noqa: F401  # MOVED
from golfwidget.kernel.compiled.play import PATTERNS as PATTERNS  # noqa: F401  # MOVED
from golfwidget.kernel.compiled.play import WIDE as WIDE  # noqa: F401  # MOVED
from golfwidget.kernel.compiled.play import Form as Form  # noqa: F401  # MOVED
from golfwidget.kernel.compiled.play import Memory as Memory  # noqa: F401  # MOVED
from golfwidget.kernel.compiled.play import show_deals as show_deals  # noqa: F401  # MOVED
