from golfwidget.policies.batch import checked_moves as checked_moves  # MOVED
