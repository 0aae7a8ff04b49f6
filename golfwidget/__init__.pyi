# The public names. lazy_loader reads this file, as editors and type checkers do.

from . import bots as bots
from . import lessons as lessons
from . import odds as odds
from . import pettingzoo as pettingzoo
from .advice.oracle import Advice as Advice
from .advice.oracle import oracle as oracle
from .coach.progress import Progress as Progress
from .coach.puzzle import Puzzle as Puzzle
from .coach.quiz import Quiz as Quiz
from .coach.quiz import puzzles as puzzles
from .coach.review import Review as Review
from .coach.review import review as review
from .display.view import show as show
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
from .experiments import simulate as simulate
from .experiments import sweep as sweep
from .experiments import tournament as tournament
from .experiments.crib import Strategy as Strategy
from .experiments.crib import strategy as strategy
from .experiments.results import Results as Results
from .experiments.round_robin import Tournament as Tournament
from .experiments.study import Study as Study
from .training.player import TrainedPlayer as TrainedPlayer
from .training.trainer import train as train
from .widgets.editor.widget import PositionEditor as PositionEditor
from .widgets.sampler.widget import Sampler as Sampler
from .widgets.table.golf import Golf as Golf

__version__: str
