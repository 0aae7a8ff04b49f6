"""What the next card may be, and what a grid would show if it were turned up now."""

from collections import defaultdict
from fractions import Fraction
from typing import Any

import pandas as pd

from golfwidget.engine.arguments import listed, shown, tidy, whole_number
from golfwidget.engine.errors import ArgumentError
from golfwidget.engine.position import Position
from golfwidget.odds.counting import Count, matches, points
from golfwidget.odds.grids import Grids
from golfwidget.odds.hidden import Column, Hidden, draws


def next_card(position: Position) -> "pd.Series[Any]":
    """Return the chance of each rank on top of the draw pile, by the keys of `position.unseen`.

    >>> import golfwidget as gw
    >>> position = gw.Position(gw.Rules.card_golf(), ["K 9 ? / ? ? ?", "5 ? ? / ? Q ?"], "J 4")
    >>> next_card(position)["K"]
    Fraction(1, 16)
    """
    possible = list(draws(position))
    chances = dict.fromkeys(position.unseen, Fraction(0))
    for chance, kind, _ in possible:
        chances[kind] += chance
    return pd.Series(chances, name="chance", dtype=object).rename_axis("rank")


def draw_helps(position: Position) -> Fraction:
    """Return the chance that the next card lowers the viewer's expected score in some slot.

    >>> import golfwidget as gw
    >>> position = gw.Position(gw.Rules.card_golf(), ["K 9 4 / K 9 A", "5 ? ? / ? Q ?"])
    >>> draw_helps(position)  # a joker, king, ace, 2, 3 or 4
    Fraction(9, 23)
    """
    hidden = Hidden.of(position)
    grids = Grids(hidden)
    chances: dict[str, Fraction] = defaultdict(Fraction)
    # The player sees the card but not the pool that it came from, so gains add up by kind.
    gains: dict[tuple[str, int], Fraction] = defaultdict(Fraction)
    for chance, kind, rest in draws(position):
        chances[kind] += chance
        now = grids.mean(rest, 0)
        for slot in range(len(rest.rules.slots)):
            after = grids.mean(rest.placed(kind, slot), 0)
            gains[kind, slot] += chance * (now - after)
    helpful = {kind for (kind, _), gain in gains.items() if gain > 0}
    return sum((chances[kind] for kind in helpful), Fraction(0))


def pair_chance(position: Position, grid: int = 0, *, column: str | None = None) -> Fraction:
    """Return the chance that a column pairs; with no `column`, that at least one does.

    A column pairs when its cards all have one rank. A wild card matches any.

    >>> import golfwidget as gw
    >>> position = gw.Position(gw.Rules.card_golf(modifier="twos"), ["? ? ? / ? ? ?"] * 2)
    >>> pair_chance(position, column="A"), pair_chance(position)
    (Fraction(1, 17), Fraction(9567, 57575))
    """
    hidden = Hidden.of(position)
    chances = Count(hidden, matches(hidden)).chances(hidden, _columns(hidden, grid, column))
    return 1 - chances.get(0, Fraction(0))


def expected_score(position: Position, grid: int = 0, *, column: str | None = None) -> Fraction:
    """Return the mean score of a grid, or of one of its columns, if it were turned up now.

    >>> import golfwidget as gw
    >>> rules = gw.Rules.card_golf(modifier="twos")
    >>> expected_score(gw.Position(rules, ["K ? ? / ? ? ?", "? ? ? / ? ? ?"]), column="A")
    Fraction(284, 51)
    """
    hidden = Hidden.of(position)
    if column is None:
        return Grids(hidden).mean(hidden, _grid(hidden, grid))
    return _column_count(hidden).mean(hidden, _columns(hidden, grid, column))


def score_distribution(
    position: Position, grid: int = 0, *, column: str | None = None
) -> "pd.Series[Any]":
    """Return the chance of each score of a grid, or of one column, if it were turned up now.

    >>> import golfwidget as gw
    >>> position = gw.Position(gw.Rules.card_golf(), ["K 9 4 / K 9 ?", "5 ? ? / ? Q ?"])
    >>> score_distribution(position)[0]  # only another 4 will do
    Fraction(3, 47)
    """
    hidden = Hidden.of(position)
    if column is None:
        chances = Grids(hidden).chances(hidden, _grid(hidden, grid))
    else:
        chances = _column_count(hidden).chances(hidden, _columns(hidden, grid, column))
    return pd.Series(chances, name="chance", dtype=object).rename_axis("score")


def _column_count(hidden: Hidden) -> Count:
    if not hidden.rules.scoring.by_columns:
        raise ArgumentError(
            "Under these rules a match or a set can reach across columns, so a column has no "
            "score of its own. Leave column out, and ask about the whole grid."
        )
    return Count(hidden, points(hidden))


def _grid(hidden: Hidden, grid: object) -> int:
    return whole_number("grid", grid, 0, hidden.rules.players - 1)


def _columns(hidden: Hidden, grid: object, column: object) -> list[Column]:
    columns = hidden.columns(_grid(hidden, grid))
    if column is None:
        return columns
    letters = [slot[0] for slot in hidden.rules.slots[: len(columns)]]
    letter = tidy(column).upper() if isinstance(column, str) else None
    if letter not in letters:
        raise ArgumentError(f"column must be {listed(map(repr, letters))}, not {shown(column)}.")
    return [columns[letters.index(letter)]]
