"""Lists the saved matches in a folder. No move is replayed, so that hundreds take a moment."""

from __future__ import annotations

import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from itertools import combinations, pairwise
from pathlib import Path
from string import capwords
from typing import Any, NamedTuple

import msgspec

from golfwidget.engine.arguments import folded
from golfwidget.engine.errors import GolfError
from golfwidget.engine.files import read_file, refused_with
from golfwidget.engine.hole import has_unshown
from golfwidget.engine.presets import presets
from golfwidget.engine.rules import Rules, varied
from golfwidget.engine.saving import SavedGame
from golfwidget.widgets.past.messages import PairingRow
from golfwidget.widgets.wording import counted, table_names


class PastMatch(NamedTuple):
    """What a file says of its match, or else the `fault` that keeps it from being read.

    `history` is text that grows with each move, so an earlier save's starts a later one's.
    """

    path: Path
    time: float
    history: str
    fault: str = ""
    game: str = ""
    extra: object = None  # the name of its scoring function
    names: tuple[str, ...] = ()
    people: tuple[str, ...] = ()
    totals: tuple[int, ...] = ()
    finished_holes: int = 0
    is_over: bool = False
    is_made_up: bool = False  # whether a score rests on cards that its notes never showed


def past_matches(autosave: Path) -> list[PastMatch]:
    """Return the matches with a move in them, the latest first. Each is listed at its furthest."""
    stem, dot, suffixes = map(re.escape, autosave.name.partition("."))
    is_save = re.compile(rf"{stem}(-\d+)?{dot}{suffixes}|.*\.golf\.json").fullmatch
    found = []
    with suppress(OSError), os.scandir(autosave.parent) as entries:  # The table shows this fault.
        for entry in (each for each in entries if is_save(each.name)):
            with suppress(OSError):  # It has just been renamed.
                found.append(_read(entry.path, entry.stat().st_mtime, entry.stat().st_size))
    ordered = sorted(filter(None, found), key=lambda each: (each.history, each.path == autosave))
    furthest = [one for one, then in pairwise(ordered) if not then.history.startswith(one.history)]
    return sorted(furthest + ordered[-1:], key=lambda each: -each.time)


def pairings(matches: Iterable[PastMatch]) -> list[PairingRow]:
    """Count the finished matches of each two players, the most frequent first.

    Two bots are no pairing if they played with a person.
    """
    spelling: dict[str, str] = {}
    winners: defaultdict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
    for match in matches:
        has_result = match.is_over and not match.is_made_up
        players = zip(match.names, match.totals, strict=True) if has_result else ()
        for (one, own), (other, theirs) in combinations(players, 2):
            if not match.people or one in match.people or other in match.people:
                pair = [spelling.setdefault(folded(name), name) for name in (one, other)]
                winners[tuple(sorted(pair))]["" if own == theirs else pair[own > theirs]] += 1
    rows = []
    for pair_of, wins in sorted(winners.items(), key=lambda item: (-item[1].total(), item[0])):
        names = sorted(pair_of, key=lambda name: -wins[name])
        rows.append(PairingRow(names=names, wins=[wins[name] for name in names], ties=wins[""]))
    return rows


@lru_cache(maxsize=2000)
def _read(file: str, time: float, _size: int) -> PastMatch | None:
    """Read a file, once for each time that it has changed."""
    path = Path(file)
    try:
        saved = SavedGame.read(read_file(path))
        rules, title = _named_rules(msgspec.json.encode(saved.rules))
        players = [seat.player() for seat in saved.seats]
    except (GolfError, UnicodeError) as error:
        return PastMatch(path, time, f"{file}\n", str(error))
    names, scores = table_names(players), [hole.scores for hole in saved.holes if hole.scores]
    if any(len(each) != rules.players for each in (names, *scores)):
        return PastMatch(path, time, f"{file}\n", "Its rules, seats and scores do not agree.")
    if not saved.holes[0].moves:
        return None
    totals = tuple(map(sum, zip([0] * len(names), *scores, strict=True)))
    lines = [title, *names, *(line for hole in saved.holes for line in (hole.stock, *hole.moves))]
    return PastMatch(
        path,
        time,
        history="".join(f"{line}\n" for line in lines),
        game=title,
        extra=saved.rules.get("extra"),
        names=names,
        people=tuple(name for name, each in zip(names, players, strict=True) if each.is_person),
        totals=totals,
        finished_holes=len(scores),
        is_over=len(scores) >= rules.holes or max(totals) >= (rules.play_to or float("inf")),
        is_made_up=any(hole.scores and has_unshown(hole.marks) for hole in saved.holes),
    )


@lru_cache
def _named_rules(written: bytes) -> tuple[Rules, str]:
    """Return a save's rules without any scoring function, and the game's name and length."""
    fields: dict[str, Any] = msgspec.json.decode(written)
    extra = fields.pop("extra", None)
    with refused_with("Its rules are refused:"):
        rules = Rules(**fields)
    match = {"players": rules.players, "holes": rules.holes, "play_to": rules.play_to}
    title = "House rules"
    for name, preset in presets.items():
        with suppress(GolfError):  # It cannot seat so many.
            if varied(preset, match) == rules and not extra:
                title = capwords(name)
    length = f"to {rules.play_to} points" if rules.play_to else counted(rules.holes, "hole")
    return rules, f"{title}, {length}"
