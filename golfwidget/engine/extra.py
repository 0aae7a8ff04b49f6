from golfwidget.engine.rule_fields import MAX_EXTRA as MAX_EXTRA  # MOVED
from golfwidget.engine.rule_fields import Extra as Extra  # MOVED
from golfwidget.engine.rule_fields import Rows as Rows  # MOVED
from golfwidget.engine.rule_fields import extra_name as extra_name  # MOVED
