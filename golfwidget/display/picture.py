from golfwidget.engine.picture import _sprites as _sprites  # noqa: F401  # MOVED
from golfwidget.engine.picture import card_drawing as card_drawing  # noqa: F401  # MOVED
from golfwidget.engine.picture import position_drawing as position_drawing  # noqa: F401  # MOVED
from golfwidget.engine.picture import position_html as position_html  # noqa: F401  # MOVED
from golfwidget.engine.picture import public_drawing as public_drawing  # noqa: F401  # MOVED
from golfwidget.engine.picture import position_bundle as position_bundle  # noqa: F401  # MOVED
