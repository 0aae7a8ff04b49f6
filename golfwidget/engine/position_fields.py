"""What a position holds, how a typed one is read, and what makes one impossible."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Final, Literal, NamedTuple

from golfwidget.engine.arguments import items, lowercased, quoted, switch, whole_number
from golfwidget.engine.cards import (
    ALL_RANKS,
    GONE,
    GONE_SLOT,
    SECRET_SLOT,
    Card,
    CardLike,
    CardsLike,
    Grid,
    Seen,
    read_card,
    read_pile,
    write_cards,
)
from golfwidget.engine.errors import NotationError, PositionError
from golfwidget.engine.moves import Event, read_history
from golfwidget.engine.players import Player, PlayerLike, read_player, read_seats
from golfwidget.engine.rule_fields import MAX_HOLES
from golfwidget.engine.rules import Rules, check_rules

Stage = Literal["opening", "turn", "drawn", "taken", "flip", "over"]

MAX_TOTAL: Final = 1_000_000


class Recycled(NamedTuple):
    """The cards shuffled back into the stock that the viewer has not seen since.

    They are in the stock, in another player's hand, or in one of `slots`: the (grid, slot)
    indices of the unknown cards that were placed since the reshuffle.
    """

    cards: tuple[Card, ...]
    slots: tuple[tuple[int, int], ...] = ()

    @classmethod
    def of(cls, cards: list[Card], slots: list[tuple[int, int]]) -> Recycled:
        """Sort the cards, so that their order says nothing about the stock's."""
        ordered = sorted(cards, key=lambda card: (ALL_RANKS.index(card.rank), card.suit or ""))
        return cls(tuple(ordered), tuple(sorted(set(slots))))

    def as_text(self, rules: Rules) -> list[object]:
        """Return the cards and slots as `Position` reads them."""
        slots = [f"{grid}:{rules.slots[slot]}" for grid, slot in self.slots]
        return [write_cards(self.cards), slots]


@dataclass(frozen=True, init=False, repr=False)
class PositionFields:
    """The data of a `Position`, which is all that its picture needs."""

    rules: Rules
    grids: tuple[Grid, ...]
    pile: tuple[Card, ...]
    stage: Stage
    hand: Card | None
    picks_due: int
    round: int
    first: int
    turn: int
    ended_by: int | None
    recycled: Recycled | None
    history: tuple[Event, ...]
    seat: int
    seats: tuple[str, ...] | None
    bots: tuple[str | None, ...] | None
    totals: tuple[int, ...]
    holes_left: int

    def __init__(
        self,
        rules: Rules,
        grids: Iterable[CardsLike],
        pile: CardsLike | None = "",
        *,
        drawn: CardLike | None = None,
        taken: CardLike | None = None,
        flip_due: bool | None = False,
        picks_due: int | None = 0,
        round: int = 1,  # noqa: A002 - the game's own word
        first: int = 0,
        turn: int = 0,
        ended_by: int | None = None,
        hole_over: bool | None = False,
        recycled: CardsLike | tuple[CardsLike, Sequence[str]] | None = None,
        history: str | Iterable[str | Event] | None = None,
        seat: int = 0,
        seats: Iterable[PlayerLike] | None = None,
        bots: Iterable[str | None] | None = None,
        totals: Iterable[int] | None = None,
        holes_left: int | None = None,
    ) -> None:
        check_rules(rules)
        turn, slots, discards = (
            _index("turn", turn, rules),
            _read_grids(grids, rules),
            read_pile(pile),
        )
        picks_due = whole_number("picks_due", picks_due or 0, 0, len(rules.slots), PositionError)
        stage = _read_stage(
            drawn=("drawn", drawn is not None),
            taken=("taken", taken is not None),
            flip_due=("flip", switch("flip_due", flip_due or False, PositionError)),
            picks_due=("opening", picks_due > 0),
            hole_over=("over", switch("hole_over", hole_over or False, PositionError)),
        )
        vars(self).update(
            rules=rules, grids=slots, pile=discards, hand=_read_hand(drawn, taken, turn)
        )
        rules.check_cards(self.known_cards())

        ended_by = _read_ended_by(ended_by, rules, slots, turn, stage)
        if ended_by is not None and (ended_by == turn or not rules.last_turn):
            if stage not in ("turn", "over"):
                raise PositionError(f"Grid {ended_by} has ended the hole, so no move is under way.")
            stage = "over"
        _check_stage(stage, rules, slots[turn], picks_due)
        # Only an opening, or the end of the hole, can show a match that has not left.
        if stage != "over" and rules.opening_cards < rules.rows and any(map(rules.leaving, slots)):
            raise PositionError(
                "A column of equal cards would have left. Write . in its slots, and its cards in "
                "the pile."
            )

        players = _read_players(seats, bots, rules)
        holes_left = rules.holes - 1 if holes_left is None else holes_left
        labels = None if players is None else tuple(player.label for player in players)
        vars(self).update(
            stage=stage,
            picks_due=picks_due,
            round=whole_number("round", round, 1, rules.round_limit, PositionError),
            first=_index("first", first, rules),
            turn=turn,
            ended_by=ended_by,
            recycled=_read_recycled(recycled, rules, slots),
            history=_read_history(history, rules),
            seat=_index("seat", seat, rules),
            seats=labels,
            bots=None if players is None else tuple(player.built_in for player in players),
            totals=_read_totals(totals, rules),
            holes_left=whole_number("holes_left", holes_left, 0, MAX_HOLES - 1, PositionError),
        )
        if self.stock_size < 0:
            raise PositionError(
                f"A pile of {len(discards)} cards leaves too few of the {len(rules.deck)} "
                "for the grids and the card in hand."
            )
        if self.stock_size == 0 and stage in ("turn", "opening"):  # A turn starts by reshuffling.
            vars(self).update(recycled=Recycled.of(list(discards[:-1]), []), pile=discards[-1:])

    @property
    def drawn(self) -> Card | None:
        """The card that the viewer has drawn and not yet played."""
        return self.hand if self.stage == "drawn" else None

    @property
    def taken(self) -> Card | None:
        """The discard that has been taken and not yet placed."""
        return self.hand if self.stage == "taken" else None

    @property
    def flip_due(self) -> bool:
        """Whether the flip after a dump must be made now, or under `flip="may"` passed up."""
        return self.stage == "flip"

    @property
    def hole_over(self) -> bool:
        """Whether play has stopped."""
        return self.stage == "over"

    @property
    def players(self) -> tuple[Player, ...] | None:
        """Who sits in each seat. A position holds no function, so a user's is only a label."""
        return tuple(map(Player, self.seats, self.bots)) if self.seats and self.bots else None

    @property
    def unseen(self) -> dict[str, int]:
        """How many cards of each of `rules.kinds` the viewer has not seen."""
        counts, kind_of = dict(self.rules.kind_counts), self.rules.kind_of
        for card in self.known_cards():
            counts[kind_of[card]] -= 1
        return counts

    @property
    def stock_size(self) -> int:
        """How many cards are left to draw."""
        rules, held = self.rules, self.stage in ("drawn", "taken")
        in_grids = sum(len(grid) - grid.count(GONE_SLOT) for grid in self.grids)
        return len(rules.deck) - in_grids - len(self.pile) - held

    def known_cards(self) -> Iterator[Card]:
        """Yield every card whose place the viewer knows."""
        in_grids = [card for grid in self.grids for card, _ in grid if card != GONE]
        return filter(None, (*in_grids, *self.pile, self.hand))


def _index(name: str, value: object, rules: Rules) -> int:
    return whole_number(name, value, 0, rules.players - 1, PositionError)


def _read_grids(value: object, rules: Rules) -> tuple[Grid, ...]:
    typed: list[Any] = items("grids (one for each player, yours first)", value, PositionError)
    if len(typed) != rules.players:
        raise PositionError(
            f"The rules are for {rules.players} players, but there are {len(typed)} grid(s). "
            "Give one for each player, yours first, or change players in the rules."
        )
    grids = []
    for index, text in enumerate(typed):
        try:
            grid = rules.read_grid(text)
        except NotationError as error:
            raise NotationError(f"In grid {index}: {error}") from None
        for name, slot in zip(rules.slots, grid, strict=True):
            if slot.seen is Seen.BY_OWNER and (slot.card is None) == (index == 0):
                raise PositionError(
                    f"{slot} cannot be in {name} of grid {index}: only its owner sees a card "
                    "in private. Write (7) in your own grid, * in another's, or [7] if all know."
                )
        grids.append(grid)
    return tuple(grids)


def _read_players(
    seats: Iterable[PlayerLike] | None, bots: Iterable[str | None] | None, rules: Rules
) -> tuple[Player, ...] | None:
    if bots is None:
        return None if seats is None else read_seats(seats, rules.players)
    labels: list[Any] = [] if seats is None else items("seats", seats)
    names: list[Any] = items("bots", bots, PositionError)
    if not len(labels) == len(names) == rules.players:
        raise PositionError("bots needs seats, and a built-in bot's name or None for each of them.")
    return tuple(
        Player(seat if isinstance(seat, str) else read_player(seat).label, name)
        for seat, name in zip(labels, names, strict=True)
    )


def _read_totals(value: object, rules: Rules) -> tuple[int, ...]:
    totals = [0] * rules.players if value is None else items("totals", value, PositionError)
    if len(totals) != rules.players:
        raise PositionError(
            f"totals has {len(totals)} number(s), but there are {rules.players} players. "
            "Give one for each grid, yours first."
        )
    return tuple(
        whole_number("Each of totals", total, -MAX_TOTAL, MAX_TOTAL, PositionError)
        for total in totals
    )


def _read_stage(**keywords: tuple[Stage, bool]) -> Stage:
    """Return the stage of the one keyword that holds, or the start of a turn."""
    claimed = {name: stage for name, (stage, holds) in keywords.items() if holds}
    if len(claimed) > 1:
        raise PositionError(f"{' and '.join(claimed)} cannot hold at once. Give one of them.")
    return next(iter(claimed.values()), "turn")


def _read_hand(drawn: CardLike | None, taken: CardLike | None, turn: int) -> Card | None:
    if drawn is not None and turn != 0:
        if lowercased(str(drawn)) != "*":
            raise PositionError("You cannot see the card that another player drew: use drawn='*'.")
        return None
    held = taken if drawn is None else drawn
    return None if held is None else read_card(held)


def _read_ended_by(
    value: object, rules: Rules, grids: tuple[Grid, ...], turn: int, stage: Stage
) -> int | None:
    in_turn_order = [(turn + step) % rules.players for step in range(1, rules.players + 1)]
    all_up = [grid for grid in in_turn_order if all(slot.face_up for slot in grids[grid])]
    if value is None:
        implied = rules.ending == "all_up" and stage != "over"
        return next((grid for grid in all_up if grid != turn), None) if implied else None
    ended_by = _index("ended_by", value, rules)
    if rules.ending == "rounds":
        raise PositionError("Under ending='rounds' nobody ends the hole: leave ended_by out.")
    if rules.ending == "all_up" and ended_by not in all_up:
        raise PositionError(f"ended_by is {ended_by}, but that grid still has a card face down.")
    return ended_by


def _check_stage(stage: Stage, rules: Rules, grid: Grid, picks_due: int) -> None:
    if stage != "over" and set(grid) == {GONE_SLOT}:
        raise PositionError("The grid to move has no cards left, so it has ended the hole.")
    if stage == "flip" and not rules.flip_follows_dump(grid):
        raise PositionError(
            "flip_due needs forced_flip=True and two or more face-down cards, "
            "or flip='may' or 'always' and one."
        )
    if stage == "opening":
        if rules.opening == "dealt":
            raise PositionError("picks_due needs opening='choose' or opening='peek' in the rules.")
        unseen = {at for at, slot in enumerate(grid) if slot.seen is Seen.BY_NOBODY}
        most = min(rules.opening_cards, len(unseen) - 1, len(unseen & set(rules.opening_places)))
        if picks_due > most:
            raise PositionError(f"picks_due is {picks_due}, but at most {max(most, 0)} can be due.")


def _read_recycled(value: object, rules: Rules, grids: tuple[Grid, ...]) -> Recycled | None:
    if value is None:
        return None
    cards, places = value, []
    if isinstance(value, tuple | list) and len(value) == 2 and type(value[1]) in (tuple, list):
        cards, places = value[0], list(value[1])
    pile = read_pile(cards)
    rules.check_cards(pile)
    return Recycled.of(list(pile), [_read_place(place, rules, grids) for place in places])


def _read_place(place: object, rules: Rules, grids: tuple[Grid, ...]) -> tuple[int, int]:
    parts = (
        re.split(r"[\s:]+", lowercased(place)) if isinstance(place, str) else items("A slot", place)
    )
    names = [name.lower() for name in rules.slots]
    if len(parts) == 2:
        grid = _index("The grid of a recycled slot", parts[0], rules)
        slot = names.index(name) if (name := lowercased(str(parts[1]))) in names else parts[1]
        if isinstance(slot, int) and slot in range(len(names)) and grids[grid][slot] == SECRET_SLOT:
            return grid, slot
    raise PositionError(
        f"In recycled, {quoted(place)} must name a grid and one of its * slots, such as '1:A2'."
    )


def _read_history(value: object, rules: Rules) -> tuple[Event, ...]:
    history = read_history(value)
    for event in history:
        if event.grid >= rules.players or event.move.slot not in (None, *rules.slots):
            raise PositionError(
                f"In history, {str(event)!r} names a grid or slot that is not there."
            )
        if event.card and event.card.card:
            rules.check_cards([event.card.card])
    return history
