"""What the lessons are made of, for teachers to make their own with.

`gw.odds`, `gw.Sampler` and `gw.PositionEditor` are the other parts. `__init__.pyi` lists the names.
Each is imported on first use, so that marking homework never waits for Altair or the widgets.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
