from golfwidget.kernel.compiled.batch import move_paused as move_paused  # MOVED
from golfwidget.kernel.compiled.batch import open_paused as open_paused  # MOVED
from golfwidget.kernel.compiled.batch import show_paused as show_paused  # MOVED
from golfwidget.kernel.compiled.batch import start_paused as start_paused  # MOVED
