from golfwidget.advice.explanation import describe  # noqa: F401  # MOVED

assumptions = stand_ins = verdict = None  # MOVED
