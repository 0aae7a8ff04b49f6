from golfwidget.widgets.saved_work import mark_answered as note_commitment  # noqa: F401  # MOVED
