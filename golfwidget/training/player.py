"""A trained player, its learning curve, and its file.

A file is data only, so reading it runs no code. It has a line with its format and a checksum of
the rest, a line of JSON, and then the weights as deflated 16-bit floats.
"""

from __future__ import annotations

import hashlib
import json
import re
import zlib
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Final, NamedTuple

import msgspec
import numpy as np

from golfwidget.display.numbers import estimate_text
from golfwidget.engine.errors import BotError, SaveError
from golfwidget.engine.files import FileKind, FilePath, as_path, read_file, refused_with
from golfwidget.engine.position import Position
from golfwidget.engine.rules import Rules, check_rules
from golfwidget.policies.batch import BatchBot
from golfwidget.policies.views import Indices, Points, Views
from golfwidget.training.evaluator import Evaluation, evaluate
from golfwidget.training.features import N_ROWS
from golfwidget.training.floats import WIDTH, Matrix, aligned
from golfwidget.training.hole_rules import HoleRules, hole_rules

if TYPE_CHECKING:
    import altair as alt

FORMAT: Final = 2
"""It covers what the weights mean too: the network's shape and its inputs."""

# Format 1 had 14 ranks, 10 slots and fewer inputs. Its weights get a row of zeros before each of
# these rows: the same in the parts for the two grids, and then some for the rest of the table.
_GAPS_IN_A_GRID: Final = np.repeat([852, 1032, 1056, 1067], [12, 36, 2, 3])
_GAPS_AFTER: Final = np.repeat([2185, 2196, 2430], [2, 2, 26])
_GAPS_IN_FORMAT_1: Final = (*(37 + _GAPS_IN_A_GRID), *(1104 + _GAPS_IN_A_GRID), *_GAPS_AFTER)

_MARK: Final = b"golfbot "
_FIRST_LINE: Final = re.compile(_MARK + rb"([0-9]{1,6}) ([0-9a-f]{64})\r?")


class CurvePoint(NamedTuple):
    """After this many holes: the player's net points less the baseline's, with a margin."""

    holes: int
    net: float
    margin: float


class LearningCurve(NamedTuple):
    """How many holes a player has learnt from, and how it did at a table of the baseline bot."""

    n_holes: int
    baseline: str
    points: tuple[CurvePoint, ...] = ()

    def __str__(self) -> str:
        if not self.points:
            return f"{self.n_holes:,} holes"
        net = estimate_text(*self.points[-1][1:], "net")
        return f"{self.n_holes:,} holes: {net} net points a hole compared with {self.baseline}"

    def chart(self, planned: int = 0) -> alt.LayerChart:
        """Draw the curve, with room for as many holes as are planned."""
        import altair as alt

        from golfwidget.display.charts import DASHES, curve_chart, estimate_row

        rows = [{"holes": n, **estimate_row(net, margin, "net")} for n, net, margin in self.points]
        x = alt.X("holes:Q").scale(domain=[0, max(planned, self.n_holes, 1)], nice=False)
        x = x.axis(title="Holes of practice", format="~s", tickCount=6, tickMinStep=1)
        zero = alt.Chart(alt.InlineData([{"value": 0, "name": self.baseline}])).encode(y="value:Q")
        name = zero.mark_text(align="right", x="width", dy=-8).encode(text="name:N")
        words = f"How the player improves with practice: below the line, it beats {self.baseline}"
        title = alt.Title(words, subtitle=f"After {self}", offset=12)
        chart = curve_chart(rows, x, "Net points a hole", "net", size=(560, 220))
        chart += zero.mark_rule(strokeDash=DASHES) + name
        return chart.properties(title=title)


class _PlayerHeader(msgspec.Struct):
    """A file's line of JSON."""

    rules: dict[str, Any]
    extra: str | None
    n_holes: int
    baseline: str = msgspec.field(name="yardstick")
    points: tuple[CurvePoint, ...]


class TrainedPlayer(BatchBot):
    """What `gw.train` and `gw.bots.load` return. Seat it like any other bot.

    Attributes:
        rules: The rules that it learnt. A file keeps neither `extra` nor the length of a match.
    """

    def __init__(self, name: str, learnt: HoleRules, weights: Matrix, curve: LearningCurve) -> None:
        self.__name__, self.learnt, self.curve = name, learnt, curve
        self.rules = learnt.given
        # Rounded as in a file, so that saving changes no move.
        self.weights = aligned(weights.astype(np.float16).astype(np.float32))

    @property
    def n_holes(self) -> int:
        """How many holes it has learnt from."""
        return self.curve.n_holes

    def choose(self, views: Views) -> Indices:
        """Return an index into `views.moves` for each row."""
        return self.choose_ahead(views)[0, :]

    def choose_ahead(self, views: Views) -> Indices:
        """Return each row's move, and the one that it was chosen for, which saves a second look."""
        return self._evaluate(views).choices

    def values(self, views: Views | Position) -> Points:
        """Return n × `views.moves`: the net points expected after each move, or NaN if illegal."""
        views = views if isinstance(views, Views) else Views.of(views)
        return self._evaluate(views, with_values=True).values

    def chart(self) -> alt.LayerChart:
        """Draw the learning curve."""
        return self.curve.chart()

    def save(self, path: FilePath) -> None:
        """Write a file, such as "mine.golfbot", for `gw.bots.load`. It replaces only a player."""
        file = as_path(path, example="mine.golfbot")
        header = _PlayerHeader(self.learnt.rules.as_dict(), self.learnt.extra, *self.curve)
        # The floats' high bytes are much alike, so they deflate better on their own.
        planes = self.weights.astype("<f2").reshape(-1, 1).view(np.uint8).T.tobytes()
        body = json.dumps(msgspec.to_builtins(header)).encode() + b"\n" + zlib.compress(planes, 9)
        with refused_with(f"Cannot save the player as {file}."):
            _PLAYER_FILE.save(file, b"%b%d %b\n%b" % (_MARK, FORMAT, _checksum(body), body))

    def _evaluate(self, views: Views, *, with_values: bool = False) -> Evaluation:
        rules = views.rules
        if self.learnt.extra is None and rules.extra is not None:
            rules = rules.replace(extra=None)
        key = hole_rules(rules)
        if objection := self.learnt.objection(key):
            raise BotError(
                f"The player {self.__name__!r} {objection}. "
                "To teach it these rules: gw.train(rules, start=player)."
            )
        return evaluate(key, self.weights, views, with_values=with_values)

    def __repr__(self) -> str:
        return f"<Player {self.__name__!r}, trained for {self.curve}>"


def load(path: FilePath, rules: Rules | None = None) -> TrainedPlayer:
    """Open a file from `player.save`. It is refused if it cannot play the `rules`, if given."""
    file = as_path(path, example="mine.golfbot")
    with refused_with(f"Cannot load a player from {file}."):
        player = _parsed(*_checked(read_file(file)), file.stem.strip() or "trained")
    if rules is not None:
        if objection := player.learnt.objection(hole_rules(check_rules(rules))):
            raise SaveError(f"The player in {file} {objection}.")
        player.rules = rules
    return player


def _checksum(body: bytes) -> bytes:
    return hashlib.sha256(body).hexdigest().encode()


def _checked(data: bytes) -> tuple[int, bytes]:
    """Return the format, and what follows the first line, if that vouches for it."""
    line, _, body = data.partition(b"\n")
    if not data:
        raise SaveError("It is empty.")
    if not data.startswith(_MARK):
        hint = " A saved game opens with gw.Game.load." if b"golf" in data[:200] else ""
        raise SaveError(f"It is not a file that player.save wrote.{hint}")
    match = _FIRST_LINE.fullmatch(line)
    if match and int(match[1]) > FORMAT:
        raise SaveError(f"It is in format {int(match[1])}, from a later golfwidget. Upgrade.")
    if not match or match[2] != _checksum(body):
        raise SaveError(
            "It is damaged: its checksum does not match. It may have been cut short, or changed "
            "by an editor or by being copied as text."
        )
    return int(match[1]), body


_PLAYER_FILE: Final = FileKind("a trained player", _MARK.strip(), _checked)


def _parsed(version: int, body: bytes, name: str) -> TrainedPlayer:
    text, _, deflated = body.partition(b"\n")
    gaps = _GAPS_IN_FORMAT_1 if version == 1 else ()
    size = (N_ROWS - len(gaps)) * WIDTH
    try:
        header = msgspec.convert(json.loads(text), _PlayerHeader)
        learnt = replace(hole_rules(Rules(**header.rules)), extra=header.extra)
        planes = zlib.decompressobj().decompress(deflated, 2 * size + 1)
        pairs = np.frombuffer(planes, np.uint8).reshape(2, size).T.copy()
    except (msgspec.ValidationError, ValueError, TypeError, RecursionError, zlib.error) as error:
        raise SaveError(f"Its contents are not a player's: {error}") from error
    weights = np.insert(pairs.view("<f2").reshape(-1, WIDTH), list(gaps), 0, axis=0)
    if not np.isfinite(weights).all():
        raise SaveError("Some of its weights are not numbers.")
    curve = LearningCurve(header.n_holes, header.baseline, header.points)
    return TrainedPlayer(name, learnt, weights, curve)
