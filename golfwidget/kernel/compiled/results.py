from golfwidget.kernel.compiled.play import Numbers as Numbers  # noqa: F401  # MOVED
