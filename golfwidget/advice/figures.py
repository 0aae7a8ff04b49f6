from golfwidget.advice.estimates import Estimates as Figures  # noqa: F401  # MOVED
