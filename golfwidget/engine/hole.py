"""One hole: how it is dealt, where every card really is, and how each move changes that."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from operator import attrgetter
from random import Random
from typing import NamedTuple, Self

from golfwidget.engine.cards import (
    GONE_SLOT,
    SECRET_SLOT,
    UNSEEN_SLOT,
    Card,
    Grid,
    Seen,
    Slot,
    cards_in,
    take_cards,
)
from golfwidget.engine.errors import PositionError
from golfwidget.engine.moves import GOLF, Event, Move, MoveLike, read_option, write_option
from golfwidget.engine.players import Player, PlayerLike, read_player
from golfwidget.engine.position import Position, trusted_position
from golfwidget.engine.position_fields import Recycled, Stage
from golfwidget.engine.rules import Rules

_HIDDEN_FROM_OWNER = {Seen.BY_NOBODY: UNSEEN_SLOT}
_HIDDEN_FROM_OTHERS = {Seen.BY_NOBODY: UNSEEN_SLOT, Seen.BY_OWNER: SECRET_SLOT}
_FACE_UP, _BY_ALL = Seen.FACE_UP, Seen.BY_ALL  # Looking a member up is slow.
_ALL_UP, _SEEN = frozenset([_FACE_UP]), attrgetter("seen")

Shuffler = Callable[[int, list[Card]], list[Card]]
"""Given the number of earlier reshuffles and the old pile, returns the new stock."""


class Deal(NamedTuple):
    """Where every card lies as a hole starts: grids by seat, and piles from bottom to top.

    Every slot holds its real card. `start` is the position that the hole is played on from,
    if it does not begin with a fresh deal. `first` is the seat that opens, where notes of real
    cards did not follow the usual order.
    """

    grids: tuple[Grid, ...]
    pile: tuple[Card, ...]
    stock: tuple[Card, ...]
    start: Position | None = None
    first: int | None = None

    def check(self, rules: Rules) -> None:
        """Refuse a deal that these rules could not have produced."""
        if [len(grid) for grid in self.grids] != [len(rules.slots)] * rules.players:
            raise PositionError(f"A deal needs {rules.players} grids of {len(rules.slots)} cards.")
        cards = [card for grid in self.grids for card in cards_in(grid)]
        cards += [*self.pile, *self.stock]
        if self.start and self.start.hand:
            cards.append(self.start.hand)
        rules.check_cards(cards)
        if len(cards) != len(rules.deck) or any(s.card is None for g in self.grids for s in g):
            raise PositionError(f"A deal needs all {len(rules.deck)} cards, each in its place.")
        if self.start is None:
            self._check_fresh(rules)
        else:
            self._check_against(self.start)

    def _check_fresh(self, rules: Rules) -> None:
        showing = rules.opening_cards if rules.opening == "dealt" else 0
        expected = Counter({Seen.FACE_UP: showing, Seen.BY_NOBODY: len(rules.slots) - showing})
        if any(Counter(slot.seen for slot in grid) != expected for grid in self.grids):
            raise PositionError(f"Each grid is dealt with {showing} cards up and the rest unseen.")
        if any(GONE_SLOT in grid for grid in self.grids):
            raise PositionError("No column can have left a grid that has just been dealt.")
        places = {at for grid in self.grids for at, slot in enumerate(grid) if slot.face_up}
        if not places <= set(rules.opening_places):
            raise PositionError("The cards that are dealt face up must be those of opening_slots.")
        if len(self.pile) != 1:
            raise PositionError("A deal starts the discard pile with exactly one card.")

    def _check_against(self, start: Position) -> None:
        grids = self.grids[start.seat :] + self.grids[: start.seat]
        slots_agree = all(
            real.seen is known.seen and known.card in (None, real.card)
            for real_grid, known_grid in zip(grids, start.grids, strict=True)
            for real, known in zip(real_grid, known_grid, strict=True)
        )
        if not slots_agree or self.pile != start.pile:
            raise PositionError("The cards dealt differ from the position that they start from.")


def fresh_deal(rules: Rules, random: Random) -> Deal:
    """Shuffle and deal."""
    deck = list(rules.deck)
    random.shuffle(deck)
    slots = range(len(rules.slots))
    grids = []
    for _ in range(rules.players):
        showing = random.sample(
            rules.opening_places, rules.opening_cards * (rules.opening == "dealt")
        )
        seen = (Seen.FACE_UP if slot in showing else Seen.BY_NOBODY for slot in slots)
        grids.append(tuple(Slot(deck.pop(), state) for state in seen))
    pile = (deck.pop(),)
    return Deal(tuple(grids), pile, tuple(deck))


def deal_from(position: Position, random: Random) -> Deal:
    """Fill in, at random, every card that a position's viewer does not know."""
    if position.hole_over or (position.stage == "drawn" and position.hand is None):
        raise PositionError(
            "Play cannot go on from this position: the hole is over, or another player is "
            "holding a card. Use the view of the player to move."
        )
    deck = list(position.rules.deck)
    random.shuffle(deck)
    take_cards(deck, position.known_cards())
    recycled = list(take_cards(deck, position.recycled.cards if position.recycled else ()).values())
    # `take_cards` takes the first of several equal cards, which biases the order of the rest.
    random.shuffle(deck)
    random.shuffle(recycled)
    filled_since = position.recycled.slots if position.recycled else ()
    older = [place for place in unknown_places(position) if place not in filled_since]
    stock = recycled + deck
    dealt = {place: stock.pop() for place in older}
    random.shuffle(stock)
    dealt |= {place: stock.pop() for place in filled_since}
    grids = tuple(
        tuple(Slot(card or dealt[index, at], seen) for at, (card, seen) in enumerate(grid))
        for index, grid in enumerate(position.grids)
    )
    by_seat = grids[len(grids) - position.seat :] + grids[: len(grids) - position.seat]
    return Deal(by_seat, position.pile, tuple(stock), position)


def unknown_places(position: Position) -> list[tuple[int, int]]:
    """List the (grid, slot) of each card to deal, ending with those filled since a reshuffle."""
    filled_since = position.recycled.slots if position.recycled else ()
    places = [
        (index, at)
        for index, grid in enumerate(position.grids)
        for at, slot in enumerate(grid)
        if slot.card is None and (index, at) not in filled_since
    ]
    return [*places, *filled_since]


def unnoted_mark(*where: int | str) -> str:
    """Mark a card that its owner saw but notes never show, by seat and slot, or by its draw."""
    return ":".join(map(str, ("unnoted", *where)))


def unshown_mark(seat: int, slot: str) -> str:
    """Mark a card that was turned up at the end of a hole, but that its notes never show."""
    return f"unshown:{seat}:{slot}"


def has_unshown(marks: Iterable[str]) -> bool:
    """Whether a hole with these marks ends with a card that its notes never show."""
    return any(mark.startswith("unshown:") for mark in marks)


class Play(NamedTuple):
    """A move or option, and the seat that played it."""

    seat: int
    option: str


class HoleRecord(NamedTuple):
    """All that is needed to replay a hole without a random generator."""

    deal: Deal
    plays: tuple[Play, ...] = ()
    reshuffles: tuple[tuple[Card, ...], ...] = ()
    marks: frozenset[str] = frozenset()

    @classmethod
    def of(cls, hole: "Hole") -> Self:
        """Record a hole as it stands."""
        return cls(hole.deal, tuple(hole.plays), tuple(hole.reshuffles), frozenset(hole.marks))

    def undone(self) -> "HoleRecord":
        """Take back the last play. What is played from there on is no longer from any notes."""
        *plays, _ = self.plays
        stale = unnoted_mark(len(plays))
        marks = (mark for mark in self.marks if mark != stale and not has_unshown([mark]))
        return self._replace(plays=tuple(plays), marks=frozenset(marks)).playable()

    def playable(self) -> "HoleRecord":
        """Take back a last draw whose card the notes never show, since no move can rest on it."""
        return (
            self.undone()
            if self.plays and unnoted_mark(len(self.plays) - 1) in self.marks
            else self
        )


class Hole:
    """The whole truth about a hole. Players are only ever shown `view(seat)`.

    `earlier` has the scores of the match's earlier holes, each by seat.
    """

    def __init__(
        self,
        rules: Rules,
        players: Sequence[PlayerLike],
        deal: Deal,
        first: int,
        shuffler: Shuffler,
        earlier: Sequence[Sequence[int]] = (),
    ) -> None:
        self.rules, self.deal, self.first = rules, deal, first
        self.totals = tuple(sum(hole[seat] for hole in earlier) for seat in range(rules.players))
        self.holes_left = rules.holes - 1 - len(earlier)
        self.grids = [list(grid) for grid in deal.grids]
        self.pile = list(deal.pile)
        self.stock = list(deal.stock)
        self.hand: Card | None = None
        self.stage: Stage = "turn"
        self.turn = first
        self.round = 1
        self.turns_played = 0
        self.picks_due = 0
        self.ended_by: int | None = None
        self.plays: list[Play] = []
        self.reshuffles: list[tuple[Card, ...]] = []
        self.marks: set[str] = set()
        self._final_scores: tuple[int, ...] = ()
        self._shuffler = shuffler
        self._filled_since_reshuffle: set[tuple[int, int]] | None = None
        # A typed position may list recycled cards that have since left the stock. Views then
        # repeat its list, because the true one would give hidden cards away.
        self._typed_recycled: list[Card] | None = None
        self.reseat(list(map(read_player, players)))
        self._histories: list[list[Event]] = [[] for _ in range(rules.players)]  # by viewer
        if deal.start:
            self._resume(deal.start)
        else:
            self._open_from(first)

    @property
    def over(self) -> bool:
        """Whether play has stopped."""
        return self.stage == "over"

    @property
    def events(self) -> list[Event]:
        """The public moves. Here an event's grid is a seat."""
        return self._histories[0]

    @property
    def scores(self) -> tuple[int, ...]:
        """Each seat's score under the finisher's rules, were all cards turned up now."""
        if self._final_scores:
            return self._final_scores
        scoring, kind_of = self.rules.scoring, self.rules.kind_of
        grids = ([kind_of[card] for card, _ in grid if card] for grid in self.grids)
        scores = scoring.final(list(map(scoring.finished, grids)), self.ended_by)
        self._final_scores = scores if self.over else ()
        return scores

    @property
    def is_made_up(self) -> bool:
        """Whether the scores rest on cards that were dealt at random because notes lack them."""
        return self.over and has_unshown(self.marks)

    def lacks_cards_of(self, seat: int) -> bool:
        """Whether the real player knew a card that the hole's notes never show."""
        holds_one = self.turn == seat and unnoted_mark(len(self.plays) - 1) in self.marks
        return holds_one or bool(self._unnoted_slots(seat))

    def reseat(self, players: Sequence[Player]) -> None:
        """Change the players that the views name."""
        self.seats = tuple(player.label for player in players)
        self.bots = tuple(player.built_in for player in players)
        self._views: dict[int, Position] = {}

    def view(self, seat: int) -> Position:
        """Return what `seat` knows."""
        view = self._views.get(seat)
        if view is None:
            view = self._views[seat] = self._build_view(seat, self._grids_seen_by(seat))
        return view

    def play(self, option: MoveLike, seat: int) -> None:
        """Make a move or play an option; an illegal one changes nothing."""
        self._play_checked(self.view(seat).check(option), seat)

    def play_out(self, players: Sequence[Player]) -> None:
        """Have a bot for each seat play the hole to its end."""
        while self.stage != "over":
            seat = self.turn
            self._play_checked(players[seat].checked_moves(self.view(seat)), seat)

    def _play_checked(self, moves: tuple[Move, ...], seat: int) -> None:
        """Make the moves that `view(seat).check` has just returned."""
        self.plays.append(_play(seat, moves))
        known, self._views = self._views.get(seat), {}
        for move in moves:
            self._apply(move, seat)
        if known and self.hand and moves[0] != GOLF:  # Picking a card up changes no grid.
            self._views[seat] = self._build_view(seat, known.grids)

    def _apply(self, move: Move, seat: int) -> None:
        match move.action:
            case "draw":
                self._record(seat, move)
                self.hand, self.stage = self.stock.pop(), "drawn"
            case "take":
                self.hand, self.stage = self.pile.pop(), "taken"
                self._record(seat, move, self.hand)
            case "place":
                self._place(move, seat)
            case "dump":
                self._dump(move, seat)
            case "flip" | "peek":
                self._look(move, seat)
            case "knock" | "pass":
                self._record(seat, move)
                self._end_turn()
            case "golf":
                self._record(seat, move)
                self.ended_by = seat
                self._end_turn()

    def _place(self, move: Move, seat: int) -> None:
        grid, at = self.grids[seat], self.rules.slots.index(move.slot)
        replaced, grid[at] = grid[at], Slot(self.hand, self._how_placed())
        self._record(seat, move, replaced.card, replaced.face_up)
        if self._filled_since_reshuffle is not None:
            self._filled_since_reshuffle.add((seat, at))
        self._discard(replaced.card)
        self._end_turn()

    def _dump(self, move: Move, seat: int) -> None:
        self._record(seat, move, self.hand)
        self._discard(self.hand)
        if self.rules.flip != "never" and self.rules.flip_follows_dump(tuple(self.grids[seat])):
            self.stage = "flip"
        else:
            self._end_turn()

    def _look(self, move: Move, seat: int) -> None:
        grid, at = self.grids[seat], self.rules.slots.index(move.slot)
        flips = move.action == "flip"
        grid[at] = Slot(grid[at].card, Seen.FACE_UP if flips else Seen.BY_OWNER)
        self._record(seat, move, grid[at].card if flips else None)
        if self.stage == "opening":
            self._end_pick()
        else:
            self._end_turn()

    def _record(
        self, seat: int, move: Move, card: Card | None = None, showing: bool = True
    ) -> None:
        histories = self._histories
        for viewer, event in enumerate(_as_seen(len(histories), seat, move, card, showing)):
            histories[viewer].append(event)

    def _how_placed(self) -> Seen:
        if self.rules.face_up:
            return _FACE_UP
        return _BY_ALL if self.stage == "taken" else Seen.BY_OWNER

    def _discard(self, card: Card | None) -> None:
        assert card is not None, "a hole knows all of its cards"
        self.pile.append(card)
        self.hand = None

    def _next_seat(self) -> int:
        return (self.turn + 1) % self.rules.players

    def _open_from(self, seat: int) -> None:
        """Give the opening picks to the next seat that still owes some, or start the play."""
        rules = self.rules
        while rules.opening != "dealt":
            picked = sum(slot.seen is not Seen.BY_NOBODY for slot in self.grids[seat])
            if picked < rules.opening_cards:
                self.turn, self.stage = seat, "opening"
                self.picks_due = rules.opening_cards - picked
                return
            seat = (seat + 1) % rules.players
            if seat == self.first:
                break
        self._start_turn(self.first)

    def _end_pick(self) -> None:
        self.picks_due -= 1
        if self.picks_due == 0 and self._next_seat() == self.first:
            self._start_turn(self.first)
        elif self.picks_due == 0:
            self._open_from(self._next_seat())

    def _start_turn(self, seat: int) -> None:
        self.turn, self.stage = seat, "turn"
        if not self.stock:
            self.stock = self._shuffler(len(self.reshuffles), self.pile[:-1])
            self.pile = self.pile[-1:]
            self.reshuffles.append(tuple(self.stock))
            self._filled_since_reshuffle, self._typed_recycled = set(), None

    def _end_turn(self) -> None:
        rules, following = self.rules, self._next_seat()
        self.turns_played += 1
        for at in self._leaving() if rules.clear else ():
            self._discard(self.grids[self.turn][at].card)
            self.grids[self.turn][at] = GONE_SLOT
        if rules.ending == "all_up" and self.ended_by is None and self._is_all_up():
            self.ended_by = self.turn
        ended = self.ended_by is not None and (not rules.last_turn or following == self.ended_by)
        if ended or (following == self.first and self.round == rules.round_limit):
            self.stage = "over"
        else:
            self.round += following == self.first
            self._start_turn(following)

    def _leaving(self) -> list[int]:
        return self.rules.leaving(self.grids[self.turn])

    def _is_all_up(self) -> bool:
        return _ALL_UP.issuperset(map(_SEEN, self.grids[self.turn]))

    def _resume(self, start: Position) -> None:
        """Take up the hole at a typed position, whose grids count from its viewer."""

        def seat(grid: int) -> int:
            return (start.seat + grid) % self.rules.players

        self.hand, self.stage, self.picks_due = start.hand, start.stage, start.picks_due
        self.turn, self.round = seat(start.turn), start.round
        self.ended_by = None if start.ended_by is None else seat(start.ended_by)
        self._histories = [
            [event._replace(grid=seat(event.grid - viewer)) for event in start.history]
            for viewer in range(self.rules.players)
        ]
        self.totals = start.totals[-start.seat :] + start.totals[: -start.seat]
        self.holes_left = start.holes_left
        if start.recycled:
            cards, slots = start.recycled
            self._filled_since_reshuffle = {(seat(grid), at) for grid, at in slots}
            if len(cards) != len(self.stock) + len(slots):
                self._typed_recycled = list(cards)

    def _build_view(self, seat: int, grids: tuple[Grid, ...]) -> Position:
        players, stage, totals = self.rules.players, self.stage, self.totals
        sees_hand = stage == "taken" or (stage == "drawn" and self.turn == seat)
        return trusted_position(
            {
                "rules": self.rules,
                "grids": grids,
                "pile": tuple(self.pile),
                "stage": stage,
                "hand": self.hand if sees_hand else None,
                "picks_due": self.picks_due,
                "round": self.round,
                "first": (self.first - seat) % players,
                "turn": (self.turn - seat) % players,
                "ended_by": None if self.ended_by is None else (self.ended_by - seat) % players,
                "recycled": self._recycled(seat),
                "history": tuple(self._histories[seat]),
                "seat": seat,
                "seats": self.seats,
                "bots": self.bots,
                "totals": totals[seat:] + totals[:seat] if seat else totals,
                "holes_left": self.holes_left,
            }
        )

    def _grids_seen_by(self, viewer: int) -> tuple[Grid, ...]:
        grids = self.grids[viewer:] + self.grids[:viewer]
        if self.stage == "over":
            seats = [*range(viewer, len(grids)), *range(viewer)]
            return tuple(map(self._turned_up, seats))
        if self.marks and (unnoted := self._unnoted_slots(viewer)):
            blank = SECRET_SLOT if self.stage == "opening" else UNSEEN_SLOT  # No second peek.
            grids[0] = [blank if at in unnoted else slot for at, slot in enumerate(grids[0])]
        seen, hidden = [], _HIDDEN_FROM_OWNER
        for grid in grids:
            seen.append(tuple(map(hidden.get, map(_SEEN, grid), grid)))
            hidden = _HIDDEN_FROM_OTHERS
        return tuple(seen)

    def _turned_up(self, seat: int) -> Grid:
        return tuple(
            UNSEEN_SLOT if unshown_mark(seat, name) in self.marks else Slot(card, _FACE_UP)
            for name, (card, _) in zip(self.rules.slots, self.grids[seat], strict=True)
        )

    def _unnoted_slots(self, seat: int) -> set[int]:
        """Return where a seat has cards that it saw but notes do not show. No view has them."""
        slots, grid = self.rules.slots, self.grids[seat]
        is_unnoted = {name: unnoted_mark(seat, name) in self.marks for name in slots}
        for number, (mover, option) in enumerate(self.plays):
            if mover == seat and (move := read_option(option)[-1]).action == "place":
                is_unnoted[str(move.slot)] = unnoted_mark(number - 1) in self.marks
        private = (at for at, slot in enumerate(grid) if slot.seen is Seen.BY_OWNER)
        return {at for at in private if is_unnoted[slots[at]]}

    def _recycled(self, viewer: int) -> Recycled | None:
        if self._filled_since_reshuffle is None or self.over:
            return None
        # As a set these are public knowledge: the old pile, less the cards seen since.
        cards = list(self.stock)
        if self.hand and self.stage == "drawn" and self.turn != viewer:
            cards.append(self.hand)
        slots, unnoted = [], self._unnoted_slots(viewer) if self.marks else ()
        for owner, at in self._filled_since_reshuffle:
            slot = self.grids[owner][at]
            if slot.card and slot.seen is Seen.BY_OWNER and owner != viewer:
                cards.append(slot.card)
                slots.append(((owner - viewer) % self.rules.players, at))
            elif slot.card and owner == viewer and at in unnoted:
                cards.append(slot.card)
        return Recycled.of(cards if self._typed_recycled is None else self._typed_recycled, slots)


# The same few plays and events come again and again, and are quicker to find than to build.
@lru_cache(maxsize=2**10)
def _play(seat: int, moves: tuple[Move, ...]) -> Play:
    return Play(seat, write_option(moves))


@lru_cache(maxsize=2**12)
def _as_seen(
    players: int, seat: int, move: Move, card: Card | None, showing: bool
) -> tuple[Event, ...]:
    """Return a seat's move as each seat records it, counting the grids from its own."""
    shown = card and Slot(card, _FACE_UP if showing else _BY_ALL)
    return tuple(Event((seat - viewer) % players, move, shown) for viewer in range(players))
