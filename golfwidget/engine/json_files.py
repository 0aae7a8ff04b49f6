from golfwidget.engine.files import MAX_BYTES as MAX_BYTES  # MOVED
from golfwidget.engine.files import as_path as as_path  # MOVED
from golfwidget.engine.files import from_json as decode  # noqa: F401  # MOVED
from golfwidget.engine.files import read_file as read_file  # MOVED
from golfwidget.engine.files import to_json as encode  # noqa: F401  # MOVED
from golfwidget.engine.files import write_file as write_file  # MOVED
