from golfwidget.experiments.comparisons import Study as Study  # noqa: F401  # MOVED
