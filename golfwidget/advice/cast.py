from golfwidget.advice.question import CHAMPION  # noqa: F401  # MOVED
