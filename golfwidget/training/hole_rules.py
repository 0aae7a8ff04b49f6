"""The rules as a trained player knows them: those that affect one hole, and what `extra` scores.

A user's `extra` function cannot be saved or compiled, so it is studied by calling it.
"""

from __future__ import annotations

import hashlib
from dataclasses import dataclass, field
from functools import lru_cache
from random import Random
from typing import Final, NamedTuple

import numpy as np
import numpy.typing as npt

from golfwidget.engine.arguments import listed
from golfwidget.engine.rule_fields import FIELDS
from golfwidget.engine.rules import Rules

Points = npt.NDArray[np.float64]
Grids = npt.NDArray[np.int64]

_SAMPLES: Final = 4_000
_BACKGROUNDS: Final = 3  # how many grids each line is tried in
_LONGEST_LINE: Final = 4
_DRAWS_AHEAD: Final = 3


@dataclass(frozen=True)
class HoleRules:
    """Equal for all rules under which a hole is played alike, so it serves as a cache key."""

    rules: Rules
    """Without `extra` or the length of a match, and with the defaults spelt out."""
    extra: str | None
    """The fingerprint of `extra`. Each copy of a function that is sent to a worker has the same."""
    given: Rules = field(compare=False, repr=False)

    def differences(self, other: HoleRules) -> list[str]:
        """Return the fields in which these differ, `extra` aside."""
        return [name for name in FIELDS if getattr(self.rules, name) != getattr(other.rules, name)]

    def objection(self, other: HoleRules) -> str | None:
        """Say why a player that learnt these rules cannot play the others, if it cannot.

        One that learnt no `extra` may play with any, as blind to it as the built-in bots are.
        """
        if self == other:
            return None
        if names := self.differences(other):
            if "players" in names:  # The number of decks follows from it.
                names = [name for name in names if name != "decks"]
            learnt, asked = (_fields(each.rules, names) for each in (self, other))
            return f"was trained with {learnt}, but these rules have {asked}"
        if self.extra not in (None, other.extra):
            fault = "theirs scores differently" if other.extra else "these rules have none"
            return f"was trained with a scoring function as extra, but {fault}"
        return None


class ExtraTable(NamedTuple):
    """What `extra` does in a line of slots. Each slot is an axis: the ranks, then unknown."""

    slots: tuple[int, ...]
    points: Points  # what `extra` is expected to add
    savings: Points  # what the next few draws are expected to save by it


@lru_cache(maxsize=64)
def hole_rules(rules: Rules) -> HoleRules:
    """Leave out what only affects a match, and spell out the defaults."""
    values = rules.values if type(rules) is Rules else {**rules.values, **rules.scoring.values}
    spelt_out = {"decks": rules.deck_count, "rounds": rules.round_limit, "values": values}
    plain = rules.replace(holes=1, play_to=None, extra=None, **spelt_out)  # type: ignore[arg-type]
    return HoleRules(plain, _fingerprint(rules), rules)


def _fields(rules: Rules, names: list[str]) -> str:
    fields = {"flip": rules.flip, **rules.as_dict()}
    return listed((f"{name}={fields[name]!r}" for name in names), "and")


def _fingerprint(rules: Rules) -> str | None:
    """Return a hash of what `extra` scores on fixed grids, which does not depend on its name."""
    if rules.extra is None:
        return None
    points = rules.scoring.extras(_sample_grids(len(rules.slots), _copies(rules)))
    return hashlib.sha256(points.astype("<i2").tobytes()).hexdigest()[:16]


def tabulate_extra(rules: Rules) -> list[ExtraTable]:
    """Approximate `extra` by a sum of tables for rows and columns, if that explains most of it.

    Whatever the tables miss, the network has to learn slot by slot, which takes longer.
    """
    samples = _sample_grids(len(rules.slots), _copies(rules))
    unexplained = rules.scoring.extras(samples).astype(float)
    variance, found = unexplained.var(), list[ExtraTable]()
    for slots in _lines(rules):
        table = _tabulated(rules, slots, found, samples[:_BACKGROUNDS])
        if np.ptp(table) > 0.5:
            found.append(_with_unknowns(rules, slots, table))
            unexplained -= table[tuple(samples[:, slots].T)]
        if found and not np.ptp(unexplained):
            break
    return found if unexplained.var() <= variance / 2 else []


def _copies(rules: Rules) -> tuple[int, ...]:
    return tuple(sum(card.rank == rank for card in rules.deck) for rank in rules.ranks)


@lru_cache(maxsize=4)
def _sample_grids(slots: int, copies: tuple[int, ...]) -> Grids:
    """Deal grids with `random()`, the one method that Python promises never to change."""
    deck, random = np.repeat(range(len(copies)), copies), Random(0).random
    keys = np.array([random() for _ in range(_SAMPLES * len(deck))]).reshape(_SAMPLES, -1)
    return deck[keys.argsort(axis=1)[:, :slots]]


def _lines(rules: Rules) -> list[tuple[int, ...]]:
    width, length = rules.columns, min(rules.columns, _LONGEST_LINE)
    starts = [at for at in range(len(rules.slots)) if at % width + length <= width]
    return [*(tuple(range(at, at + length)) for at in starts), *rules.scoring.column_slots]


def _tabulated(
    rules: Rules, slots: tuple[int, ...], earlier: list[ExtraTable], backgrounds: Grids
) -> Points:
    """Try all ranks in these slots, and average what the earlier tables leave unexplained."""
    shape = (len(rules.ranks),) * len(slots)
    sums, counts = np.zeros(np.prod(shape)), np.zeros(np.prod(shape))
    for background in backgrounds:
        grids = np.tile(background, (len(sums), 1))
        grids[:, slots] = np.indices(shape).reshape(len(slots), -1).T
        held = (grids[..., None] == np.arange(len(rules.ranks))).sum(axis=1)
        possible = (held <= _copies(rules)).all(axis=1)  # The function need not cope with others.
        grids = grids[possible]
        points = rules.scoring.extras(grids).astype(float)
        for line in earlier:
            points -= line.points[tuple(grids[:, line.slots].T)]
        sums[possible] += points - np.median(points)
        counts[possible] += 1
    return (sums / np.maximum(counts, 1)).reshape(shape)


def _with_unknowns(rules: Rules, slots: tuple[int, ...], table: Points) -> ExtraTable:
    """Extend each axis of a table with an entry for an unknown card."""
    chances = np.array(_copies(rules)) / len(rules.deck)
    values = np.array([rules.scoring.face_value(rank) for rank in rules.ranks], float)
    for axis in range(table.ndim):
        mean = np.expand_dims(np.tensordot(table, chances, (axis, 0)), axis)
        table = np.concatenate([table, mean], axis)
    plain = np.append(values, values @ chances)[np.indices(table.shape)].sum(axis=0)
    savings = _after_draws(plain, chances) + table - _after_draws(plain + table, chances)
    return ExtraTable(slots, table, savings)


def _after_draws(points: Points, chances: Points) -> Points:
    """Return what a line is expected to score after a few draws that are all spent on it."""
    for _ in range(_DRAWS_AHEAD):
        expected = np.zeros_like(points)
        for rank, chance in enumerate(chances):
            best = points
            for axis in range(points.ndim):
                best = np.minimum(best, points.take([rank], axis))
            expected += chance * best
        points = expected
    return points
