"""Searches holes played by bots for positions in which one move is clearly the best.

Effort is counted in positions and never in seconds, so one seed gives one quiz on any machine.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain, count, cycle, islice
from random import Random
from typing import Final, Literal, NamedTuple, get_args

from golfwidget import bots
from golfwidget.advice.oracle import Advice, answer
from golfwidget.advice.question import STRONG_BOT, OracleOptions, Question
from golfwidget.coach.decisions import Attempt, Theme, is_last_turn, theme_of
from golfwidget.coach.grading import FIRST_LOOK, GRADES, Cost, cost_range, play_on, settle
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
_SCREENING: Final = 1024  # playouts
_CONFIRMING: Final = 8192  # playouts, at most
_POSITIONS_FOR_VARIETY: Final = 30  # for each puzzle, after which any theme or difficulty will do
_MOST_POSITIONS: Final = 200  # for each puzzle
_SAMPLED: Final = 8  # Of the positions on which the bots agree, one in this many is screened.


class FoundPuzzle(NamedTuple):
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
        self._screening = replace(options, you="math", opponents="math", playouts=_SCREENING)
        self._found: dict[int, FoundPuzzle] = {}  # by hole

    def find(self, n: int) -> list[FoundPuzzle]:
        """Return `n` puzzles, each from a hole of its own, the easiest first."""
        with ProgressBar(n, "puzzles", "Finding puzzles") as self._bar:
            for hole, puzzle in self._most_wanted_first(n):
                self._found[hole] = puzzle
                self._bar.advance()
                if len(self._found) == n:
                    found = self._found.values()
                    return sorted(found, key=lambda each: DIFFICULTIES.index(each.difficulty))
        raise ArgumentError(self._shortfall(n))

    def _most_wanted_first(self, n: int) -> Iterator[tuple[int, FoundPuzzle]]:
        """Yield puzzles: for a while only those that add variety, and then any."""
        mix = Counter(islice(cycle([self._difficulty] if self._difficulty else _USUAL_MIX), n))
        positions = islice(self._positions(), _MOST_POSITIONS * (n + 2))
        found, spare = self._found.values(), []

        def lacks(difficulty: Difficulty) -> bool:
            return sum(each.difficulty == difficulty for each in found) < mix[difficulty]

        def adds_variety(candidate: FoundPuzzle) -> bool:
            alike = sum(each.theme == candidate.theme for each in found)
            return lacks(candidate.difficulty) and bool(self._theme or 3 * alike < n)

        for hole, guess in self._screen(islice(positions, _POSITIONS_FOR_VARIETY * (n + 2)), lacks):
            candidate = self._confirm(guess.position) if adds_variety(guess) else guess
            if candidate and adds_variety(candidate):
                yield hole, candidate
            elif candidate:
                spare.append((hole, candidate))
        spare.sort(key=lambda pair: pair[1].difficulty == "easy")
        later = self._screen(positions, lambda level: self._difficulty in (None, level))
        for hole, guess in chain(spare, later):
            if hole not in self._found and (candidate := self._confirm(guess.position)):
                yield hole, candidate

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
    ) -> Iterator[tuple[int, FoundPuzzle]]:
        """Yield the positions that look like puzzles after a few playouts by quick bots."""
        for number, (hole, position) in enumerate(positions):
            self._bar.advance(0)
            if hole in self._found or not _may_have_theme(position, self._theme):
                continue
            # Bots are far quicker than the Oracle, and most puzzles lie where they disagree.
            is_due = is_wanted("easy") or is_last_turn(position) or number % _SAMPLED == 0
            is_due = is_due or _choice(bots.house, position) != _choice(bots.pro, position)
            if is_due and (guess := self._classify(answer(Question(position, self._screening)))):
                yield hole, guess

    def _classify(self, advice: Advice) -> FoundPuzzle | None:
        """Return the puzzle that some advice shows, if it is of a kind that was asked for."""
        position, (best, *others) = advice.position, advice.mirrors
        lead = min((_behind(advice, option) for option in others), default=0)
        if lead < _CLEAR_LEAD:
            return None
        obvious, answers = _choice(bots.house, position), advice.mirrors[best]
        difficulty: Difficulty = "hard"
        if obvious in answers:
            difficulty, obvious = "easy", others[0]
            if not _EASY_LEADS[0] <= lead <= _EASY_LEADS[1]:
                return None
        elif (
            _behind(advice, obvious) >= GRADES["mistake"] or _choice(bots.math, position) in answers
        ):
            difficulty = "medium"
        theme = theme_of(position, best, obvious)
        is_asked_for = self._theme in (None, theme) and self._difficulty in (None, difficulty)
        return FoundPuzzle(position, best, theme, difficulty) if is_asked_for else None

    def _confirm(self, position: Position) -> FoundPuzzle | None:
        """Return the puzzle in a position, if it holds with the real players and more playouts."""
        question = Question(position, self._options)
        most = min(question.playouts, _CONFIRMING)
        advice = answer(question, playouts=min(most, FIRST_LOOK))
        while (puzzle := self._classify(advice)) and advice.playouts < most:
            near = [
                name for name in advice.mirrors if cost_range(advice, name)[0].size < _CLEAR_LEAD
            ]
            if near == [puzzle.best]:
                break
            options = [*near, _choice(bots.house, position)]
            advice = play_on(advice, options, min(2 * advice.playouts, most))
        if not puzzle or any(advice.rows[other].close for other in list(advice.mirrors)[1:]):
            return None
        if self._lineup.names[0] == STRONG_BOT:
            return puzzle
        # The answer must not rest on the weak play of your own later turns.
        opponents = self._lineup.in_inference[1:]
        stronger = replace(self._options, you=STRONG_BOT, opponents=opponents, playouts=_CONFIRMING)
        return (
            puzzle
            if settle(Question(position, stronger), puzzle.best).best == puzzle.best
            else None
        )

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


def _behind(advice: Advice, option: str) -> float:
    """Return how far an option trails the best in what is played for, as net points."""
    row = advice.rows[option]
    return row.gap if row.by_points else Cost(chance=row.behind).size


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
