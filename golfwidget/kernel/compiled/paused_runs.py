from golfwidget.kernel.compiled.batch import move_paused as move_paused  # noqa: F401  # MOVED
from golfwidget.kernel.compiled.batch import open_paused as open_paused  # noqa: F401  # MOVED
from golfwidget.kernel.compiled.batch import show_paused as show_paused  # noqa: F401  # MOVED
from golfwidget.kernel.compiled.batch import start_paused as start_paused  # noqa: F401  # MOVED
