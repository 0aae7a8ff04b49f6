from golfwidget.experiments.comparisons import Tournament as Tournament  # noqa: F401  # MOVED
