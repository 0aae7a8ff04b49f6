from golfwidget.policies.patterns import BEST_CHANCE as BEST_CHANCE  # MOVED
from golfwidget.policies.patterns import FULL_SHARE as FULL_SHARE  # MOVED
from golfwidget.policies.patterns import MATCHING_DRAWS as MATCHING_DRAWS  # MOVED
from golfwidget.policies.patterns import MOST_SAVED as MOST_SAVED  # MOVED
from golfwidget.policies.patterns import cancelled_points as cancelled_points  # MOVED
from golfwidget.policies.patterns import patterns_of as figures  # noqa: F401  # MOVED
from golfwidget.policies.patterns import set_points as set_points  # MOVED

has_patterns = lambda rules: rules.scoring.has_patterns  # type: ignore  # noqa  # MOVED
