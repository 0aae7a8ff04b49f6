"""What the tests, the doctests and the notebooks share."""

import tempfile

import pytest


def pytest_configure(config):
    """Keep what `champion` learns out of the user's own cache, and start no compiling process."""
    folder, environment = tempfile.TemporaryDirectory(), pytest.MonkeyPatch()
    environment.setenv("GOLFWIDGET_CACHE", folder.name)
    environment.setenv("GOLFWIDGET_COMPILE", "wait")
    config.add_cleanup(folder.cleanup)
    config.add_cleanup(environment.undo)


def pytest_collectstart(collector):
    """Have nbval compare an output's text, which holds its figures, and not its HTML."""
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("text/html",)
