from golfwidget.advice.evaluation import best_option  # noqa: F401  # MOVED
