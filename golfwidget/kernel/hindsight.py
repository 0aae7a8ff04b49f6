from golfwidget.kernel.inference import past_turns as past_turns  # MOVED
