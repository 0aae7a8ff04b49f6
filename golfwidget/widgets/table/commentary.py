"""Moved."""

from golfwidget.widgets.wording import choices as choices  # MOVED
from golfwidget.widgets.wording import last_turn as last_turn  # MOVED
