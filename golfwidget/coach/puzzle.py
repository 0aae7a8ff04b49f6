from golfwidget.widgets.puzzle.widget import Puzzle  # noqa: F401  # MOVED
