from golfwidget.widgets.coach.review import Progress  # noqa: F401  # MOVED
