"""`Golf`, the table: it passes the page's requests to a `Session`, and sends back its state."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from numbers import Real
from random import Random
from typing import TYPE_CHECKING, Final

import msgspec
import traitlets

from golfwidget.advice.question import CHAMPION
from golfwidget.display.sheet import Columns, Part, Words
from golfwidget.display.widget import bundle
from golfwidget.engine.arguments import Seed, listed, quoted
from golfwidget.engine.errors import ArgumentError, RulesError
from golfwidget.engine.files import FilePath, as_path
from golfwidget.engine.game import Game, dump_game, hooks
from golfwidget.engine.picture import public_drawing
from golfwidget.engine.players import Player, PlayerLike, read_seats
from golfwidget.engine.position import Position
from golfwidget.engine.rule_fields import extra_name
from golfwidget.engine.rules import Rules, varied
from golfwidget.widgets.adviser import Adviser
from golfwidget.widgets.base import LiveWidget, read_request
from golfwidget.widgets.coach_panel import CoachPanel
from golfwidget.widgets.oracle_panel import OraclePanel
from golfwidget.widgets.panel import Panel
from golfwidget.widgets.past_games import PastGamesPanel
from golfwidget.widgets.session import Session, keep_settings
from golfwidget.widgets.table.autosave import Autosave, MissingExtra
from golfwidget.widgets.table.messages import (
    Address,
    AskForHouseRules,
    AskForNotes,
    CallGolf,
    Command,
    OpenPanel,
    PlayMove,
    SetRemember,
    StartGame,
    TableRequest,
    TableSetup,
    TableShown,
)
from golfwidget.widgets.table.new_game import house_rules, new_game_form, read_deck, read_form
from golfwidget.widgets.table.view import notes_for_viewer, table_state, table_title
from golfwidget.widgets.wording import how_to_play, whole

if TYPE_CHECKING:
    from golfwidget.advice.oracle import Advice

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
        autosave: a file that is written after each move, and resumed if it is unfinished. If
            not, the new match has its rules and seats, unless others are given.
        pace: the seconds that a bot takes over each move.
    """

    _esm, _css = bundle("table")
    _table = traitlets.Dict().tag(sync=True)
    _setup = traitlets.Dict().tag(sync=True)
    _oracle = traitlets.Dict().tag(sync=True)
    _coach = traitlets.Dict().tag(sync=True)
    _past = traitlets.Dict().tag(sync=True)

    _to_revive = "Run this cell to play."

    def __init__(
        self,
        rules: Rules | Game | Position | None = None,
        seats: Sequence[PlayerLike] | None = None,
        seed: Seed = None,
        *,
        autosave: FilePath | None = None,
        pace: float = 0.8,
    ) -> None:
        pace = _read_pace(pace)
        game, self._autosave = _starting_game(rules, seats, seed, autosave)
        super().__init__(hooks(game).lock)
        self._game_shown: Game | None = None
        self._notes: list[str] = []
        with self._lock:
            self._session = Session(game, pace, self._jobs, self._changed, self._publish)
            self._make_panels()
            self._session.run()

    @property
    def game(self) -> Game:
        """The match on the table. A rematch or a new game replaces it."""
        return self._session.game

    @property
    def advice(self) -> Advice | None:
        """The Oracle's answer for the position on the table, or None if it has given none."""
        with self._lock:
            return self._oracle_panel.advice

    def close(self) -> None:
        """Stop the bots and the Oracle, and take the table off the page."""
        super().close()
        if hasattr(self, "_session"):  # Python also closes a table whose arguments were refused.
            with self._lock:
                self._session.close()

    def _make_panels(self) -> None:
        session, adviser = self._session, Adviser()
        self._oracle_panel, coach = OraclePanel(session, adviser), CoachPanel(session, adviser)
        past = PastGamesPanel(
            session,
            coach,
            lambda: self._autosave.path if self._autosave else None,
            self._replace_game,
        )
        self._panels: dict[str, Panel] = {
            panel.name: panel for panel in (self._oracle_panel, coach, past)
        }

    def _panel(self, name: str) -> Panel:
        if name not in self._panels:
            raise ArgumentError(f"The table has no panel called {quoted(name)}. Reload the page.")
        return self._panels[name]

    def _open_panel(self, name: str | None) -> None:
        panel = None if name is None else self._panel(name)
        self._session.show_panel(name)
        if panel:
            panel.opened()

    def _handle(self, message: Mapping[str, object]) -> object:
        session, address = self._session, read_request(message, Address)
        if address.to != "table":
            return self._panel(address.to).receive(message)
        match read_request(message, TableRequest):
            case TableShown():
                self._jobs.warm_up(self.game.rules)
                for panel in self._panels.values():
                    panel.prepare()
            case OpenPanel(name):
                self._open_panel(name)
            case SetRemember(on):
                session.set_remember(on)
            case AskForNotes():
                return notes_for_viewer(session)
            case AskForHouseRules(deck):
                return house_rules(read_deck(deck))
            case Command("dismiss"):
                self._dismiss_news()
            case request if session.last_human_version <= address.version <= session.version:
                self._act(request, is_current=address.version == session.version)
        return None

    def _act(self, request: TableRequest, *, is_current: bool) -> None:
        """Act on a click that was made after the last move by a person. Others are stale.

        Unless `is_current`, bots have moved since. Golf!, Undo and New game must work even so.
        """
        session = self._session
        match request:
            case CallGolf(seat) if seat in session.callers:
                session.play("golf", seat)
            case Command("undo") if session.can_undo:
                session.take_back()
            case StartGame(values, seats):
                self._start(*read_form(values, seats, self.game))
            case _ if is_current:
                self._take_turn(request)

    def _take_turn(self, request: TableRequest) -> None:
        session, game = self._session, self.game
        match request:
            case PlayMove(move) if session.decision and move in session.decision.moves:
                session.play(move)
            case Command("next_hole") if game.hole_over and not game.over:
                game.next_hole()
            case Command("rematch") if game.over:
                self._start(game.rules, game.players)
            case Command("sit_down"):
                session.sit_down()
            case Command("end_peek"):
                session.end_peek()
            case Command("retry" | "house_moves" as name):
                session.retry(by_house=name == "house_moves")

    def _start(self, rules: Rules, players: Sequence[Player]) -> None:
        # Derived from the last seed, so that a seeded table's later matches repeat too.
        seed = Random(f"{self.game.seed} next match").getrandbits(53)
        self._replace_game(Game(rules, players, seed))

    def _replace_game(self, game: Game) -> None:
        _check_playable(game)
        self._autosave = self._autosave and self._autosave.pass_to(game)
        self._session.replace_game(game)

    def _dismiss_news(self) -> None:
        self._notes = []
        if self._autosave:
            self._autosave.news = None
        self._changed()

    def _changed(self) -> None:
        """Save the game, send the table to the page, and tell the panels."""
        game, autosave = self.game, self._autosave
        if game is not self._game_shown:
            told = _seating_notes(self._game_shown) if self._game_shown else []
            self._notes = [note for note in _seating_notes(game) if note not in told]
            self._game_shown = game
            setup = TableSetup(help=how_to_play(game.rules), form=new_game_form(game))
            self._setup = msgspec.to_builtins(setup)
        if autosave:
            autosave.save()
        error, saving_news = (autosave.error, autosave.news) if autosave else (None, None)
        news = " ".join(filter(None, [*self._notes, saving_news])) or None
        self._table = msgspec.to_builtins(table_state(self._session, error, news))
        for panel in self._panels.values():
            panel.table_changed()

    def _publish(self, name: str, state: Mapping[str, object]) -> None:
        setattr(self, f"_{name}", dict(state))

    def _picture(self) -> list[Part]:
        with self._lock:
            game, session, names = self.game, self._session, self._session.names
            holes = [f"{n} (made up)" if n in game.made_up else n for n in range(1, game.hole + 1)]
            rows = [*zip(holes, game.scores, strict=False), ("Total", game.totals)]
            parts: list[Part] = [
                Words(", ".join(filter(None, table_title(game))), "heading"),
                public_drawing(game.view(session.near_seat), names),
                Columns(
                    ["Hole", *names],
                    [[hole, *map(whole, row)] for hole, row in rows if game.scores],
                ),
            ]
            # Advice hints at private cards, which the next person to look must not learn.
            panel = self._panels.get(session.open_panel or "")
            if panel and not (session.has_secrets and panel.hints_at_private_cards):
                parts += panel.picture()
            return parts

    def _rest(self) -> None:
        self._make_panels()  # Fresh ones hold no answers, which take up most of a table's memory.
        self._session.pause()

    def _wake(self) -> None:
        self._session.run()

    def __repr__(self) -> str:
        return f"<Golf table of {', '.join(self.game.seats)}>"


def _seating_notes(game: Game) -> list[str]:
    """Warn of a person whose name is nearly a bot's, and of a rule that the bots cannot see."""
    notes = [
        f"“{player.label}” is seated as a person. Did you mean the bot “{player.probably_meant}”?"
        for player in dict.fromkeys(game.players)
        if player.probably_meant
    ]
    bots = {player.built_in for player in game.players} - {None}
    if game.rules.extra is not None and bots - {CHAMPION}:
        blind = "Other than Champion, the" if CHAMPION in bots else "The"
        notes.append(
            f"Your scoring function, {extra_name(game.rules.extra)}, counts when a hole ends. "
            f"{blind} built-in bots cannot see it, and play as if it were not there."
        )
    return notes


def _read_pace(pace: object) -> float:
    seconds = float(pace) if not isinstance(pace, bool) and isinstance(pace, Real) else math.nan
    if not 0 <= seconds <= _SLOWEST_PACE:
        raise ArgumentError(f"pace is in seconds, from 0 to {_SLOWEST_PACE}, not {quoted(pace)}.")
    return seconds


def _starting_game(
    start: object, seats: Sequence[PlayerLike] | None, seed: Seed, path: FilePath | None
) -> tuple[Game, Autosave | None]:
    """Return the game, with its players seated, and its autosave. No file is changed."""
    given = None if seats is None else read_seats(seats)
    game, autosave = _game_asked_for(start, given, seed), None
    if path is not None:
        autosave = Autosave(game, as_path(path).absolute())  # A later cell may change directory.
        saved = autosave.load()
        if saved and _resumes(saved, start, game, given):
            if isinstance(saved.rules.extra, MissingExtra):
                raise ArgumentError(
                    f"The match in {autosave.path.name} is scored with a function, which a saved "
                    f"game does not keep. Pass it in again: Golf({saved.rules!r}, autosave=...)."
                )
            as_saved = dump_game(saved)
            if not isinstance(start, Game):
                game = _reseated(saved, given)
            autosave.resume(game, is_unchanged=dump_game(game) == as_saved)
        elif saved and (start is None or isinstance(start, Rules)):
            game = _next_match(saved, start, given, seed)
            keep_settings(saved, game)
            autosave.game = game
    _check_playable(game)
    return game, autosave and autosave.attach()


def _next_match(
    saved: Game, rules: Rules | None, seats: Sequence[Player] | None, seed: Seed
) -> Game:
    """Deal a match like the saved one in all that is not given, as far as that fits."""
    if seats is None and (rules is None or rules.players == saved.rules.players):
        seats = read_seats(["house" if player.is_missing else player for player in saved.players])
    if rules is None and seats and not isinstance(saved.rules.extra, MissingExtra):
        with suppress(RulesError):  # They cannot seat so many.
            rules = varied(saved.rules, {"players": len(seats)})
    return Game(rules, seats, seed)


def _check_playable(game: Game) -> None:
    for seat, player in enumerate(game.players):
        if player.is_missing:
            raise ArgumentError(
                f"Seat {seat} was played by the function {player.label}, which a saved game "
                "does not keep. Pass it in again: Golf(..., seats=[...])."
            )


def _game_asked_for(start: object, seats: Sequence[Player] | None, seed: Seed) -> Game:
    if start is None or isinstance(start, Rules):
        return Game(start, seats, seed)
    if isinstance(start, Position):
        return Game.from_position(start, seats, seed)
    if not isinstance(start, Game):
        hint = " To name the players, write seats=[...]." if isinstance(start, list | tuple) else ""
        raise ArgumentError(
            f"Golf starts from Rules, a Game or a Position, not {quoted(start)}.{hint}"
        )
    if seed is not None:
        raise ArgumentError("A Game already has its seed. Leave seed out.")
    if seats is not None:
        _check_same_seats(start, seats)
    return _reseated(start, seats)


def _check_same_seats(game: Game, seats: Sequence[Player]) -> None:
    """Check that `seats` are the game's own, except that a function may take or leave any seat."""
    for player, own in zip(read_seats(seats, game.rules.players), game.players, strict=True):
        if not (player.is_function or own.is_function or player.label.lower() == own.label.lower()):
            raise ArgumentError(
                f"This game's seats are {listed(map(repr, game.seats), 'and')}, so "
                f"{quoted(player.label)} cannot sit in it. Leave seats out, or give the same names."
            )


def _resumes(saved: Game, start: object, asked: Game, seats: Sequence[Player] | None) -> bool:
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


def _reseated(game: Game, seats: Sequence[Player] | None) -> Game:
    if seats is None:
        return game
    players = list(seats)
    for at, (player, own) in enumerate(zip(seats, game.players, strict=True)):
        if own.is_function and player.is_person and player.label == own.label:
            raise ArgumentError(
                f"Seat {at} was played by the function {own.label}. Pass it in, not its name."
            )
        if own.is_person and own.label == player.label and player.built_in:
            players[at] = own  # In an old save, a person may have what is now a bot's name.
        elif player.label.lower() == own.label.lower():
            players[at] = own if player.is_person else Player(own.label, player)
    game.reseat(players)
    return game
