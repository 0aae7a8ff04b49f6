"""Collects the games to review from `Game`s, files and folders, and lists what was left out."""

import os
from collections.abc import Hashable, Iterable
from pathlib import Path
from typing import Final

from natsort import natsorted

from golfwidget.coach.decisions import PlayedHole, played_holes, scored_holes
from golfwidget.engine.arguments import items, name_key, quoted
from golfwidget.engine.errors import ArgumentError, GolfError
from golfwidget.engine.files import FilePath, as_path
from golfwidget.engine.game import Game
from golfwidget.engine.players import distinct_names

_COPIED_WITHIN_SECONDS: Final = 60


def read_games(
    sources: FilePath | Iterable[Game | FilePath], seat: int | str | None
) -> tuple[dict[str, list[PlayedHole]], dict[str, str]]:
    """Return a seat's finished holes in each game, and the reason for each that is left out.

    Both go by name, in the order of play. A hole that is in two saves counts once.
    """
    games: dict[str, list[PlayedHole]] = {}
    skipped: dict[str, str] = {}
    first_seen_in: dict[Hashable, str] = {}

    def new_holes(name: str, game: Game) -> list[PlayedHole]:
        number, owners = find_seat(game, seat), {}
        for at in scored_holes(game):
            hole = game.holes[at - 1]
            key = repr(game.rules), repr(hole.deal), number, tuple(hole.plays)
            owners[at] = first_seen_in.setdefault(key, name)
        if not owners:
            raise ArgumentError("No hole has been finished.")
        if name not in owners.values():
            raise ArgumentError(f"Its holes are also in {owners[max(owners)]}.")
        return played_holes(game, number, [at for at, owner in owners.items() if owner == name])

    given = [sources] if isinstance(sources, str | os.PathLike) else items("game", sources)
    named = [each for at, source in enumerate(given, start=1) for each in _named(source, at)]
    for name, (_, source) in zip(distinct_names([name for name, _ in named]), named, strict=True):
        try:
            games[name] = new_holes(name, source if isinstance(source, Game) else Game.load(source))
        except GolfError as error:
            skipped[name] = str(error).removeprefix(f"Could not load {source}. ")
    return games, skipped


def is_folder(source: object) -> bool:
    """Whether this names a folder. Unlike `Path`'s methods, these never raise on a bad name."""
    return isinstance(source, str | os.PathLike) and os.path.isdir(os.path.expanduser(source))  # noqa: PTH111, PTH112


def find_seat(game: Game, seat: int | str | None) -> int:
    """Return the seat with this number or name. None means the first person, or else seat 0."""
    people = (at for at, player in enumerate(game.players) if player.is_person)
    return next(people, 0) if seat is None else game.seat_number(seat)


def _named(source: object, number: int) -> list[tuple[str, Game | Path]]:
    """Return a game or file with a name for it. A folder stands for its files."""
    if isinstance(source, Game):
        return [(f"game {number}", source)]
    if not isinstance(source, str | os.PathLike):
        raise ArgumentError(f"Expected a Game, a saved game or a folder, not {quoted(source)}.")
    files = _oldest_first(Path(source).expanduser()) if is_folder(source) else [as_path(source)]
    return [(file.name, file) for file in files]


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
    return name_key(file.name).split(".golf")[0].removesuffix(".json")
