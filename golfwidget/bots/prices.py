from golfwidget.policies.prices import average_draw as average_draw  # MOVED
from golfwidget.policies.prices import counted_prices as counted_prices  # MOVED
from golfwidget.policies.prices import gains as gains  # MOVED
from golfwidget.policies.prices import guessed_prices as guessed_prices  # MOVED
