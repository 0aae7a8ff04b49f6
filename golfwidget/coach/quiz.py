from golfwidget.widgets.puzzle.widget import Quiz, puzzles  # noqa: F401  # MOVED
