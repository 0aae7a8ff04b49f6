from golfwidget.advice.presenter import present as advice_view  # noqa: F401  # MOVED
