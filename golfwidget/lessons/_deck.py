from golfwidget.lessons.sampling import unseen_cards as unseen_cards  # MOVED
