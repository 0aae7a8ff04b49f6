"""The card game Golf inside Jupyter, with an Oracle that shows the odds.

`__init__.pyi` lists the public names. Each is imported on first use, so that the table never waits
for numba, pandas or altair.
"""

import lazy_loader

from golfwidget import bots as bots  # This also tells the engine which names are bots.

__version__ = "0.1.0"

__getattr__, __dir__, _names = lazy_loader.attach_stub(__name__, __file__)
# `import *` must not hide the library that is also called pettingzoo.
__all__ = [name for name in _names if name != "pettingzoo"]
