# The public names. lazy_loader reads this file, as editors and type checkers do.

from . import bots as bots
from . import lessons as lessons
from . import odds as odds
from . import pettingzoo as pettingzoo
from .advice.oracle import Advice as Advice
from .advice.oracle import oracle as oracle
from .display.widget import show as show
from .engine.cards import Card as Card
from .engine.errors import ArgumentError as ArgumentError
from .engine.errors import BotError as BotError
from .engine.errors import GolfError as GolfError
from .engine.errors import IllegalMoveError as IllegalMoveError
from .engine.errors import KeywordError as KeywordError
from .engine.errors import NotationError as NotationError
from .engine.errors import PositionError as PositionError
from .engine.errors import RulesError as RulesError
from .engine.errors import SaveError as SaveError
from .engine.game import Game as Game
from .engine.players import Player as Player
from .engine.position import Position as Position
from .engine.presets import presets as presets
from .engine.rules import Rules as Rules
from .experiments.comparisons import Study as Study
from .experiments.comparisons import Tournament as Tournament
from .experiments.comparisons import sweep as sweep
from .experiments.comparisons import tournament as tournament
from .experiments.results import Results as Results
from .experiments.results import simulate as simulate
from .experiments.strategy_tables import Strategy as Strategy
from .experiments.strategy_tables import strategy as strategy
from .lessons.sampler import Sampler as Sampler
from .training.player import TrainedPlayer as TrainedPlayer
from .training.trainer import train as train
from .widgets.editor import PositionEditor as PositionEditor
from .widgets.puzzle import Puzzle as Puzzle
from .widgets.puzzle import Quiz as Quiz
from .widgets.puzzle import puzzles as puzzles
from .widgets.review import Progress as Progress
from .widgets.review import Review as Review
from .widgets.review import review as review
from .widgets.table.golf import Golf as Golf

__version__: str
