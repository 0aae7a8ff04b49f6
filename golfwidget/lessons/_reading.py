from golfwidget.lessons.reading import read_answer as read_figures  # noqa: F401  # MOVED
