from golfwidget.engine.hole import Deal as Deal  # MOVED
from golfwidget.engine.hole import deal_from as deal_from  # MOVED
from golfwidget.engine.hole import fresh_deal as fresh_deal  # MOVED
from golfwidget.engine.hole import unknown_places as unknown_places  # MOVED
