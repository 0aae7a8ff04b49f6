"""A match: its holes, its scores, and the one way to change them."""

from __future__ import annotations

import threading
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from copy import deepcopy
from functools import partial
from os import PathLike
from random import Random
from typing import TYPE_CHECKING, Any

from golfwidget.engine.arguments import items, shown, whole_number
from golfwidget.engine.arguments import read_seed as read_seed
from golfwidget.engine.cards import Card
from golfwidget.engine.dealing import deal_from, fresh_deal
from golfwidget.engine.errors import ArgumentError, IllegalMoveError
from golfwidget.engine.extra import Extra
from golfwidget.engine.hole import Hole
from golfwidget.engine.hole import HoleRecord as HoleRecord
from golfwidget.engine.players import (
    Player,
    default_seats,
    distinct_names,
    missing_function,
    read_label,
    read_players,
)
from golfwidget.engine.position import Position, check_position
from golfwidget.engine.rules import Rules, check_rules
from golfwidget.engine.saving import load_game, read_game, save_game

if TYPE_CHECKING:
    import pandas as pd


class Game:
    """A match of Golf. It remembers its players, but moves no bot.

    >>> game = Game(Rules.card_golf(), seats=["Ana", "math"], seed=1)
    >>> game.play("draw")
    >>> game.play("dump")
    >>> game.turn, game.position.moves
    (1, ['draw', 'take'])
    """

    def __init__(
        self, rules: Rules | None = None, seats: Sequence[object] | None = None, seed: object = None
    ) -> None:
        given = None if seats is None else items("seats", seats)
        if rules is None:
            rules = Rules.card_golf(players=2 if given is None else len(given))
        self.rules = check_rules(rules)
        self.players = read_players(
            default_seats(rules.players) if given is None else given, rules.players
        )
        self.seed = read_seed(seed)
        self.lock = threading.RLock()
        self.attachments: dict[object, object] = {}  # What tables keep here; never saved.
        self._listeners: list[Callable[[], None]] = []
        self.holes: list[Hole] = []
        self.holes.append(self._deal_next())

    @classmethod
    def from_position(
        cls, position: Position, seats: Sequence[object] | None = None, seed: object = None
    ) -> Game:
        """Play on from a position, with the cards that its viewer cannot see dealt at random."""
        check_position(position)
        if seats is None and position.seats is None:
            you_first = default_seats(position.rules.players)
            seats = you_first[-position.seat :] + you_first[: -position.seat]
        game = cls(position.rules, position.players if seats is None else seats, seed)
        game.holes = [game.replayed(0, HoleRecord(deal_from(position, game._random(0, "deal"))))]
        return game

    @classmethod
    def from_records(
        cls, rules: Rules, seats: Sequence[object], seed: object, records: Sequence[HoleRecord]
    ) -> Game:
        """Rebuild a match from the cards that were dealt and the moves that were made."""
        game = cls(rules, seats, seed)
        for number, record in enumerate(records):
            if number and (game.over or not game.hole_over or record.deal.start):
                raise IllegalMoveError(f"Hole {number + 1} cannot follow hole {number}.")
            record.deal.check(rules)
            hole = game.replayed(number, record)
            if tuple(hole.reshuffles) != record.reshuffles:
                raise IllegalMoveError(f"Hole {number + 1}'s reshuffles do not fit its moves.")
            game.holes[number:] = [hole]
        return game

    @classmethod
    def load(cls, path: str | PathLike[str], extra: Extra | None = None) -> Game:
        """Open a game that `save` wrote. A file keeps only the name of its rules' `extra`."""
        return load_game(path, cls, extra)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the match as it stands to a JSON file."""
        with self.lock:
            save_game(self, path)

    @property
    def seats(self) -> tuple[str, ...]:
        """Each player's label."""
        return tuple(player.label for player in self.players)

    @seats.setter
    def seats(self, seats: Sequence[object]) -> None:
        self.reseat(seats)

    @property
    def function_seats(self) -> frozenset[int]:
        """The seats that users' functions play, which a file does not keep."""
        return frozenset(at for at, player in enumerate(self.players) if player.is_function)

    @function_seats.setter
    def function_seats(self, seats: Collection[int]) -> None:
        self.reseat(
            [
                player
                if player.is_function == (at in seats)
                else (
                    Player(player.label, missing_function)
                    if at in seats
                    else read_label(player.label)
                )
                for at, player in enumerate(self.players)
            ]
        )

    @property
    def hole(self) -> int:
        """The number of the hole being played, from 1."""
        return len(self.holes)

    @property
    def turn(self) -> int:
        """The seat to move; once the hole is over, the seat whose turn it last was."""
        return self.holes[-1].turn

    @property
    def position(self) -> Position:
        """What the seat to move knows."""
        with self.lock:
            hole = self.holes[-1]
            return hole.view(hole.turn)

    @property
    def hole_over(self) -> bool:
        """Whether the current hole has ended."""
        return self.holes[-1].over

    @property
    def over(self) -> bool:
        """Whether the match has ended."""
        target = self.rules.play_to
        return self.hole_over and (
            self.hole >= self.rules.holes or (target is not None and max(self.totals) >= target)
        )

    @property
    def scores(self) -> list[tuple[int, ...]]:
        """One tuple of scores, by seat, for each finished hole."""
        return [hole.scores for hole in self.holes if hole.over]

    @property
    def totals(self) -> tuple[int, ...]:
        """Each seat's total over the finished holes."""
        return tuple(map(sum, zip([0] * self.rules.players, *self.scores, strict=True)))

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats with the lowest total, once the match is over."""
        totals = self.totals
        return tuple(
            seat for seat, total in enumerate(totals) if self.over and total == min(totals)
        )

    @property
    def scorecard(self) -> pd.DataFrame:
        """A row for each finished hole and one of totals, with a column for each seat."""
        import pandas as pd

        scores = self.scores
        index = pd.Index([*range(1, len(scores) + 1), "total"], name="hole")
        return pd.DataFrame([*scores, self.totals], index, list(distinct_names(self.seats)))

    def view(self, seat: int) -> Position:
        """Return what any seat knows."""
        with self.lock:
            return self.holes[-1].view(self._seat(seat))

    def play(self, move: object, seat: int | None = None) -> None:
        """Make a move or play an option. `seat` is needed only to call golf out of turn."""
        with self.lock:
            hole = self.holes[-1]
            hole.play(move, hole.turn if seat is None else self._seat(seat))
            self._notify()

    def undo(self) -> None:
        """Take back the last `play`; at the start of a hole, that is the last of the one before."""
        with self.lock:
            number = self.hole - (1 if self.holes[-1].plays else 2)
            if number < 0:
                raise IllegalMoveError("There is nothing to undo: no move has been made.")
            record = HoleRecord.of(self.holes[number])
            self.holes[number:] = [self.replayed(number, record._replace(plays=record.plays[:-1]))]
            self._notify()

    def next_hole(self) -> None:
        """Deal the next hole."""
        with self.lock:
            if not self.hole_over:
                raise IllegalMoveError(f"Hole {self.hole} is still being played; finish it first.")
            if self.over:
                raise IllegalMoveError("The match is over. Start a new Game to play again.")
            self.holes.append(self._deal_next())
            self._notify()

    def reseat(self, seats: Sequence[object]) -> None:
        """Give the seats to other players, and leave the cards as they are."""
        with self.lock:
            # A person stays one under their own name, even if a bot now has it too.
            people = {player.label: player for player in self.players if player.is_person}
            given = items("seats", seats)
            given = [people.get(seat, seat) if isinstance(seat, str) else seat for seat in given]
            self.players = read_players(given, self.rules.players)
            for hole in self.holes:
                hole.reseat(self.players)

    def replayed(self, index: int, record: HoleRecord) -> Hole:
        """Return `holes[index]` as it would be after `record`, and leave the game alone."""
        start = (self.holes[0].deal if index else record.deal).start
        first = (index + (start.seat + start.first if start else 0)) % self.rules.players
        shuffler = partial(_reshuffle, f"{self.seed} {index}", record.reshuffles)
        earlier = [hole.scores for hole in self.holes[:index]]
        hole = Hole(self.rules, self.players, record.deal, first, shuffler, earlier)
        hole.marks = set(record.marks)
        for seat, option in record.plays:
            hole.play(option, self._seat(seat))
        return hole

    def subscribe(self, listener: Callable[[], None]) -> Callable[[], None]:
        """Call `listener` after every change, with the lock held. Returns a way to stop."""
        self._listeners.append(listener)
        return partial(self._listeners.remove, listener)

    def _notify(self) -> None:
        for listener in tuple(self._listeners):
            listener()

    def _random(self, index: int, purpose: str) -> Random:
        return Random(f"{self.seed} {index} {purpose}")

    def _deal_next(self) -> Hole:
        index = len(self.holes)
        return self.replayed(index, HoleRecord(fresh_deal(self.rules, self._random(index, "deal"))))

    def _seat(self, seat: object) -> int:
        if isinstance(seat, str) and self.seats.count(seat) == 1:
            return self.seats.index(seat)
        if isinstance(seat, str):
            raise ArgumentError(f"No single seat is called {shown(seat)}. Give its number, from 0.")
        return whole_number("seat", seat, 0, self.rules.players - 1)

    def __getstate__(self) -> dict[str, Any]:
        # As in a saved game: a function may not pickle, or not be there to unpickle.
        players = tuple(
            Player(player.label, missing_function) if player.is_function else player
            for player in self.players
        )
        return {**vars(self), "players": players, "lock": None, "attachments": {}, "_listeners": []}

    def __deepcopy__(self, memo: dict[int, object]) -> Game:
        game = object.__new__(type(self))
        game.__setstate__(deepcopy(self.__getstate__(), memo) | {"players": self.players})
        return game

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "players" not in state:  # The first release's pickles have only labels.
            seats = [
                Player(label, missing_function)
                if at in state["function_seats"]
                else read_label(label)
                for at, label in enumerate(state["seats"])
            ]
            records = list(map(HoleRecord.of, state["holes"]))
            state = vars(Game.from_records(state["rules"], seats, state["seed"], records))
        vars(self).update(state, lock=threading.RLock())

    def __repr__(self) -> str:
        state = "over" if self.over else f"hole {self.hole} of {self.rules.holes}"
        return f"<Game of {', '.join(self.seats)}: {state}>"


def parse_game(data: bytes, extra: Extra | None = None) -> Game:
    """Rebuild a game from a saved game's contents."""
    return read_game(data, Game, extra)


def _reshuffle(
    key: str, recorded: Sequence[Sequence[Card]], number: int, cards: list[Card]
) -> list[Card]:
    """Repeat a recorded shuffle of these cards, or else make a seeded one."""
    if number < len(recorded) and Counter(recorded[number]) == Counter(cards):
        return list(recorded[number])
    return Random(f"{key} reshuffle {number}").sample(cards, len(cards))
