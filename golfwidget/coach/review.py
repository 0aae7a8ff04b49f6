from golfwidget.widgets.coach.review import Review, review  # noqa: F401  # MOVED
