from golfwidget.engine.cards import NUMBER_WORDS as NUMBER_WORDS  # MOVED
from golfwidget.engine.cards import read_card as read_card  # MOVED
from golfwidget.engine.cards import read_grid as read_grid  # MOVED
from golfwidget.engine.cards import read_pile as read_pile  # MOVED
from golfwidget.engine.cards import read_rank as read_rank  # MOVED
from golfwidget.engine.cards import read_slot as read_slot  # MOVED
from golfwidget.engine.cards import write_cards as write_cards  # MOVED
from golfwidget.engine.cards import write_grid as write_grid  # MOVED
