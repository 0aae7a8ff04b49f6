from golfwidget.policies.views import Points as Points  # MOVED
from golfwidget.policies.views import Views as Views  # MOVED
from golfwidget.policies.views import Words as Words  # MOVED
