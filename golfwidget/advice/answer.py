from golfwidget.advice.oracle import Advice  # noqa: F401  # MOVED
