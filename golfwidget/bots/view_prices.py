from golfwidget.policies.views import Points as Points  # MOVED
from golfwidget.policies.views import Pricer as Pricer  # MOVED
from golfwidget.policies.views import on_offer as on_offer  # MOVED
