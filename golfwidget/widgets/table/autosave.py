"""Saves a table's match after each move. It overwrites nothing but its own earlier saves."""

from __future__ import annotations

from copy import copy
from pathlib import Path

from golfwidget.engine.errors import SaveError
from golfwidget.engine.files import claim_numbered_name, read_file, to_json, write_file
from golfwidget.engine.game import Game, dump_game, hooks, parse_game
from golfwidget.engine.rule_fields import extra_name
from golfwidget.engine.saving import SAVED_GAME, SavedGame


class MissingExtra:
    """Stands in for a saved game's scoring function, so that the rest of the file can be read."""

    def __init__(self, name: str) -> None:
        self.__name__ = name

    def __call__(self, _grid: object) -> int:
        """Add nothing."""
        return 0


class Autosave:
    """One game's file. No method raises: `error` and `news` say what the player should know."""

    def __init__(self, game: Game, path: Path) -> None:
        self.game, self.path = game, path
        self.error: str | None = None
        self.news: str | None = None
        self._on_disk: bytes | None = None
        self._written: bytes | None = None
        self._keeps_old_file = True
        self._unreadable = ""

    def attach(self) -> Autosave:
        """Return the autosave that this game already has for the file, or else this one."""
        own = hooks(self.game).attachments.setdefault((Autosave, self.path), self)
        assert isinstance(own, Autosave), "the key is this class's own"
        if own is not self:
            own._written = None  # noqa: SLF001 - the file may have gone since that table saved
        return own

    def load(self) -> Game | None:
        """Return the game in the file, if there is one that can be read."""
        try:
            self._on_disk = self._read()
            return None if self._on_disk is None else self._parse(self._on_disk)
        except SaveError as error:
            self._unreadable = f"{self.path.name} could not be read. {error} "
            return None

    def resume(self, game: Game, *, is_unchanged: bool) -> None:
        """Save a game that carries on from the file. If it differs, the old file is kept."""
        self.game, self._keeps_old_file = game, not is_unchanged
        self._written = dump_game(game) if is_unchanged else None

    def pass_to(self, game: Game) -> Autosave:
        """Return an autosave of the next match to this file. An old match with moves is kept."""
        old = hooks(self.game)
        old.attachments = {key: each for key, each in old.attachments.items() if each is not self}
        successor = copy(self)
        successor.resume(game, is_unchanged=False)
        successor._keeps_old_file = self._keeps_old_file or bool(self.game.holes[0].plays)  # noqa: SLF001
        return successor.attach()

    def save(self) -> None:
        """Bring the file up to date. Whatever else it held is kept under another name."""
        data = dump_game(self.game)
        if data == self._written and not self.error:
            return
        try:
            if self._on_disk is not None and self._read() not in (None, self._on_disk):
                self._switch_file()
            elif self._keeps_old_file:
                self._keep_old_file()
            self._on_disk, self._keeps_old_file = self._on_disk or b"", False
            write_file(self.path, data)
        except SaveError as error:
            self.error = f"This game is not being saved to {self.path.name}. {error}"
        else:
            self._on_disk, self._written, self.error = data, data, None

    def _parse(self, data: bytes) -> Game:
        """A file only names its scoring function. Use this game's, if the names agree."""
        saved, own = SavedGame.read(data), self.game.rules.extra
        name = saved.rules.get("extra")
        if name is None or (own is not None and extra_name(own) == name):
            return parse_game(data, own if name else None)
        for hole in saved.holes:
            hole.scores = None  # They cannot be checked without it.
        return parse_game(to_json(saved), MissingExtra(str(name)))

    def _read(self) -> bytes | None:
        return read_file(self.path) if self._is_taken() else None

    def _is_taken(self) -> bool:
        try:
            return self.path.exists()
        except OSError as error:
            raise SaveError(f"{error.strerror}.") from error

    def _keep_old_file(self) -> None:
        if not self._is_taken():
            return
        old = read_file(self.path)
        if self._unreadable and not self.path.name.endswith(".golf.json"):
            SAVED_GAME.check_start(old)
        kept = claim_numbered_name(self.path)
        try:
            self.path.replace(kept)
        except OSError as error:
            kept.unlink()
            raise SaveError(f"The old file could not be renamed. {error.strerror}.") from error
        self.news = f"The earlier match is kept as {kept.name}, in Past games."
        if self._unreadable:
            self.news, self._unreadable = f"{self._unreadable}It is kept as {kept.name}.", ""

    def _switch_file(self) -> None:
        taken, self.path, self._on_disk = self.path, claim_numbered_name(self.path), b""
        self.news = (
            f"Another table or program has changed {taken.name}, "
            f"so this game is now saved as {self.path.name}."
        )
