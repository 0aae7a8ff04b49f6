"""A trained player: a batch bot whose moves come from a network, with no search."""

from __future__ import annotations

from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from golfwidget.bots.batching import BatchBot
from golfwidget.bots.raw_views import Indices
from golfwidget.bots.views import Points, Views
from golfwidget.engine.arguments import shown
from golfwidget.engine.errors import BotError, SaveError
from golfwidget.engine.json_files import as_path
from golfwidget.engine.position import Position
from golfwidget.engine.rules import Rules, check_rules
from golfwidget.training import files
from golfwidget.training.book import book_for
from golfwidget.training.compiled.floats import aligned
from golfwidget.training.variant import variant_of
from golfwidget.training.verdicts import Verdicts, verdicts

if TYPE_CHECKING:
    import altair as alt


class TrainedPlayer(BatchBot):
    """What `gw.train` and `gw.bots.load` return. Seat it like any other bot."""

    def __init__(self, contents: files.Contents, name: str, rules: Rules | None = None) -> None:
        # Rounded as in a file, so that saving changes no move.
        weights = aligned(contents.weights.astype(np.float16).astype(np.float32))
        self.contents, self.__name__ = contents._replace(weights=weights), name
        self.rules = rules or contents.variant.rules
        """The rules that it learnt. A file keeps neither `extra` nor the length of a match."""

    @property
    def n_holes(self) -> int:
        """How many holes it has learnt from."""
        return self.contents.curve.n_holes

    def choose(self, views: Views) -> Indices:
        """Return an index into `views.moves` for each row."""
        return self._verdicts(views).choices

    def values(self, views: Views | Position) -> Points:
        """Return n × `views.moves`: the net points expected after each move, or NaN if illegal."""
        return self._verdicts(views if isinstance(views, Views) else Views.of(views)).values

    def chart(self) -> alt.LayerChart:
        """Draw the learning curve."""
        return self.contents.curve.chart()

    def save(self, path: str | PathLike[str]) -> None:
        """Write a file, such as "mine.golfbot", for `gw.bots.load`."""
        files.write(_as_path(path), self.contents)

    def _verdicts(self, views: Views) -> Verdicts:
        learnt, rules = self.contents.variant, views.rules
        if learnt.extra is None and rules.extra is not None:
            rules = rules.replace(extra=None)
        if learnt != variant_of(rules) and (objection := learnt.objection(variant_of(rules))):
            raise BotError(
                f"The player {self.__name__!r} {objection}. "
                "To teach it these rules: gw.train(rules, start=player)."
            )
        return verdicts(book_for(rules), self.contents.weights, views)

    def __repr__(self) -> str:
        return f"<Player {self.__name__!r}, trained for {self.contents.curve}>"


def load(path: str | PathLike[str], rules: Rules | None = None) -> TrainedPlayer:
    """Open a file from `player.save`. It is refused if it cannot play the `rules`, if given."""
    file = _as_path(path)
    contents = files.read(file)
    objection = (
        None if rules is None else contents.variant.objection(variant_of(check_rules(rules)))
    )
    if objection:
        raise SaveError(f"The player in {file} {objection}.")
    return TrainedPlayer(contents, file.stem.strip() or "trained", rules)


def _as_path(path: object) -> Path:
    try:
        return as_path(path)
    except SaveError:
        raise SaveError(
            f"Expected a file name, such as 'mine.golfbot', not {shown(path)}."
        ) from None
