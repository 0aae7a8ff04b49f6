"""Decisions: the ones made in a game, one made again on its position, and what each is about."""

from collections.abc import Iterable, Iterator
from typing import Final, Literal, NamedTuple, get_args

from golfwidget.engine.errors import IllegalMoveError
from golfwidget.engine.game import Game, HoleRecord, hooks
from golfwidget.engine.moves import MoveLike, read_option, write_option
from golfwidget.engine.players import Player
from golfwidget.engine.position import Position
from golfwidget.policies.basic import exit_slot

Theme = Literal[
    "take or draw",
    "keep or dump",
    "which slot",
    "which to turn up",
    "matching a column",
    "going out",
    "last turn",
]
THEMES: Final[tuple[Theme, ...]] = get_args(Theme)


class Decision(NamedTuple):
    """The option that was `played` in a position, as the Oracle names it.

    `plays` counts the hole's moves up to and including it. `midway` is the position between the
    two moves of an option such as `take B2`.
    """

    position: Position
    played: str
    hole: int = 1
    plays: int = 0
    midway: Position | None = None


class PlayedHole(NamedTuple):
    """A seat's decisions in a hole, and its net points if the hole has a score."""

    number: int
    players: tuple[Player, ...]
    decisions: list[Decision]
    net: int | None


def played_holes(game: Game, seat: int, numbers: Iterable[int]) -> list[PlayedHole]:
    """Return those of some holes in which a seat had a decision to make."""
    holes = []
    with hooks(game).lock:
        for number in numbers:
            scores = list(game.scores[number - 1]) if number in scored_holes(game) else []
            net = scores.pop(seat) - min(scores) if scores else None
            holes.append(PlayedHole(number, game.players, list(decisions(game, number, seat)), net))
    return [hole for hole in holes if hole.decisions]


def scored_holes(game: Game) -> list[int]:
    """Return the numbers of the holes that are finished, with every card known."""
    return [hole for hole in range(1, len(game.scores) + 1) if hole not in game.made_up]


def decisions(game: Game, hole: int, seat: int) -> Iterator[Decision]:
    """Yield what `seat` chose in hole number `hole`, wherever there was a choice.

    A `take` and the `place` after it are one decision, since nothing is learnt in between. A call
    of golf in the middle of a turn is none of the Oracle's options, and is left out. So is
    a choice by a player who knew a card that the game's notes lack.
    """
    record = HoleRecord.of(game.holes[hole - 1])
    replay = game.replayed(hole - 1, record._replace(plays=()))
    begun: tuple[Position, str] | None = None
    for count, (mover, move) in enumerate(record.plays, start=1):
        if mover == seat and not replay.lacks_cards_of(seat):
            view = replay.view(seat)
            position, first_half = begun or (view, None)
            option = _joined(first_half, move)
            is_whole = option in position.options
            begun = None if is_whole or move == "golf" else (position, move)
            if is_whole and len(position.options) > 1:
                yield Decision(position, option, hole, count, view if first_half else None)
        replay.play(move, mover)


class Attempt:
    """One decision made on a position's cards, a click at a time, outside any game.

    >>> attempt = Attempt(Game(seed=1).position)
    >>> attempt.play("take")
    >>> attempt.position.stage, attempt.first_half, attempt.played
    ('taken', 'take', None)
    >>> attempt.play("place B2")
    >>> attempt.position.stage, attempt.first_half, attempt.played
    ('turn', None, 'take B2')
    """

    def __init__(self, start: Position) -> None:
        self.start = start
        self.first_half: str | None = None
        self.played: str | None = None

    @property
    def position(self) -> Position:
        """The cards to show. They go back after the move, since what it turns up is not known."""
        if self.first_half is None:
            return self.start
        scratch = Game.from_position(self.start, seed=0)
        scratch.play(self.first_half)
        return scratch.view(self.start.seat)

    def play(self, move: MoveLike) -> None:
        """Make a move, or play a whole option."""
        if self.played:
            raise IllegalMoveError(f"The move has been made: it was {self.played!r}.")
        position = self.position
        written = write_option(position.check(move))
        if written == "golf" and written not in position.options:
            raise IllegalMoveError("The Oracle judges a call of golf only at the start of a turn.")
        option = _joined(self.first_half, written)
        is_whole = option in self.start.options
        self.first_half, self.played = (None, option) if is_whole else (option, None)


def is_last_turn(position: Position) -> bool:
    """Whether the viewer is sure to have no turn after this one."""
    is_last_round = position.round == position.rules.round_limit and position.stage != "opening"
    return position.ended_by is not None or is_last_round


def theme_of(position: Position, one: str, other: str) -> Theme:
    """Name what the choice between two options is about.

    >>> from golfwidget import Rules
    >>> position = Position(Rules.card_golf(), ["K 9 ? / 3 3 3", "5 ? ? / ? Q ?"], pile="4")
    >>> [theme_of(position, "take B1", other) for other in ("draw", "take A2", "take C1")]
    ['take or draw', 'which slot', 'going out']
    """
    if is_last_turn(position):
        return "last turn"
    if _goes_out(position, one) != _goes_out(position, other):
        return "going out"
    if position.rules.clear and _joins_its_rank(position, one) != _joins_its_rank(position, other):
        return "matching a column"
    actions = {read_option(option)[0].action for option in (one, other)}
    if actions in ({"take"}, {"place"}):
        return "which slot"
    if actions <= {"dump", "flip", "peek", "pass"}:
        return "which to turn up"
    return "take or draw" if position.stage == "turn" else "keep or dump"


def _goes_out(position: Position, option: str) -> bool:
    way_out, last = exit_slot(position), read_option(option)[-1]
    return option == "golf" or (way_out is not None and last.slot == position.rules.slots[way_out])


def _joins_its_rank(position: Position, option: str) -> bool:
    """Whether an option places a card in a column that has another of its rank."""
    action, slot = read_option(option)[-1]
    if action != "place":
        return False
    at, columns = position.rules.slots.index(slot), position.rules.columns
    mates = [each for each in range(at % columns, len(position.grids[0]), columns) if each != at]
    rank = (position.hand or position.pile[-1]).rank
    return any(position.grids[0][each].rank == rank for each in mates)


def _joined(first_half: str | None, move: str) -> str:
    """Write a move as an option, together with any `take` or `dump` that it completes."""
    return write_option((*(read_option(first_half) if first_half else ()), *read_option(move)))
