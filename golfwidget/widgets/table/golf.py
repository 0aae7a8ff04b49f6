"""`Golf`, the table as a widget, and which game its arguments and any saved match start it with."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from numbers import Real
from os import PathLike
from typing import TYPE_CHECKING, Final

import traitlets

from golfwidget.display.picture import public_drawing
from golfwidget.display.pictured import bundle
from golfwidget.display.sheet import Columns, Part, Words
from golfwidget.engine.arguments import items, listed, shown
from golfwidget.engine.errors import ArgumentError
from golfwidget.engine.game import Game
from golfwidget.engine.json_files import as_path
from golfwidget.engine.players import Player, read_player, read_players
from golfwidget.engine.position import Position
from golfwidget.engine.rules import Rules
from golfwidget.engine.saving import dump_game
from golfwidget.widgets.base import LiveWidget
from golfwidget.widgets.table.autosave import Autosave, MissingExtra
from golfwidget.widgets.table.state import table_title
from golfwidget.widgets.table.table import Table
from golfwidget.widgets.wording import signed

if TYPE_CHECKING:
    from golfwidget.advice.answer import Advice

_SLOWEST_PACE: Final = 10


class Golf(LiveWidget):
    """A table to play Golf at.

    >>> table = Golf(seats=["Mum", "Ben", "math"], seed=7)
    >>> table.game.play("draw")  # moves made from a cell show at once
    >>> table
    <Golf table of Mum, Ben, math>
    >>> table.close()

    Args:
        rules: the rules of a new match, a `Game` to carry on, or a `Position` to play on from.
        seats: for each seat a built-in bot's name, a function, or a person's name.
        seed: makes the deals and the bots' choices repeatable.
        autosave: a file that is written after each move, and resumed if it is unfinished.
        pace: the seconds that a bot takes over each move.
    """

    _esm, _css = bundle("table")
    _table = traitlets.Dict().tag(sync=True)
    _setup = traitlets.Dict().tag(sync=True)
    _oracle = traitlets.Dict().tag(sync=True)
    _coach = traitlets.Dict().tag(sync=True)

    _to_revive = "Run this cell to play."
    _host: Table

    def __init__(
        self,
        rules: Rules | Game | Position | None = None,
        seats: Sequence[object] | None = None,
        seed: int | str | None = None,
        *,
        autosave: str | PathLike[str] | None = None,
        pace: float = 0.8,
    ) -> None:
        pace = _read_pace(pace)
        game, file = _starting_game(rules, seats, seed, autosave)
        super().__init__(game.lock)
        with self._lock:
            self._host = Table(game, pace, file, self._jobs, self._publish)

    @property
    def game(self) -> Game:
        """The match on the table. A rematch or new settings replace it."""
        return self._host.game

    @property
    def advice(self) -> Advice | None:
        """The Oracle's answer for the position on the table, or None if it has given none."""
        with self._host.lock:
            return self._host.advisor.advice

    def close(self) -> None:
        """Stop the bots and the Oracle, and take the table off the page."""
        super().close()
        if hasattr(self, "_host"):  # A table that was refused its arguments is closed too.
            with self._lock:
                self._host.match.close()

    def _handle(self, message: object) -> None:
        self._host.receive(message)

    def _picture(self) -> list[Part]:
        with self._lock:
            game, screen, names = self.game, self._host.screen, self._host.names
            rows = [*enumerate(game.scores, 1), ("Total", game.totals)] if game.scores else []
            # Advice hints at private cards, which the next person to look must not learn.
            is_advised = self._host.open_panel == "oracle" and not self._host.match.keeps_secrets
            return [
                Words(", ".join(filter(None, map(str, table_title(game).values()))), "heading"),
                public_drawing(game.view(screen.home), names),
                Columns(["Hole", *names], [[hole, *map(signed, row)] for hole, row in rows]),
                *(self._host.advisor.picture() if is_advised else ()),
            ]

    def _rest(self) -> None:
        self._host.rest()

    def _wake(self) -> None:
        self._host.wake()

    def _publish(self, name: str, state: Mapping[str, object]) -> None:
        setattr(self, f"_{name}", dict(state))

    def __repr__(self) -> str:
        return f"<Golf table of {', '.join(self.game.seats)}>"


def _read_pace(pace: object) -> float:
    seconds = float(pace) if not isinstance(pace, bool) and isinstance(pace, Real) else math.nan
    if not 0 <= seconds <= _SLOWEST_PACE:
        raise ArgumentError(f"pace is in seconds, from 0 to {_SLOWEST_PACE}, not {shown(pace)}.")
    return seconds


def _starting_game(
    start: object, seats: object, seed: object, path: object
) -> tuple[Game, Autosave | None]:
    """Return the game, with its players seated, and its autosave. No file is changed."""
    given = None if seats is None else list(map(_player, items("seats", seats)))
    game, autosave = _as_asked(start, given, seed), None
    if path is not None:
        autosave = Autosave(game, as_path(path).absolute())  # A later cell may change directory.
        saved = autosave.load()
        if saved and _carries_on(saved, start, game, given):
            if isinstance(saved.rules.extra, MissingExtra):
                raise ArgumentError(
                    f"The match in {autosave.path.name} is scored with a function, which a saved "
                    f"game does not keep. Pass it in again: Golf({saved.rules!r}, autosave=...)."
                )
            as_saved = dump_game(saved)
            if not isinstance(start, Game):
                game = _reseated(saved, given)
            autosave.resume(game, is_unchanged=dump_game(game) == as_saved)
    for seat, player in enumerate(game.players):
        if player.is_missing:
            raise ArgumentError(
                f"Seat {seat} was played by the function {player.label}, which a saved game "
                "does not keep. Pass it in again: Golf(..., seats=[...])."
            )
    return game, autosave and autosave.attach()


def _player(seat: object) -> Player:
    player = read_player(seat)
    return read_player(player.built_in) if player.built_in and isinstance(seat, str) else player


def _as_asked(start: object, seats: list[Player] | None, seed: object) -> Game:
    if start is None or isinstance(start, Rules):
        return Game(start, seats, seed)
    if isinstance(start, Position):
        return Game.from_position(start, seats, seed)
    if not isinstance(start, Game):
        hint = " To name the players, write seats=[...]." if isinstance(start, list | tuple) else ""
        raise ArgumentError(
            f"Golf starts from Rules, a Game or a Position, not {shown(start)}.{hint}"
        )
    if seed is not None:
        raise ArgumentError("A Game already has its seed. Leave seed out.")
    if seats is not None:
        _refuse_strangers(start, seats)
    return _reseated(start, seats)


def _refuse_strangers(game: Game, seats: list[Player]) -> None:
    """Check that `seats` are the game's own, save that a function may take or leave any seat."""
    for player, own in zip(read_players(seats, game.rules.players), game.players, strict=True):
        if not (player.is_function or own.is_function or player.label.lower() == own.label.lower()):
            raise ArgumentError(
                f"This game's seats are {listed(map(repr, game.seats), 'and')}, so "
                f"{shown(player.label)} cannot sit in it. Leave seats out, or give the same names."
            )


def _carries_on(saved: Game, start: object, asked: Game, seats: list[Player] | None) -> bool:
    if isinstance(start, Game):
        return dump_game(saved) == dump_game(start)
    if saved.over:
        return False
    if start is None:
        return seats is None or len(seats) == saved.rules.players
    same_start = isinstance(start, Rules) or saved.holes[0].deal.start == start
    lacks_extra = isinstance(saved.rules.extra, MissingExtra) and asked.rules.extra is None
    rules = saved.rules.replace(extra=None) if lacks_extra else saved.rules
    return rules == asked.rules and same_start


def _reseated(game: Game, seats: list[Player] | None) -> Game:
    if seats is None:
        return game
    players = list(seats)
    for at, (player, own) in enumerate(zip(seats, game.players, strict=True)):
        if own.is_function and player.is_person and player.label == own.label:
            raise ArgumentError(
                f"Seat {at} was played by the function {own.label}. Pass it in, not its name."
            )
        if own.is_person and own.label == player.label == player.built_in:
            players[at] = own  # Somebody had this name before a bot did.
        elif player.label.lower() == own.label.lower():
            players[at] = Player(own.label, player.choose or own.choose)
    game.reseat(players)
    return game
