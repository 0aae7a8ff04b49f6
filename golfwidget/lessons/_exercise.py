from golfwidget.lessons.exercise import Exercise as Exercise  # MOVED
