"""Collects the games to review from `Game`s, files and folders, and lists what was left out."""

import os
from collections.abc import Hashable, Iterable, Iterator
from pathlib import Path
from typing import Final, NamedTuple

from natsort import natsorted

from golfwidget.engine.arguments import folded, items, listed, shown, whole_number
from golfwidget.engine.errors import ArgumentError, GolfError
from golfwidget.engine.files import FilePath
from golfwidget.engine.game import Game, hooks

_COPIED_WITHIN_SECONDS: Final = 60


class GameToReview(NamedTuple):
    """A game, the seat to review, and the numbers of the holes to review."""

    game: Game
    seat: int
    holes: list[int]


class SavedGames:
    """The finished holes of several games. A hole that is in two saves counts once.

    Attributes:
        games: by name, in the order of play.
        skipped: for each file or game that was left out, the reason.
    """

    def __init__(
        self, sources: FilePath | Iterable[Game | FilePath], seat: int | str | None
    ) -> None:
        self.games: dict[str, GameToReview] = {}
        self.skipped: dict[str, str] = {}
        self._first_seen_in: dict[Hashable, str] = {}
        given = [sources] if isinstance(sources, str | os.PathLike) else items("game", sources)
        for name, source in _named_sources(given):
            label = self._unique(name)
            try:
                self._add(label, source if isinstance(source, Game) else Game.load(source), seat)
            except GolfError as error:
                self.skipped[label] = str(error).removeprefix(f"Could not load {source}. ")

    def _unique(self, name: str) -> str:
        label, copy = name, 1
        while label in self.games or label in self.skipped:
            copy += 1
            label = f"{name} ({copy})"
        return label

    def _add(self, name: str, game: Game, seat: int | str | None) -> None:
        number = find_seat(game, seat)
        with hooks(game).lock:
            keys = {
                at: (repr(game.rules), repr(hole.deal), number, tuple(hole.plays))
                for at, hole in enumerate(game.holes, start=1)
                if hole.over and not hole.is_made_up
            }
        if not keys:
            raise ArgumentError("No hole has been finished.")
        new = [at for at, key in keys.items() if self._first_seen_in.setdefault(key, name) == name]
        if not new:
            raise ArgumentError(f"Its holes are also in {self._first_seen_in[keys[max(keys)]]}.")
        self.games[name] = GameToReview(game, number, new)


def read_path(value: object) -> Path:
    """Check the name of a file or folder, and expand its `~`."""
    name = os.fspath(value) if isinstance(value, str | os.PathLike) else None
    if not isinstance(name, str) or not name.strip():
        raise ArgumentError(f"Expected a Game, a saved game or a folder, not {shown(value)}.")
    return Path(os.path.expanduser(name))  # noqa: PTH111 - Path.expanduser raises on "~name"


def find_seat(game: Game, seat: int | str | None) -> int:
    """Return the seat with this number or name. None means the first person, or else seat 0."""
    if seat is None:
        return next((at for at, player in enumerate(game.players) if player.is_person), 0)
    if not isinstance(seat, str):
        return whole_number("seat", seat, 0, game.rules.players - 1)
    exact = [at for at, label in enumerate(game.seats) if label == seat]
    named = exact or [at for at, label in enumerate(game.seats) if folded(label) == folded(seat)]
    if len(named) != 1:
        seats = listed(game.seats, "and")
        raise ArgumentError(f"No single seat is called {shown(seat)}: the players are {seats}.")
    return named[0]


def _named_sources(sources: Iterable[object]) -> Iterator[tuple[str, Game | Path]]:
    """Yield each game or file with a name for it. A folder stands for its files."""
    for number, source in enumerate(sources, start=1):
        if isinstance(source, Game):
            yield f"game {number}", source
        elif os.path.isdir(path := read_path(source)):  # noqa: PTH112 - Path's raises on bad names
            yield from ((file.name, file) for file in _oldest_first(path))
        else:
            yield path.name, path


def _oldest_first(folder: Path) -> list[Path]:
    """Order files by date, since a save holds none, or by name if they were copied together."""
    try:
        files = [file for file in folder.iterdir() if file.is_file() and file.name[0] != "."]
        dates = {file: file.stat().st_mtime for file in natsorted(sorted(files), key=_stem)}
    except OSError as error:
        raise ArgumentError(f"Could not read {folder}. {error.strerror}.") from error
    of_saves = [date for file, date in dates.items() if file.suffix.lower() == ".json"]
    were_copied = not of_saves or max(of_saves) - min(of_saves) < _COPIED_WITHIN_SECONDS
    return list(dates) if were_copied else sorted(dates, key=dates.__getitem__)


def _stem(file: Path) -> str:
    """Drop the endings, so that "game.golf.json" comes before "game (1).golf.json"."""
    return folded(file.name).split(".golf")[0].removesuffix(".json")
