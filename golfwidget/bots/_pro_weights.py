from golfwidget.policies.pro import CERTAIN as CERTAIN  # MOVED
from golfwidget.policies.pro import LONGEST_STANDING as LONGEST_STANDING  # MOVED
from golfwidget.policies.pro import MOST_SHARE as MOST_SHARE  # MOVED
from golfwidget.policies.pro import ONE as ONE  # MOVED
from golfwidget.policies.pro import SHARES as SHARES  # MOVED
from golfwidget.policies.pro import HoleFeatures as HoleFeatures  # MOVED
from golfwidget.policies.pro import ProWeights as Weights  # noqa: F401  # MOVED
from golfwidget.policies.pro import matrix as matrix  # MOVED
from golfwidget.policies.pro import measures as measures  # MOVED
