"""What a grid scores and why, with the bounds and symmetries of scores that other code uses.

Every match and set is of one rank, so a score is a sum over the ranks of what each one's slots
are worth. Sets of slots are bit masks, with the first slot in reading order as the lowest bit.
"""

from __future__ import annotations

from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from functools import cache, cached_property, lru_cache, partial
from itertools import permutations, product
from operator import add, itemgetter
from typing import TYPE_CHECKING, Final, NamedTuple

from golfwidget.engine.arguments import as_int, quoted
from golfwidget.engine.cards import GONE, NUMBER_WORDS, RANK_NAMES
from golfwidget.engine.errors import RulesError
from golfwidget.engine.rule_fields import MAX_EXTRA, Extra, Rows, RuleFields, extra_name

if TYPE_CHECKING:
    import numpy as np
    import numpy.typing as npt

Slots = tuple[int, ...]
"""Some slots of a grid, by their places in reading order."""

Kinds = Sequence[str | None]
"""A grid in reading order, with None for an unknown card."""

COLUMN_LETTERS: Final = "ABCDEF"
_GRIDS_REMEMBERED: Final = 2**12
_EXTRA_BATCH: Final = 2**13  # Grids at a time: few enough to stay in the processor's cache.
_MOST_TABLED: Final = 4  # A table of every row of more cards than this would be too large.


class ColumnScore(NamedTuple):
    """A column's points, the rank that each of its cards stood for, and whether they paired."""

    points: int
    ranks: tuple[str, ...]
    paired: bool


class ScorePart(NamedTuple):
    """One term of a score.

    The columns come first, each with what its cards count; then any other matches, the sets and
    `extra`, each with what it adds. An unknown card counts 0 and matches nothing.
    """

    label: str
    slots: Slots
    points: int
    cancelled: bool = False  # Its cards matched, and so count 0.
    ranks: tuple[str, ...] = ()  # What each card stood for, once all are known.
    matched: bool = False  # It is a match or a set, whatever that is worth.


class RankShape(NamedTuple):
    """The matches and the set that some slots make when they hold one rank, whichever it is."""

    cancelled: int  # a mask of the slots that are matched
    groups: int  # how many lines, squares or twos match
    bonus: int  # the points of the set


class Scoring:
    """Scores cards by kind. Any kind of the deck that has no value in `values` is wild.

    `rank_of` has every kind, in the order of their codes. `patterns` has the sets of slots whose
    cards can match, by label; it is empty if cards match `anywhere`. Only `finished`, `extras`
    and the bounds know of `extra`, so that bots do not.

    >>> import golfwidget as gw
    >>> scoring = gw.Rules(columns=2, wild=["JK"], jokers=1).scoring
    >>> [(part.label, part.points) for part in scoring.explain(["7", "7", "JK", None])]
    [('column A', 0), ('column B', 7)]
    """

    def __init__(
        self, rules: RuleFields, rank_of: Mapping[str, str], values: Mapping[str, int]
    ) -> None:
        self._rules, self.rank_of, self.values = rules, rank_of, values
        self.kinds = (*values, *rules.wild)  # those that can be dealt
        self._size = rules.rows * rules.columns
        places = _places(rules.rows, rules.columns)
        matches = rules.matches if rules.pairs else ()
        self._columns = places["columns"]
        self.column_slots = tuple(self._columns.values())
        self.squares = tuple(places["squares"].values())
        self.anywhere = "anywhere" in matches
        self.patterns: Mapping[str, Slots] = {
            label: slots for where in matches for label, slots in places.get(where, {}).items()
        }
        self.pair_values: Mapping[str, int] = rules.pair_values if matches else {}
        self._sets: Mapping[int, int] = rules.sets if matches or rules.sets_in != "matches" else {}
        # Whether, `extra` aside, a score is the sum of what `column` gives.
        self.by_columns = set(matches) <= {"columns"} and not self._sets
        # Whether it depends on more than the ranks in each column.
        self.has_patterns = not self.by_columns or any(rank_of[kind] != kind for kind in values)
        self.judges_finisher = bool(
            rules.finisher_penalty or rules.finisher_bonus or rules.finisher_times > 1
        )
        # The ranks that a wild card can stand for, with their values. It never takes a suit's.
        self.stand_ins = {kind: value for kind, value in values.items() if rank_of[kind] == kind}
        gone = (GONE.rank,) * rules.rows
        self._scored = {gone: ColumnScore(0, gone, paired=True)}
        self._known_points = cache(self._add_up_known)
        self._shapes: dict[int, RankShape] = {}
        self._lowest = lru_cache(_GRIDS_REMEMBERED)(self._find_lowest)

    def grid(self, kinds: Kinds) -> int:
        """Score a grid, `extra` aside."""
        if self.by_columns:
            columns = self._rules.columns
            return sum([self._known_points(tuple(kinds[at::columns])) for at in range(columns)])
        return self._lowest(tuple(kinds))[0]

    def finished(self, kinds: Sequence[str]) -> int:
        """Score a grid at the end of a hole, with `extra`."""
        return self.grid(kinds) + sum(part.points for part in self._extra_parts(kinds))

    def explain(self, kinds: Kinds, finished: bool = False) -> tuple[ScorePart, ...]:
        """Return the parts that add up to a grid's score; `extra` is one if it is `finished`."""
        parts = self._column_parts(kinds) if self.by_columns else self._any_parts(kinds)
        return (*parts, *self._extra_parts(kinds if finished else ()))

    def final(self, scores: Sequence[int], ended_by: int | None) -> tuple[int, ...]:
        """Turn the scores of the finished grids into the hole's, by the finisher's rules.

        >>> import golfwidget as gw
        >>> gw.Rules(finisher_times=2, finisher_penalty=5).scoring.final([12, 9], ended_by=0)
        (29, 9)
        """
        if ended_by is None:
            return tuple(scores)
        before, own, after = scores[:ended_by], scores[ended_by], scores[ended_by + 1 :]
        is_lowest = own < min((*before, *after)) + self._rules.finisher_may_tie
        return (*before, self._finisher(own, is_lowest), *after)

    def finals(
        self, scores: npt.NDArray[np.int16], ended_by: npt.NDArray[np.int16]
    ) -> npt.NDArray[np.int16]:
        """Do as `final` for many holes: `scores[seat, ...]`, and −1 where nobody ended one."""
        import numpy as np

        if not self.judges_finisher:
            return scores
        ends = np.arange(len(scores)).reshape(-1, *[1] * ended_by.ndim) == ended_by
        best_other = np.where(ends, np.iinfo(np.int16).max - 1, scores).min(0)
        is_lowest = scores < best_other + self._rules.finisher_may_tie
        low, high = self.bounds
        table = np.array(
            [[self._finisher(own, won) for own in range(low, high + 1)] for won in (False, True)]
        )
        return np.where(ends, table[is_lowest.astype(int), scores - low], scores).astype(np.int16)

    def extras(self, codes: npt.NDArray[np.integer]) -> npt.NDArray[np.int16]:
        """Return what `extra` adds to each of many grids, given as `codes[..., slot]` of kinds."""
        import numpy as np

        if self._rules.extra is None:
            return np.zeros(codes.shape[:-1], np.int16)
        ranks = tuple(self.rank_of.values())
        return _extra_points_by_code(self._rules.extra, codes, ranks, self._rules.columns)

    @cached_property
    def bounds(self) -> tuple[int, int]:
        """No finished grid scores less than the first of these, or more than the second."""
        most_groups = self._size // 2 if self.anywhere else len(self.patterns)
        terms = [
            (self._size, self.values.values()),
            (most_groups, self.pair_values.values()),
            (self._size // min(self._sets, default=1), self._sets.values()),
            (self._rules.extra is not None, (-MAX_EXTRA, MAX_EXTRA)),
        ]
        low, high = (sum(n * end((0, *points)) for n, points in terms) for end in (min, max))
        return low, high

    @property
    def final_bounds(self) -> tuple[int, int]:
        """The same for a hole's score, after the finisher's rules."""
        low, high = self.bounds
        return self._finisher(low, is_lowest=True), self._finisher(high, is_lowest=False)

    def symmetry_key(
        self, contents: Sequence[str], chosen: Collection[int] = (), keep_columns: bool = False
    ) -> Hashable:
        """Describe a grid and some of its slots so that only mirror images are described alike.

        A mirror image is a rearrangement of the slots that changes no score, whatever cards come.
        With `keep_columns` it must also keep each column together, even where none can match.
        """
        cells = [(content, at in chosen) for at, content in enumerate(contents)]
        if self._rules.extra is not None:
            return tuple(cells)
        families, columns = self._families, self.column_slots
        if not families and not keep_columns:
            return tuple(sorted(cells))
        if all(family == columns for family in families):
            return tuple(sorted(tuple(sorted(cells[at] for at in slots)) for slots in columns))
        mirrors = _mirrors(self._rules.rows, self._size, families + (columns,) * keep_columns)
        return min(tuple([cells[at] for at in mirror]) for mirror in mirrors)

    @cached_property
    def groups(self) -> tuple[Slots, ...]:
        """The columns from the left, for code that scores each by `column` and adds them up.

        Such code must take them from here: rules under which it would be wrong are refused.
        """
        if not self.by_columns:
            raise NotImplementedError("Under these rules a score is not a sum of columns.")
        return self.column_slots

    @cached_property
    def mates(self) -> tuple[Slots, ...]:
        """By slot, the other slots of its column."""
        group_of = {slot: group for group in self.groups for slot in group}
        return tuple(
            tuple(mate for mate in group_of[slot] if mate != slot) for slot in range(self._size)
        )

    def may_match(self, kinds: Collection[str]) -> bool:
        """Whether these cards are all of one rank, wild cards aside."""
        return len({self.rank_of[kind] for kind in kinds if kind in self.values}) <= 1

    def face_value(self, kind: str) -> int:
        """Return what a card counts alone; a wild one counts as the lowest rank."""
        if kind in self.values:
            return self.values[kind]
        return 0 if kind == GONE.rank else min(self.stand_ins.values())

    def keeps(self, rank: str) -> bool:
        """Whether a cancelled card of this rank keeps a value below 0."""
        return self._rules.negative_pairs_keep and rank not in self.pair_values

    def shape(self, mask: int) -> RankShape:
        """Return what these slots make when they, and no others, hold one rank.

        Where cards match anywhere, this leaves out the first of an odd number, whereas a score
        leaves out the cheapest.
        """
        if mask not in self._shapes:
            groups = self._matches(_slots(mask))
            cancelled = _mask(at for _, slots in groups for at in slots)
            size = self._in_set(mask, cancelled).bit_count()
            reached = max((n for n in self._sets if n <= size), default=0)
            self._shapes[mask] = RankShape(cancelled, len(groups), self._sets.get(reached, 0))
        return self._shapes[mask]

    def rank_points(self, rank: str, mask: int) -> int:
        """Return what these slots add to a score when they, and no others, hold a plain rank."""
        return self._rank_points(rank, mask, [self.values[rank]] * self._size)

    def column(self, kinds: tuple[str, ...]) -> ColumnScore:
        """Score a column, with each wild card as the rank that makes it lowest."""
        if kinds not in self._scored:
            choices = [
                [(self.rank_of[kind], self.values[kind])]
                if kind in self.values
                else self.stand_ins.items()
                for kind in kinds
            ]
            scores = map(self._natural_column, product(*choices))
            self._scored[kinds] = min(scores, key=lambda score: score.points)
        return self._scored[kinds]

    def _finisher(self, score: int, is_lowest: bool) -> int:
        rules = self._rules
        if is_lowest:
            return score - rules.finisher_bonus
        return max(score, score * rules.finisher_times) + rules.finisher_penalty

    @cached_property
    def _families(self) -> tuple[tuple[Slots, ...], ...]:
        """The slot sets that a score depends on: those that match, and those that make sets."""
        squares = self.squares if self._sets and self._rules.sets_in == "squares" else ()
        return tuple(filter(None, [tuple(self.patterns.values()), squares]))

    def _matches(self, slots: Sequence[int]) -> list[tuple[str, Slots]]:
        """Return the matches that slots of one rank make, leaving out the first if one is odd."""
        if self.anywhere:
            twos = range(len(slots) % 2, len(slots), 2)
            return [("pair", tuple(sorted(slots[at : at + 2]))) for at in twos]
        return [(label, each) for label, each in self.patterns.items() if set(each) <= set(slots)]

    def _in_set(self, mask: int, cancelled: int) -> int:
        """Return which of a rank's slots count towards its set."""
        if self._rules.sets_in == "squares":
            return _mask(at for each in self.squares if not _mask(each) & ~mask for at in each)
        return cancelled if self._rules.sets_in == "matches" else mask

    def _kept(self, rank: str, value: int) -> int:
        return value if value < 0 and self.keeps(rank) else 0

    def _natural_column(self, cards: Sequence[tuple[str, int]]) -> ColumnScore:
        ranks, values = zip(*cards, strict=True)
        if not self.patterns or len(set(ranks)) > 1:
            return ColumnScore(sum(values), ranks, False)
        kept = sum(self._kept(*card) for card in cards)
        return ColumnScore(kept + self.pair_values.get(ranks[0], 0), ranks, True)

    def _values_as(self, rank: str, kinds: Kinds) -> list[int]:
        """Return each slot's value, with the wild cards standing for this rank."""
        return [self.values.get(kind or "", self.stand_ins[rank]) for kind in kinds]

    def _rank_points(self, rank: str, mask: int, values: Sequence[int]) -> int:
        cancelled, groups, bonus = self.shape(mask)
        points = bonus + groups * self.pair_values.get(rank, 0)
        slots = _slots(mask)
        if self.anywhere and cancelled != mask:
            cancelled = mask ^ 1 << min(slots, key=values.__getitem__)
        for at in slots:
            points += self._kept(rank, values[at]) if cancelled >> at & 1 else values[at]
        return points

    def _find_lowest(self, kinds: Kinds) -> tuple[int, Mapping[str, int]]:
        """Return a grid's score and each rank's slots, with the wild cards shared out at best."""
        masks: dict[str, int] = {}
        shares = [0]  # every subset of the wild slots
        for at, kind in enumerate(kinds):
            if kind and kind in self.values:
                masks[self.rank_of[kind]] = masks.get(self.rank_of[kind], 0) | 1 << at
            elif kind:
                shares += [share | 1 << at for share in shares]
        ranks = list(self.stand_ins if len(shares) > 1 else masks)
        costs = []
        for rank in ranks:
            own, values = masks.get(rank, 0), self._values_as(rank, kinds)
            costs.append([self._rank_points(rank, own | share, values) for share in shares])
        if len(shares) == 1:
            return sum(cost for (cost,) in costs), masks
        points, chosen = _cheapest_split(costs)
        split = zip(ranks, chosen, strict=True)
        return points, {rank: m for rank, at in split if (m := masks.get(rank, 0) | shares[at])}

    def _add_up_known(self, column: tuple[str | None, ...]) -> int:
        known = tuple(filter(None, column))
        return self.column(known).points if known == column else sum(map(self.face_value, known))

    def _column_parts(self, kinds: Kinds) -> list[ScorePart]:
        parts = []
        for label, slots in self._columns.items():
            known = tuple([kind for at in slots if (kind := kinds[at])])
            if len(known) < len(slots):
                parts.append(ScorePart(label, slots, sum(map(self.face_value, known))))
            else:
                points, ranks, paired = self.column(known)
                parts.append(ScorePart(label, slots, points, paired and not points, ranks, paired))
        return parts

    def _any_parts(self, kinds: Kinds) -> list[ScorePart]:
        ranks: dict[int, str] = {}
        counts = [0] * self._size
        found = []
        for rank, mask in self._lowest(tuple(kinds))[1].items():
            values, plural = self._values_as(rank, kinds), f"{RANK_NAMES.get(rank, rank)}s"
            groups = self._matches(sorted(_slots(mask), key=values.__getitem__))
            cancelled = _mask(at for _, slots in groups for at in slots)
            for at in _slots(mask):
                ranks[at] = rank
                counts[at] = self._kept(rank, values[at]) if cancelled >> at & 1 else values[at]
            points = self.pair_values.get(rank, 0)
            for label, slots in groups:
                name = f"{label} of {plural}" if self.anywhere else label
                is_nil = not points and not any(counts[at] for at in slots)
                found.append(ScorePart(name, slots, points, is_nil, (rank,) * len(slots), True))
            if bonus := self.shape(mask).bonus:
                slots = _slots(self._in_set(mask, cancelled))
                name = f"set of {NUMBER_WORDS[len(slots) - 2]} {plural}"
                found.append(ScorePart(name, slots, bonus, False, (rank,) * len(slots), True))
        matched = {part.label: part for part in found}
        columns = []
        for label, slots in self._columns.items():
            stood = tuple(ranks[at] for at in slots) if ranks.keys() >= set(slots) else ()
            part = matched.get(label, ScorePart(label, slots, 0, False, stood))
            columns.append(part._replace(points=part.points + sum(counts[at] for at in slots)))
        return columns + [part for part in found if part.label not in self._columns]

    def _extra_parts(self, kinds: Kinds) -> list[ScorePart]:
        extra = self._rules.extra
        if extra is None or sum(map(bool, kinds)) < self._size:
            return []
        ranks = [self.rank_of[kind] for kind in kinds if kind]
        points = _extra_points(extra, ranks, self._rules.columns)
        return [ScorePart(extra_name(extra), (), points)]


def _mask(slots: Iterable[int]) -> int:
    return sum(1 << at for at in set(slots))


@cache
def _slots(mask: int) -> Slots:
    return tuple(at for at in range(mask.bit_length()) if mask >> at & 1)


@cache
def _places(rows: int, columns: int) -> Mapping[str, Mapping[str, Slots]]:
    """Return, for each word of `matches`, the slots that it means by label."""
    size = rows * columns

    def spans(word: str, shapes: Iterable[Slots]) -> dict[str, Slots]:
        names = [f"{COLUMN_LETTERS[at % columns]}{at // columns + 1}" for at in range(size)]
        return {f"{word} {names[slots[0]]}–{names[slots[-1]]}": slots for slots in shapes}

    corners = [at for at in range(size - columns) if (at + 1) % columns]
    return {
        "columns": {
            f"column {COLUMN_LETTERS[at]}": tuple(range(at, size, columns)) for at in range(columns)
        },
        "rows": {
            f"row {at + 1}": tuple(range(at * columns, (at + 1) * columns)) for at in range(rows)
        },
        "diagonals": spans("diagonal", [(0, 4, 8), (2, 4, 6)] if size == 9 else []),
        "squares": spans("square", [(n, n + 1, n + columns, n + columns + 1) for n in corners]),
    }


@cache
def _mirrors(rows: int, size: int, families: tuple[tuple[Slots, ...], ...]) -> list[Slots]:
    """Return the reorderings of rows and columns that map each family of slot sets to itself."""
    columns = size // rows
    orders = list(product(permutations(range(rows)), permutations(range(columns))))
    ways = [tuple(r * columns + c for r in down for c in across) for down, across in orders]
    if rows == columns:
        ways += [tuple(r * columns + c for c in across for r in down) for down, across in orders]
    return [
        way
        for way in ways
        if all(
            {_mask(way[at] for at in slots) for slots in family} == set(map(_mask, family))
            for family in families
        )
    ]


def _cheapest_split(costs: Sequence[Sequence[int]]) -> tuple[int, list[int]]:
    """Share out some items so that the sum of `costs[taker][its subset]` is least.

    It takes 3ⁿ steps a taker, where trying each rank for each wild card would take 13ⁿ.

    >>> _cheapest_split([[0, 5, 1, 9], [0, 2, 7, 8]])
    (3, [2, 1])
    """
    rest = len(costs[0]) - 1
    pickers = [itemgetter(*_subsets(mask)) for mask in range(1, rest + 1)]
    best = [costs[0]]  # by number of takers so far, and subset shared among them
    for cost in costs[1:]:
        # A mask's subsets in reverse order are their complements.
        sums = (min(map(add, pick(best[-1]), reversed(pick(cost)))) for pick in pickers)
        best.append([best[-1][0] + cost[0], *sums])
    points, chosen = best.pop()[rest], []
    for cost, earlier in zip(costs[:0:-1], reversed(best), strict=True):
        _, share = min((cost[share] + earlier[rest ^ share], share) for share in _subsets(rest))
        chosen.append(share)
        rest ^= share
    return points, [rest, *reversed(chosen)]


@cache
def _subsets(mask: int) -> tuple[int, ...]:
    subsets = [0]
    for at in _slots(mask):
        subsets += [subset | 1 << at for subset in subsets]
    return tuple(subsets)


def _extra_points(extra: Extra, ranks: Sequence[str], columns: int) -> int:
    """Return what `extra` adds to a grid of ranks in reading order."""
    rows = tuple(tuple(ranks[at : at + columns]) for at in range(0, len(ranks), columns))
    try:
        answer = extra(rows)
    except Exception as error:
        raise _extra_raised(extra, rows, error) from error
    return _checked_extra(extra, rows, answer)


def _extra_points_by_code(
    extra: Extra, codes: npt.NDArray[np.integer], ranks: tuple[str, ...], columns: int
) -> npt.NDArray[np.int16]:
    """Return what `extra` adds to each grid of `codes[..., slot]`, which index `ranks`."""
    import numpy as np

    flat = codes.reshape(-1, codes.shape[-1])
    points = np.zeros(len(flat), np.int16)
    for start in range(0, len(flat), _EXTRA_BATCH):
        grids = partial(_as_rows, flat[start : start + _EXTRA_BATCH], ranks, columns)
        answers: list[int] = []
        try:
            answers.extend(map(extra, grids()))
        except Exception as error:
            raise _extra_raised(extra, list(grids())[len(answers)], error) from error
        if len(answers) < min(_EXTRA_BATCH, len(flat) - start):  # It raised StopIteration.
            raise _extra_raised(extra, list(grids())[len(answers)], StopIteration())
        if set(map(type, answers)) != {int} or max(map(abs, set(answers))) > MAX_EXTRA:
            answers = list(map(partial(_checked_extra, extra), grids(), answers))
        points[start : start + _EXTRA_BATCH] = answers
    return points.reshape(codes.shape[:-1])


def _as_rows(
    codes: npt.NDArray[np.integer], ranks: tuple[str, ...], columns: int
) -> Iterable[Rows]:
    """Decode grids without a Python loop, which would take longer than most `extra`s do."""
    import numpy as np

    by_row = codes.reshape(len(codes), -1, columns).transpose(1, 0, 2)
    if columns <= _MOST_TABLED:
        numbers = by_row @ len(ranks) ** np.arange(columns)[::-1]
        return zip(*_all_rows(ranks, columns)[numbers].tolist(), strict=True)
    cards = np.array(ranks, object)[by_row.transpose(0, 2, 1)].tolist()
    return zip(*(zip(*row, strict=True) for row in cards), strict=True)


@lru_cache(maxsize=4)
def _all_rows(ranks: tuple[str, ...], columns: int) -> npt.NDArray[np.object_]:
    import numpy as np

    return np.fromiter(product(ranks, repeat=columns), object)


def _checked_extra(extra: Extra, rows: Rows, answer: object) -> int:
    points = as_int(answer)
    if points is None or abs(points) > MAX_EXTRA:
        wanted = f"It must return a whole number from {-MAX_EXTRA} to {MAX_EXTRA}."
        raise RulesError(
            f"{_extra_on_grid(extra, rows)} returned {quoted(answer)}. {wanted}", "extra"
        )
    return points


def _extra_raised(extra: Extra, rows: Rows, error: Exception) -> RulesError:
    return RulesError(
        f"{_extra_on_grid(extra, rows)} raised {type(error).__name__}: {error}", "extra"
    )


def _extra_on_grid(extra: Extra, rows: Rows) -> str:
    grid = " / ".join(map(" ".join, rows))
    return f"On the grid {grid}, the scoring function {extra_name(extra)}"
