from golfwidget.policies.batch import BatchBot as BatchBot  # MOVED
from golfwidget.policies.batch import batch as batch  # MOVED
