from golfwidget.kernel.compiled.play import Numbers as Numbers  # MOVED
