from golfwidget.policies.ending import DEAREST_LOSS as DEAREST_LOSS  # MOVED
from golfwidget.policies.ending import EVEN as EVEN  # MOVED
from golfwidget.policies.ending import OVERDUE as OVERDUE  # MOVED
from golfwidget.policies.ending import PATIENCE as PATIENCE  # MOVED
from golfwidget.policies.ending import SCALE as SCALE  # MOVED
from golfwidget.policies.ending import outlook as outlook  # MOVED
