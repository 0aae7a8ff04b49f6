"""Searches holes played by bots for positions in which one move is clearly the best.

Effort is counted in positions and never in seconds, so one seed gives one quiz on any machine.
"""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import combinations, count, cycle, islice
from math import ceil
from random import Random
from typing import Final, Literal, NamedTuple, get_args

from golfwidget import bots
from golfwidget.advice.oracle import Advice, answer
from golfwidget.advice.question import STRONG_BOT, OracleOptions, Question
from golfwidget.coach.decisions import THEMES, Attempt, Theme, theme_of
from golfwidget.coach.grading import FIRST_LOOK, GRADES, cost_of, cost_range, play_on, settle
from golfwidget.display.host import ProgressBar
from golfwidget.engine.arguments import listed
from golfwidget.engine.errors import ArgumentError
from golfwidget.engine.game import Game
from golfwidget.engine.players import Bot, Player
from golfwidget.engine.position import Position
from golfwidget.engine.rules import Rules

Difficulty = Literal["easy", "medium", "hard"]
DIFFICULTIES: Final[tuple[Difficulty, ...]] = get_args(Difficulty)

_CLEAR_LEAD: Final = 0.5  # the `Cost.size` of the best of the other options
_OBVIOUS_LEAD: Final = 3.0  # With more, nobody who sees the answer would stop to think.
_USUAL_MIX: Final = ("medium", "hard", "easy", "medium", "easy", "hard", "medium")
_FEWEST_THEMES: Final = 5
_CONFIRMING: Final = 8192  # playouts, at most
_PATIENCE: Final = 150  # positions, after which one more puzzle of each kind will do
_MOST_POSITIONS: Final = 200  # for each puzzle


class FoundPuzzle(NamedTuple):
    """A question to which one move is clearly the best answer."""

    question: Question
    theme: Theme
    difficulty: Difficulty


class _Wanted(NamedTuple):
    """The kinds of puzzle that a quiz still has room for."""

    themes: Collection[Theme]
    difficulties: Collection[Difficulty]


def find_puzzles(
    rules: Rules, options: OracleOptions, n: int, theme: Theme | None, difficulty: Difficulty | None
) -> list[FoundPuzzle]:
    """Return `n` puzzles, each from a hole of its own, the easiest first. None means a mix."""
    if reason := _why_impossible(rules, theme):
        raise ArgumentError(f"There are no {theme!r} puzzles under these rules: {reason}.")
    # How many more of each kind are wanted. The longer the search takes, the less that matters.
    themes = Counter({theme: n} if theme else dict.fromkeys(THEMES, ceil(n / _FEWEST_THEMES)))
    levels = Counter(islice(cycle([difficulty] if difficulty else _USUAL_MIX), n))
    found: dict[int, FoundPuzzle] = {}  # by hole
    most, asked = _MOST_POSITIONS * (n + 2), replace(options, seed=0)
    with ProgressBar(n, "puzzles", "Finding puzzles") as bar:
        for tried, (hole, position) in enumerate(islice(_positions(rules, options), most), start=1):
            if tried % _PATIENCE == 0:
                themes.update(list(themes))
                levels.update([difficulty] if difficulty else DIFFICULTIES)
            wanted = _Wanted(+themes, +levels)
            if hole not in found and (puzzle := _examine(position, asked, wanted)):
                found[hole] = puzzle
                themes[puzzle.theme] -= 1
                levels[puzzle.difficulty] -= 1
            bar.advance(len(found) - bar.done)
            if len(found) == n:
                return sorted(found.values(), key=lambda each: DIFFICULTIES.index(each.difficulty))
    kind = " ".join(filter(None, [difficulty, theme and repr(theme), "puzzles"]))
    ways = [f"ask for n={len(found)}"] * bool(found) + ["play by='net'"] * (options.by != "net")
    ways += ["leave out difficulty"] * bool(difficulty) + ["leave out theme"] * bool(theme)
    raise ArgumentError(
        f"Found {len(found)} of {n} {kind} in {most:,} positions. "
        "Under these rules the best move is nearly always either obvious or too close to call. "
        f"You could {listed([*ways, 'change the rules'])}."
    )


def _positions(rules: Rules, options: OracleOptions) -> Iterator[tuple[int, Position]]:
    """Yield the first seat's positions in hole after hole, each with its hole's number."""
    random = Random(f"{options.seed} puzzles")
    seats = [Player("You"), *[Player("Opponent")] * (rules.players - 1)]
    quick = replace(options, you="math", opponents=options.opponents or "math")
    lineup = Question(Game(rules, seats, seed=0).position, quick).lineup
    game = None
    for hole in count():
        # The score of the match is beside the point, unless the match is played for.
        if game and not game.over and options.by == "match":
            game.next_hole()
        else:
            game = Game(rules, seats, random.getrandbits(53))
        movers = [each.seeded(game.seed, hole, seat) for seat, each in enumerate(lineup.bots)]
        own = []
        while not game.hole_over:
            position = game.position
            if game.turn == 0 and position.stage in ("turn", "drawn"):
                own.append(position)
            game.play(movers[game.turn].move(position))
        # A hole gives one puzzle, which would otherwise tend to be its first turn.
        random.shuffle(own)
        yield from ((hole, position) for position in own or [game.position])


def _examine(position: Position, options: OracleOptions, wanted: _Wanted) -> FoundPuzzle | None:
    """Return the puzzle in a position, if it passes ever slower tests."""
    choices = combinations(position.options, 2)
    if not any(theme_of(position, *pair) in wanted.themes for pair in choices):
        return None
    quick = replace(options, you="math", opponents="math")
    question = Question(position, options)
    for asked in (Question(position, quick), question):
        advice = answer(asked, playouts=min(asked.playouts, FIRST_LOOK))
        if not _classify(advice, wanted):
            return None
    near = [name for name in advice.mirrors if cost_range(advice, name)[0].size < _CLEAR_LEAD]
    if len(near) > 1 and advice.playouts < (most := min(question.playouts, _CONFIRMING)):
        advice = play_on(advice, [*near, _choice(bots.house, position)], most)
    puzzle = _classify(advice, wanted)
    if puzzle and question.lineup.names[0] != STRONG_BOT:
        # The answer must not rest on the weak play of your own later turns.
        opponents = question.lineup.in_inference[1:]
        stronger = replace(options, you=STRONG_BOT, opponents=opponents, playouts=_CONFIRMING)
        if settle(Question(position, stronger), advice.best).best != advice.best:
            return None
    return puzzle


def _classify(advice: Advice, wanted: _Wanted) -> FoundPuzzle | None:
    """Return the puzzle that some advice shows, if it is of a kind that is wanted."""
    position, (best, *others) = advice.position, advice.mirrors
    lead = min((_behind(advice, option) for option in others), default=0)
    if lead < _CLEAR_LEAD:
        return None
    obvious, answers = _choice(bots.house, position), advice.mirrors[best]
    difficulty: Difficulty = "hard"
    if obvious in answers:
        # Unless some bot falls for another move, there is nothing to think about.
        others = [_choice(bot, position) for bot in (bots.easy, bots.math)]
        difficulty, obvious = "easy", next((each for each in others if each not in answers), best)
        if obvious == best or lead > _OBVIOUS_LEAD:
            return None
    elif _behind(advice, obvious) >= GRADES["mistake"] or _choice(bots.math, position) in answers:
        difficulty = "medium"
    theme = theme_of(position, best, obvious)
    if theme not in wanted.themes or difficulty not in wanted.difficulties:
        return None
    return FoundPuzzle(Question(position, advice.question.options), theme, difficulty)


def _behind(advice: Advice, option: str) -> float:
    """Return how far an option trails the best in what is played for, as a `Cost.size`."""
    cost = cost_of(advice, option)
    return (cost._replace(loss=0) if cost.chance else cost).size


def _why_impossible(rules: Rules, theme: Theme | None) -> str:
    if theme == "going out" and rules.ending == "rounds":
        return "a hole lasts a fixed number of rounds, so nobody goes out"
    if theme == "last turn" and rules.ending != "rounds" and not rules.last_turn:
        return "a hole ends at once, so nobody knows that a turn is the last"
    if theme == "which to turn up" and rules.flip == "never" and not rules.flip_turn:
        return "no move turns up a card"
    if theme == "matching a column" and not rules.clear:
        return "no column leaves the grid"
    return ""


def _choice(bot: Bot, position: Position) -> str:
    """Return the whole option that a bot plays."""
    attempt = Attempt(position)
    while attempt.played is None:
        attempt.play(bot(attempt.position))
    return attempt.played
