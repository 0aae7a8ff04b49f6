"""Moved."""

from golfwidget.widgets.wording import how_to_play as how_to_play  # MOVED
