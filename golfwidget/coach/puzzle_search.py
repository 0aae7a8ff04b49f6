"""Searches holes played by bots for positions in which one move is clearly the best.

Effort is counted in positions and never in seconds, so one seed gives one quiz on any machine.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import count, cycle, islice
from random import Random
from typing import Final, Literal, NamedTuple, get_args

from golfwidget import bots
from golfwidget.advice.oracle import Advice, answer
from golfwidget.advice.question import STRONG_BOT, OracleOptions, Question
from golfwidget.coach.decisions import Attempt, Theme, is_last_turn, theme_of
from golfwidget.coach.grading import GRADES, cost_of, cost_range, play_on, settle
from golfwidget.display.host import ProgressBar
from golfwidget.engine.arguments import listed
from golfwidget.engine.errors import ArgumentError
from golfwidget.engine.game import Game
from golfwidget.engine.players import Bot, Player
from golfwidget.engine.position import Position, trusted_copy
from golfwidget.engine.rules import Rules
from golfwidget.policies.basic import exit_slot

Difficulty = Literal["easy", "medium", "hard"]
DIFFICULTIES: Final[tuple[Difficulty, ...]] = get_args(Difficulty)

_CLEAR_LEAD: Final = 0.5  # net points, by which an answer beats every other option
_EASY_LEADS: Final = (1.0, 3.0)  # With more, nobody would stop to think.
_USUAL_MIX: Final = ("medium", "hard", "easy", "medium", "easy", "hard", "medium")
_SCREENING_PLAYOUTS: Final = 512
_CONFIRMING_PLAYOUTS: Final = 8192
_POSITIONS_FOR_VARIETY: Final = 30  # for each puzzle, after which any theme or difficulty will do
_MOST_POSITIONS: Final = 200  # for each puzzle
_SAMPLED: Final = 8  # Of the positions on which the bots agree, one in this many is screened.


class Candidate(NamedTuple):
    """A position that looks like a puzzle, with its answer."""

    position: Position
    best: str
    theme: Theme
    difficulty: Difficulty


class PuzzleSearch:
    """Finds puzzles under some rules. A `theme` or `difficulty` of None means a mix."""

    def __init__(
        self,
        rules: Rules,
        options: OracleOptions,
        seed: int,
        theme: Theme | None,
        difficulty: Difficulty | None,
    ) -> None:
        if reason := _why_impossible(rules, theme):
            raise ArgumentError(f"There are no {theme!r} puzzles under these rules: {reason}.")
        self._rules, self._options = rules, options
        self._theme, self._difficulty = theme, difficulty
        self._random = Random(f"{seed} puzzles")
        unseated = trusted_copy(Game(rules, seed=0).position, seats=None, bots=None)
        self._lineup = Question(unseated, options).lineup
        you, *opponents = self._lineup.in_inference  # Compiled bots stand in for slow ones.
        self._quick_options = replace(options, you=you, opponents=opponents)
        self._found: dict[int, Candidate] = {}  # by hole

    def find(self, n: int) -> list[Candidate]:
        """Return `n` puzzles, each from a hole of its own, the easiest first."""
        with ProgressBar(n, "puzzles", "Finding puzzles") as self._bar:
            for hole, candidate in self._most_wanted_first(n):
                if hole not in self._found and self._confirm(candidate):
                    self._found[hole] = candidate
                    self._bar.advance()
                    if len(self._found) == n:
                        found = self._found.values()
                        return sorted(found, key=lambda each: DIFFICULTIES.index(each.difficulty))
        raise ArgumentError(self._shortfall(n))

    def _most_wanted_first(self, n: int) -> Iterator[tuple[int, Candidate]]:
        """Yield candidates: for a while only those that add variety, and then any."""
        mix = Counter(islice(cycle([self._difficulty] if self._difficulty else _USUAL_MIX), n))
        positions = islice(self._positions(), _MOST_POSITIONS * (n + 2))
        found, spare = self._found.values(), []

        def lacks(difficulty: Difficulty) -> bool:
            return sum(each.difficulty == difficulty for each in found) < mix[difficulty]

        for hole, each in self._screen(islice(positions, _POSITIONS_FOR_VARIETY * (n + 2)), lacks):
            alike = sum(other.theme == each.theme for other in found)
            if lacks(each.difficulty) and (self._theme or 3 * alike < n):
                yield hole, each
            else:
                spare.append((hole, each))
        yield from sorted(spare, key=lambda pair: pair[1].difficulty == "easy")
        yield from self._screen(positions, lambda level: self._difficulty in (None, level))

    def _positions(self) -> Iterator[tuple[int, Position]]:
        """Yield the first seat's positions in hole after hole, each with its hole's number."""
        rules, seats = self._rules, [Player("You"), *self._lineup.bots[1:]]
        game = Game(rules, seats, self._random.getrandbits(53))
        for hole in count():
            movers = [Player("You", bots.math), *game.players[1:]]
            movers = [each.seeded(game.seed, hole, seat) for seat, each in enumerate(movers)]
            own = []
            while not game.hole_over:
                position = game.position
                if game.turn == 0 and position.stage in ("turn", "drawn"):
                    own.append(position)
                game.play(movers[game.turn].move(position))
            # A hole gives one puzzle, which would otherwise tend to be its first turn.
            self._random.shuffle(own)
            for position in own or [game.position]:
                yield hole, position if self._options.by == "match" else _as_first_hole(position)
            if game.over:
                game = Game(rules, seats, self._random.getrandbits(53))
            else:
                game.next_hole()

    def _screen(
        self, positions: Iterator[tuple[int, Position]], is_wanted: Callable[[Difficulty], bool]
    ) -> Iterator[tuple[int, Candidate]]:
        """Yield the positions that look like puzzles after a few playouts."""
        for number, (hole, position) in enumerate(positions):
            self._bar.advance(0)
            if hole in self._found or not _may_have_theme(position, self._theme):
                continue
            # Bots are far quicker than the Oracle, and most puzzles lie where they disagree.
            is_due = is_wanted("easy") or is_last_turn(position) or number % _SAMPLED == 0
            if is_due or _choice(bots.house, position) != _choice(bots.pro, position):
                question = Question(position, self._quick_options)
                if candidate := self._classify(answer(question, playouts=_SCREENING_PLAYOUTS)):
                    yield hole, candidate

    def _classify(self, advice: Advice) -> Candidate | None:
        """Return the puzzle that some advice shows, if it is of a kind that was asked for."""
        position, (best, *others) = advice.position, advice.mirrors
        lead = min((cost_of(advice.rows[option]).size for option in others), default=0)
        if lead < _CLEAR_LEAD:
            return None
        obvious, answers = _choice(bots.house, position), advice.mirrors[best]
        difficulty: Difficulty = "hard"
        if obvious in answers:
            difficulty, obvious = "easy", others[0]
            if not _EASY_LEADS[0] <= lead <= _EASY_LEADS[1]:
                return None
        elif (
            cost_of(advice.rows[obvious]).size >= GRADES["mistake"]
            or _choice(bots.math, position) in answers
        ):
            difficulty = "medium"
        theme = theme_of(position, best, obvious)
        is_asked_for = self._theme in (None, theme) and self._difficulty in (None, difficulty)
        return Candidate(position, best, theme, difficulty) if is_asked_for else None

    def _confirm(self, candidate: Candidate) -> bool:
        """Check a candidate with more playouts, and that its answer is no quirk of a weak `you`."""
        position, best = candidate.position, candidate.best
        question = Question(position, self._options)
        advice = answer(question, playouts=min(question.playouts, 4 * _SCREENING_PLAYOUTS))
        if self._classify(advice) != candidate:
            return False
        near = [name for name in advice.mirrors if cost_range(advice, name)[0].size < _CLEAR_LEAD]
        most = min(question.playouts, _CONFIRMING_PLAYOUTS)
        if near != [best] and advice.playouts < most:
            advice = play_on(advice, [*near, _choice(bots.house, position)], most)
            if self._classify(advice) != candidate:
                return False
        if self._lineup.names[0] == STRONG_BOT:
            return True
        stronger = replace(self._quick_options, you=STRONG_BOT, playouts=_CONFIRMING_PLAYOUTS)
        return settle(Question(position, stronger), best).best == best

    def _shortfall(self, n: int) -> str:
        theme = self._theme and repr(self._theme)
        kind = " ".join(filter(None, [self._difficulty, theme, "puzzles"]))
        ways = [f"ask for n={len(self._found)}"] * bool(self._found)
        ways += ["leave out difficulty"] * bool(self._difficulty)
        ways += ["leave out theme"] * bool(self._theme)
        ways += ["play by='net'"] * (self._options.by != "net")
        return (
            f"Found {len(self._found)} of {n} {kind} in {_MOST_POSITIONS * (n + 2):,} positions. "
            "Under these rules the best move is nearly always either obvious or too close to call. "
            f"You could {listed([*ways, 'change the rules'])}."
        )


def _why_impossible(rules: Rules, theme: Theme | None) -> str:
    if theme == "going out" and rules.ending == "rounds":
        return "a hole lasts a fixed number of rounds, so nobody goes out"
    if theme == "last turn" and rules.ending != "rounds" and not rules.last_turn:
        return "a hole ends at once, so nobody knows that a turn is the last"
    if theme == "which to turn up" and rules.flip == "never" and not rules.flip_turn:
        return "no move turns up a card"
    return ""


def _may_have_theme(position: Position, theme: Theme | None) -> bool:
    """Whether there is a choice to make that could be of this theme."""
    if len(position.options) < 2:
        return False
    if theme is None or is_last_turn(position):
        return theme in (None, "last turn")
    return {
        "take or draw": position.stage == "turn",
        "keep or dump": position.stage == "drawn",
        "going out": exit_slot(position) is not None or "golf" in position.options,
        "last turn": False,
    }.get(theme, True)


def _as_first_hole(position: Position) -> Position:
    """Drop the score of the match, which is beside the point unless the match is played for."""
    rules = position.rules
    return trusted_copy(position, totals=(0,) * rules.players, holes_left=rules.holes - 1)


def _choice(bot: Bot, position: Position) -> str:
    """Return the whole option that a bot plays."""
    attempt = Attempt(position)
    while attempt.played is None:
        attempt.play(bot(attempt.position))
    return attempt.played
