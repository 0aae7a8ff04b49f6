"""How nbval compares the notebooks' outputs."""


def pytest_collectstart(collector):
    """Compare an output's text, which holds its figures, and not the HTML that dresses it."""
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("text/html",)
