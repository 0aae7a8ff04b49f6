"""A match: its holes, its scores, and the one way to change them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from copy import deepcopy
from functools import partial
from random import Random
from threading import RLock
from typing import TYPE_CHECKING, Any

from golfwidget.engine.arguments import (
    MAX_SEED,
    Seed,
    items,
    listed,
    name_key,
    quoted,
    read_seed,
    whole_number,
)
from golfwidget.engine.cards import Card
from golfwidget.engine.errors import ArgumentError, IllegalMoveError, SaveError
from golfwidget.engine.files import FilePath, as_path, read_file, refused_with, to_json
from golfwidget.engine.hole import Hole, deal_from, fresh_deal
from golfwidget.engine.hole import HoleRecord as HoleRecord
from golfwidget.engine.moves import MoveLike
from golfwidget.engine.notes import HoleReader, read_table, refused_at, split_holes, write_notes
from golfwidget.engine.players import (
    Player,
    PlayerLike,
    distinct_names,
    missing_function,
    read_seats,
)
from golfwidget.engine.position import Position, check_position
from golfwidget.engine.rule_fields import Extra
from golfwidget.engine.rules import Rules, check_rules
from golfwidget.engine.saving import SAVED_GAME, SavedGame

if TYPE_CHECKING:
    import pandas as pd


class GameHooks:
    """What the tables that show a game need of it, and users do not. None of it is saved.

    Attributes:
        lock: Held for every change, since clicks and cells may run on different threads.
        attachments: Whatever a table wants to live as long as the game does.
    """

    def __init__(self) -> None:
        self.lock = RLock()
        self.attachments: dict[object, object] = {}
        self._listeners: list[Callable[[], None]] = []

    def subscribe(self, listener: Callable[[], None]) -> Callable[[], None]:
        """Call `listener` after every change, with the lock held. Returns a way to stop."""
        self._listeners.append(listener)
        return partial(self._listeners.remove, listener)

    def notify(self) -> None:
        """Tell the listeners of a change."""
        for listener in tuple(self._listeners):
            listener()


class Game:
    """A match of Golf. It remembers its players, but moves no bot.

    >>> game = Game(Rules.card_golf(), seats=["Ana", "math"], seed=1)
    >>> game.play("draw")
    >>> game.play("dump")
    >>> game.turn, game.position.moves
    (1, ['draw', 'take'])
    """

    def __init__(
        self,
        rules: Rules | None = None,
        seats: Iterable[PlayerLike] | None = None,
        seed: Seed = None,
    ) -> None:
        given = None if seats is None else read_seats(seats)
        if rules is None:
            rules = Rules.card_golf(players=2 if given is None else len(given))
        self.rules = check_rules(rules)
        self.players = read_seats(_usual_seats(rules) if given is None else given, rules.players)
        self.seed = read_seed(seed)
        self._hooks = GameHooks()
        self.holes: list[Hole] = []
        self.holes.append(self._deal_next())

    @classmethod
    def from_position(
        cls, position: Position, seats: Iterable[PlayerLike] | None = None, seed: Seed = None
    ) -> Game:
        """Play on from a position, with the cards that its viewer cannot see dealt at random."""
        check_position(position)
        if seats is None:
            seats = position.players or _usual_seats(position.rules, position.seat)
        game = cls(position.rules, seats, seed)
        game.holes = [game.replayed(0, HoleRecord(deal_from(position, game._random(0, "deal"))))]
        return game

    @classmethod
    def from_notes(cls, notes: str, rules: Rules | None = None, seed: Seed = None) -> Game:
        """Rebuild holes that were played with real cards. Those never shown are dealt by `seed`.

        >>> game = Game.from_notes('''
        ...     Ana: K ? ? / ? 9 ?
        ...     Ben: 5 ? ? / ? Q ?
        ...     pile: J
        ...     Ana: draw 4, place B1 [7]
        ... ''')
        >>> game.seats[game.turn], game.position.pile[-1].rank
        ('Ben', '7')
        """
        holes = split_holes(notes)
        game = cls(*read_table(holes[0], rules), seed)
        for index, hole in enumerate(holes):
            if index:
                with refused_at(hole.title):
                    game.next_hole()
            reader = HoleReader(hole, game.holes[index], is_first=not index)
            game.holes[index] = game.replayed(
                index, reader.read(game._random(index, "deal"), hole is holes[-1])
            )
        return game

    @staticmethod
    def load(path: FilePath, extra: Extra | None = None) -> Game:
        """Open a game that `save` wrote. A file keeps only the name of its rules' `extra`."""
        file = as_path(path)
        with refused_with(f"Could not load {file}."):
            return parse_game(read_file(file), extra)

    def save(self, path: FilePath) -> None:
        """Write the match as it stands to a JSON file. Only a saved game is ever replaced."""
        file = as_path(path)
        with self._hooks.lock, refused_with(f"Could not save {file}."):
            SAVED_GAME.save(file, dump_game(self))

    def notes(self, seat: int | str | None = None) -> str:
        """Write the match as `from_notes` reads it: what a seat saw, or what everyone did."""
        with self._hooks.lock:
            return write_notes(self.holes, None if seat is None else self.seat_number(seat))

    @property
    def seats(self) -> tuple[str, ...]:
        """Each player's label."""
        return tuple(player.label for player in self.players)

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
        with self._hooks.lock:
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
        """Each seat's total over the finished holes, leaving out any that are `made_up`."""
        counted = [_counted(hole) for hole in self.holes if hole.over]
        return tuple(map(sum, zip([0] * self.rules.players, *counted, strict=True)))

    @property
    def made_up(self) -> list[int]:
        """The numbers of the holes whose `scores` rest on cards that their notes never show."""
        return [number for number, hole in enumerate(self.holes, start=1) if hole.is_made_up]

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats with the lowest total, once the match is over and if no hole is made up."""
        totals = self.totals if self.over and not self.made_up else ()
        return tuple(seat for seat, total in enumerate(totals) if total == min(totals))

    @property
    def scorecard(self) -> pd.DataFrame:
        """A row for each finished hole and one of totals, with a column for each seat."""
        import pandas as pd

        scores, made_up = self.scores, self.made_up
        holes = (f"{n} (made up)" if n in made_up else n for n in range(1, len(scores) + 1))
        index = pd.Index([*holes, "total"], name="hole")
        return pd.DataFrame([*scores, self.totals], index, list(distinct_names(self.seats)))

    def seat_number(self, seat: int | str) -> int:
        """Return a seat's number, given that or its label, however the label was typed."""
        if not isinstance(seat, str):
            return whole_number("seat", seat, 0, self.rules.players - 1)
        names = distinct_names(self.seats)
        alike = [at for at, name in enumerate(names) if name_key(name) == name_key(seat)]
        if seat in names or len(alike) == 1:
            return names.index(seat) if seat in names else alike[0]
        raise ArgumentError(
            f"No single seat is called {quoted(seat)}: the players are {listed(names, 'and')}."
        )

    def view(self, seat: int | str) -> Position:
        """Return what a seat knows, given its number or its label."""
        with self._hooks.lock:
            return self.holes[-1].view(self.seat_number(seat))

    def play(self, move: MoveLike, seat: int | str | None = None) -> None:
        """Make a move or play an option. `seat` is needed only to call golf out of turn."""
        with self._hooks.lock:
            hole = self.holes[-1]
            hole.play(move, hole.turn if seat is None else self.seat_number(seat))
            try:
                _ = hole.over and hole.scores
            except BaseException:  # A user's `extra` has failed, so take the move back.
                self._take_back(self.hole - 1)
                raise
            self._hooks.notify()

    def undo(self) -> None:
        """Take back the last `play`; at the start of a hole, that is the last of the one before."""
        with self._hooks.lock:
            number = self.hole - (1 if self.holes[-1].plays else 2)
            if number < 0:
                raise IllegalMoveError("There is nothing to undo: no move has been made.")
            self._take_back(number)
            self._hooks.notify()

    def next_hole(self) -> None:
        """Deal the next hole."""
        with self._hooks.lock:
            if not self.hole_over:
                raise IllegalMoveError(f"Hole {self.hole} is still being played; finish it first.")
            if self.over:
                raise IllegalMoveError("The match is over. Start a new Game to play again.")
            self.holes.append(self._deal_next())
            self._hooks.notify()

    def reseat(self, seats: Iterable[PlayerLike]) -> None:
        """Give the seats to other players, and leave the cards as they are."""
        with self._hooks.lock:
            # A person stays one under their own name, even if a bot has it too.
            people = {player.label: player for player in self.players if player.is_person}
            given: list[Any] = items("seats", seats)
            given = [people.get(seat, seat) if isinstance(seat, str) else seat for seat in given]
            self.players = read_seats(given, self.rules.players)
            for hole in self.holes:
                hole.reseat(self.players)

    def replayed(self, index: int, record: HoleRecord) -> Hole:
        """Return `holes[index]` as it would be after `record`, and leave the game alone."""
        start, first = record.deal.start, record.deal.first
        if first is None:
            first = self.holes[index - 1].first + 1 if index else 0
        first = (start.seat + start.first if start else first) % self.rules.players
        shuffler = partial(_reshuffle, f"{self.seed} {index}", record.reshuffles)
        earlier = list(map(_counted, self.holes[:index]))
        hole = Hole(self.rules, self.players, record.deal, first, shuffler, earlier)
        hole.marks = set(record.marks)
        for seat, option in record.plays:
            hole.play(option, self.seat_number(seat))
        return hole

    def _take_back(self, index: int) -> None:
        """Go back to just before the last play of `holes[index]`."""
        self.holes[index:] = [self.replayed(index, HoleRecord.of(self.holes[index]).undone())]

    def _random(self, index: int, purpose: str) -> Random:
        return Random(f"{self.seed} {index} {purpose}")

    def _deal_next(self) -> Hole:
        index = len(self.holes)
        return self.replayed(index, HoleRecord(fresh_deal(self.rules, self._random(index, "deal"))))

    def __getstate__(self) -> dict[str, Any]:
        # As in a saved game: a function may not pickle, or not be there to unpickle.
        players = tuple(
            Player(player.label, missing_function) if player.is_function else player
            for player in self.players
        )
        return {**vars(self), "players": players, "_hooks": None}

    def __deepcopy__(self, memo: dict[int, object]) -> Game:
        game = object.__new__(type(self))
        game.__setstate__(deepcopy(self.__getstate__(), memo) | {"players": self.players})
        return game

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _hooks=GameHooks())

    def __repr__(self) -> str:
        state = "over" if self.over else f"hole {self.hole} of {self.rules.holes}"
        return f"<Game of {', '.join(self.seats)}: {state}>"


def hooks(game: Game) -> GameHooks:
    """Return a game's lock and listeners, which are no part of its public interface."""
    return game._hooks  # noqa: SLF001


def dump_game(game: Game) -> bytes:
    """Return a saved game's contents. Equal games give equal bytes."""
    with hooks(game).lock:
        return to_json(SavedGame.of(game.players, game.seed, game.holes))


def parse_game(data: bytes, extra: Extra | None = None) -> Game:
    """Rebuild a game from a saved game's contents."""
    saved = SavedGame.read(data)
    players = [seat.player() for seat in saved.seats]
    game = Game(saved.read_rules(extra), players, whole_number("seed", saved.seed, 0, MAX_SEED))
    for index, hole in enumerate(saved.holes):
        with refused_with(f"In hole {index + 1}:"):
            if index and (game.over or not game.hole_over):
                reason = "the match is over" if game.over else "that hole is unfinished"
                raise SaveError(f"It cannot follow hole {index}, because {reason}.")
            if index and hole.start is not None:
                raise SaveError("Only the first hole can have a start.")
            game.holes[index:] = [game.replayed(index, hole.as_dealt(game.rules))]
            hole.replay(game.holes[index])
    return game


def _counted(hole: Hole) -> tuple[int, ...]:
    return (0,) * hole.rules.players if hole.is_made_up else hole.scores


def _usual_seats(rules: Rules, own_seat: int = 0) -> list[str]:
    return ["You" if seat == own_seat else "house" for seat in range(rules.players)]


def _reshuffle(
    key: str, recorded: Sequence[Sequence[Card]], number: int, cards: list[Card]
) -> list[Card]:
    """Repeat a recorded shuffle of these cards, or else make a seeded one."""
    if number < len(recorded) and Counter(recorded[number]) == Counter(cards):
        return list(recorded[number])
    return Random(f"{key} reshuffle {number}").sample(cards, len(cards))
