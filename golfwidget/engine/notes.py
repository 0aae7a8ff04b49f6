"""Notes: holes as someone at the table would write them down. docs/notes.md has the notation.

A `Hole` must know every card before play, but notes name a card only when it shows, or never. So
the reader first plays the notes with numbered placeholders, and learns which card each one is. Then
it deals the rest at random, and flags those invented cards in the hole's `marks`: "unnoted" for one
that its owner saw in private, and "unshown" for one that the final grids leave out.
"""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, groupby
from operator import itemgetter
from random import Random
from typing import Any, Final, NamedTuple

from golfwidget.engine.arguments import (
    listed,
    lowercased,
    name_key,
    normalized,
    quoted,
    refuse_unknown,
)
from golfwidget.engine.cards import (
    GONE,
    JOKER,
    SECRET_SLOT,
    UNSEEN_SLOT,
    Card,
    Grid,
    Seen,
    Slot,
    is_cards,
    read_pile,
    take_cards,
    write_cards,
    write_grid,
)
from golfwidget.engine.errors import GolfError, NotationError
from golfwidget.engine.files import from_json
from golfwidget.engine.hole import Deal, Hole, HoleRecord, unnoted_mark, unshown_mark
from golfwidget.engine.moves import (
    DRAW,
    DUMP,
    GOLF,
    PASS,
    TAKE,
    Event,
    Move,
    NotedMove,
    read_turn,
    starts_with_move,
)
from golfwidget.engine.players import Player, distinct_names, read_player
from golfwidget.engine.position import Position
from golfwidget.engine.rule_fields import MAX_PLAYERS
from golfwidget.engine.rules import Rules, check_rules

MAX_LENGTH: Final = 1_000_000
MAX_LINE_LENGTH: Final = 1_000

_HOLE: Final = re.compile(r"hole ?([0-9]{1,9}) ?[:.]?")
_BETWEEN_TURNS: Final = re.compile(";(?=[^;:]*:)")  # Elsewhere a semicolon parts a grid's rows.
_HEADINGS: Final = ("pile", "start")
_START_KEYWORDS: Final = "round first turn ended_by flip_due picks_due totals holes_left".split()  # noqa: SIM905


class NotedLine(NamedTuple):
    """A line without its remark. `label` is what stands before the colon."""

    number: int
    label: str
    text: str

    @property
    def key(self) -> str:
        """The label, however it was typed."""
        return name_key(self.label)


class NotedHole(NamedTuple):
    """A hole's lines: its title, the grids and pile by their keys, and all that follow those."""

    title: NotedLine
    head: dict[str, NotedLine]
    body: list[NotedLine]

    @property
    def grids(self) -> list[NotedLine]:
        """The lines that give the players' first cards."""
        return [line for key, line in self.head.items() if key not in _HEADINGS]


@contextmanager
def refused_at(line: NotedLine, hint: str = "") -> Iterator[None]:
    """Make any refusal name the line."""
    try:
        yield
    except GolfError as error:
        text = ": ".join(filter(None, [line.label, line.text.partition("\n")[0]]))
        raise NotationError(f"Line {line.number}, {text[:60]!r}: {error}{hint}") from None


def split_holes(notes: str) -> list[NotedHole]:
    """Sort the lines of some notes into holes."""
    if not isinstance(notes, str):
        raise NotationError(
            f"Notes are text, not {quoted(notes)}. For a file, use its read_text()."
        )
    if len(notes) > MAX_LENGTH:
        raise NotationError(f"These notes are over {MAX_LENGTH:,} characters, which is the limit.")
    holes: list[NotedHole] = []
    for line in _lines(notes):
        title = None if line.label else _HOLE.fullmatch(lowercased(line.text))
        with refused_at(line):
            if title and int(title[1]) != len(holes) + 1:
                raise NotationError(f"The next hole is hole {len(holes) + 1}.")
            if not title and not line.label:
                raise NotationError(
                    "Start with a name and a colon, as in 'Ana: draw 4, dump' or 'pile: J'. "
                    "A remark starts with #."
                )
        if title or not holes:
            holes.append(NotedHole(line, {}, []))
        _, head, body = holes[-1]
        if body or line.key in head or starts_with_move(line.text):
            body.append(line)
        elif not title:
            head[line.key] = line
    if not holes:
        raise NotationError("The notes are empty. Start with a grid, as in 'Ana: K ? ? / ? 9 ?'.")
    return holes


def _lines(notes: str) -> Iterator[NotedLine]:
    """Yield each line that says something, together with any further rows of its grid."""
    last = None
    for number, whole in enumerate(notes.splitlines(), start=1):
        written = whole.partition("#")[0]
        if len(written) + len(last.text if last else "") > MAX_LINE_LENGTH:
            raise NotationError(
                f"Line {number} is over the limit of {MAX_LINE_LENGTH:,} characters."
            )
        for part in _BETWEEN_TURNS.split(normalized(written)):
            label, colon, text = map(str.strip, part.partition(":"))
            if colon and not _HOLE.fullmatch(lowercased(part)):
                line = NotedLine(number, label, text)
            elif not part.strip(" \t,;"):
                continue
            elif last and last.label and not starts_with_move(last.text) and is_cards(part):
                last = last._replace(text=f"{last.text}\n{part}")
                continue
            else:
                line = NotedLine(number, "", part.strip())
            yield from [last] if last else []
            last = line
    yield from [last] if last else []


def read_table(first: NotedHole, rules: Rules | None) -> tuple[Rules, list[Player]]:
    """Return the rules, and the players that the first hole's grids name."""
    players, count = [], len(first.grids)
    for line in first.grids[: MAX_PLAYERS + 1]:
        with refused_at(line):
            players.append(read_player(line.label))
    fits = 2 <= count <= MAX_PLAYERS
    is_assumed = rules is None
    rules = Rules(players=count if fits else 2) if rules is None else check_rules(rules)
    if is_assumed and first.grids:
        with refused_at(first.grids[0], " For any game but Card Golf, pass rules=."):
            rules.read_grid(first.grids[0].text)
    with refused_at(first.body[0] if first.body else first.title):
        if count != rules.players:
            raise NotationError(
                f"The rules are for {rules.players} players, but the notes start with {count} "
                "grid(s). Give each player's, as in 'Ana: K ? ? / ? 9 ?', or change players in "
                "the rules."
            )
    return rules, players


class Placeholders:
    """Cards that stand for others until the notes name them. Each shuffle has its own."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.noted: dict[Card | None, Card] = {GONE: GONE}
        self.shuffles: list[list[Card]] = []
        self._old_piles: list[list[Card]] = []  # what each shuffle after the deal was made of

    def shuffle(self, reshuffle: int, cards: Sequence[Card]) -> list[Card]:
        """Return new placeholders for reshuffle 0, 1, 2 and so on, or for the deck if it is -1."""
        self._old_piles += [list(cards)] if reshuffle >= 0 else []
        self.shuffles.append([Card(JOKER, f"{reshuffle} {at}") for at in range(len(cards))])
        return list(self.shuffles[-1])

    def learn(self, placeholder: Card | None, card: Card | None, what: str) -> None:
        """Take a note that a placeholder is this card, unless it cannot be."""
        if card is None:
            return
        if known := self.noted.get(placeholder):
            if not known.may_be(card):
                raise NotationError(f"{what} is {known}, not {card}.")
            return
        self.noted[placeholder] = card
        number = next(n for n, shuffle in enumerate(self.shuffles) if placeholder in shuffle)
        cards = [self.noted[each] for each in self.shuffles[number] if each in self.noted]
        self.rules.check_cards([card] if number else cards)
        if number:
            left = [self.noted[each] for each in self._old_piles[number - 1]]
            if len(take_cards(left, cards)) < len(cards):
                raise NotationError(
                    f"{what} cannot be {card}: it comes from the reshuffled pile, where that "
                    f"leaves {write_cards(left)}."
                )

    def real_cards(self, random: Random) -> dict[Card | None, Card]:
        """Return the card for each placeholder: as noted, or else one of the rest at random."""
        real: dict[Card | None, Card] = {GONE: GONE}
        for number, shuffle in enumerate(self.shuffles):
            old_pile = self._old_piles[number - 1] if number else []
            rest = [real[each] for each in old_pile] or list(self.rules.deck)
            named = [each for each in shuffle if each in self.noted]
            cards = [self.noted[each] for each in named]
            taken = take_cards(rest, cards)
            for at in sorted(set(range(len(cards))) - set(taken)):
                # An earlier shuffle chose another suit for a card that was noted without one.
                taken[at] = take_cards(rest, [Card(cards[at].rank)])[0]
            random.shuffle(rest)
            # The deal keeps its cards as they were written, so that no suit is made up.
            real |= {each: (taken if number else cards)[at] for at, each in enumerate(named)}
            real |= {each: rest.pop() for each in shuffle if each not in self.noted}
        return real


class PlaceholderHole(Hole):
    """A hole that is played with placeholders."""

    def __init__(self, names: Sequence[str], deal: Deal, first: int, cards: Placeholders) -> None:
        super().__init__(cards.rules, list(map(Player, names)), deal, first, cards.shuffle)
        self._noted = cards.noted

    def _leaving(self) -> list[int]:
        grid = self.grids[self.turn]
        return self.rules.leaving([Slot(self._noted.get(card), seen) for card, seen in grid])


class HoleReader:
    """Plays one hole's notes with placeholders. `dealt` is a hole with its rules and players."""

    def __init__(self, notes: NotedHole, dealt: Hole, is_first: bool) -> None:
        self.notes, self.rules, self.names = notes, dealt.rules, dealt.seats
        self.cards = Placeholders(self.rules)
        self._seats = {name_key(name): seat for seat, name in enumerate(self.names)}
        self._draws: dict[int, Card | None] = {}  # by the number of the play
        self._grids: dict[int, Grid] = {}
        for line in notes.grids:
            with refused_at(line):
                self._grids[self._seat(line)] = self._read_grid(line.text)
        with refused_at(notes.body[0] if notes.body else notes.title):
            if lacking := [
                name for name in (*self.names, "pile") if name_key(name) not in notes.head
            ]:
                raise NotationError(
                    f"Before the moves, the hole needs a line for {listed(lacking, 'and')}, "
                    "as in 'Ana: K ? ? / ? 9 ?' or 'pile: J'."
                )
        deal, first = self._deal(is_first), dealt.first
        if deal.start:
            first = deal.start.first
        elif notes.body and notes.body[0].key == notes.grids[0].key != name_key(self.names[first]):
            # Tables differ in who opens, so believe notes whose grids and moves agree on that.
            first = self._seat(notes.body[0])
            deal = deal._replace(first=first)
        self.hole = PlaceholderHole(self.names, deal, first, self.cards)

    def read(self, random: Random, is_last: bool) -> HoleRecord:
        """Play the notes, and return the hole with real cards."""
        if not self.hole.deal.start and self.rules.opening != "dealt":
            self._open()
        for line in self.notes.body:
            with refused_at(line):
                seat = self._seat(line)
                if is_cards(line.text):
                    self._turn_up(seat, line.text)
                    continue
                for noted in read_turn(line.text):
                    self._play(seat, noted)
        if not is_last:
            self._skip_flip()
        return self._record(self.cards.real_cards(random))

    def _seat(self, line: NotedLine) -> int:
        if line.key not in self._seats:
            raise NotationError(f"Expected a player here: {listed(self.names)}.")
        return self._seats[line.key]

    def _line_of(self, seat: int) -> NotedLine:
        return self.notes.head[name_key(self.names[seat])]

    def _read_grid(self, text: str) -> Grid:
        """Read a grid as it lay after the opening, or at the start that the notes give."""
        rules = self.rules
        grid = rules.read_grid(text)
        if "start" in self.notes.head:
            return grid
        opened = {at: slot for at, slot in enumerate(grid) if slot != UNSEEN_SLOT}
        least = rules.opening_cards if rules.opening == "dealt" else 0
        if (
            not least <= len(opened) <= rules.opening_cards
            or not opened.keys() <= set(rules.opening_places)
            or not (rules.opening == "peek" or all(slot.face_up for slot in opened.values()))
        ):
            raise NotationError(self._opening_rule())
        return grid

    def _opening_rule(self) -> str:
        rules = self.rules
        how = "peeked at, written (7) or *" if rules.opening == "peek" else "face up"
        where = f", in {listed(rules.opening_slots, 'and')}" if rules.opening_slots else ""
        return f"A grid opens with {rules.opening_cards} card(s) {how}{where}, and the rest ?."

    def _deal(self, is_first: bool) -> Deal:
        rules, head = self.rules, self.notes.head
        stock, grids = self.cards.shuffle(-1, rules.deck), []
        lies_as_noted = "start" in head or rules.opening == "dealt"
        for seat, noted in sorted(self._grids.items()):
            seen = [slot.seen if lies_as_noted else Seen.BY_NOBODY for slot in noted]
            cards = [GONE if slot.is_gone and "start" in head else stock.pop() for slot in noted]
            grids.append(tuple(map(Slot, cards, seen)))
            with refused_at(self._line_of(seat)):
                self._learn_grid(grids[-1], noted)
        with refused_at(head["pile"]):
            cards = list(read_pile(head["pile"].text))
            if "start" not in head and len(cards) != 1:
                raise NotationError("The pile starts with one card.")
            if len(cards) > len(stock):
                raise NotationError(f"The grids leave only {len(stock)} cards for the pile.")
            pile = tuple(stock.pop() for _ in cards)
            for placeholder, card in zip(pile, cards, strict=True):
                self.cards.learn(placeholder, card, "The card")
        if "start" in head and not is_first:
            with refused_at(head["start"]):
                raise NotationError("Only the first hole can start midway.")
        deal = Deal(tuple(grids), pile, tuple(stock))
        # Only the start's keywords matter yet, so check them with arbitrary cards.
        return deal._replace(start=self._real_deal(deal, self.cards.real_cards(Random(0))).start)

    def _real_deal(self, deal: Deal, real: dict[Card | None, Card]) -> Deal:
        grids = tuple(tuple(Slot(real[card], seen) for card, seen in grid) for grid in deal.grids)
        pile, stock = (tuple(real[card] for card in cards) for cards in (deal.pile, deal.stock))
        if (line := self.notes.head.get("start")) is None:
            return Deal(grids, pile, stock, first=deal.first)
        with refused_at(line):
            keywords = from_json(line.text.encode(errors="replace"), dict[str, Any])
            refuse_unknown("start", keywords, _START_KEYWORDS)
            seen_by_seat_0 = (
                [_hidden(slot, SECRET_SLOT if seat else None) for slot in grid]
                for seat, grid in enumerate(grids)
            )
            start = Position(self.rules, seen_by_seat_0, pile, **keywords)
            if start.recycled or start.hole_over:
                raise NotationError("Start where the hole is not over and the stock has cards.")
        return Deal(grids, pile, stock, start)

    def _learn_grid(self, grid: Sequence[Slot], noted: Grid) -> None:
        for name, slot, (card, _) in zip(self.rules.slots, grid, noted, strict=True):
            if card and slot.is_gone != (card == GONE):
                fact = "has left, so write ." if slot.is_gone else "has not left, so write its card"
                raise NotationError(f"The column of {name} {fact} there.")
            self.cards.learn(slot.card, card, f"The card in {name}")

    def _open(self) -> None:
        """Make the picks that the grids show. Notes do not have their order within a grid."""
        rules = self.rules
        for step in range(rules.players):
            seat = (self.hole.first + step) % rules.players
            for name, slot in zip(rules.slots, self._grids[seat], strict=True):
                if slot != UNSEEN_SLOT:
                    pick = Move("peek" if rules.opening == "peek" else "flip", name)
                    with refused_at(self._line_of(seat)):
                        self._play(seat, NotedMove(pick))

    def _skip_flip(self) -> None:
        """Nobody writes down that they did not flip a card."""
        if self.hole.stage == "flip" and self.rules.flip == "may":
            self.hole.play(PASS, self.hole.turn)

    def _whose_turn(self) -> str:
        hole, name = self.hole, self.names[self.hole.turn]
        if hole.stage == "opening" and not hole.deal.start:
            return f"{name}'s grid lacks {hole.picks_due} of its cards. {self._opening_rule()}"
        return f"It is {name}'s turn, to play {listed(map(repr, hole.view(hole.turn).options))}."

    def _turn_up(self, seat: int, text: str) -> None:
        self._skip_flip()
        if not self.hole.over:
            raise NotationError(
                f"A grid comes before the moves or after the last. {self._whose_turn()}"
            )
        self._learn_grid(self.hole.grids[seat], self.rules.read_grid(text))

    def _play(self, seat: int, noted: NotedMove) -> None:
        hole, rules, (move, held, under) = self.hole, self.rules, noted
        may_call_now = move == GOLF and rules.ending == "call" and not rules.last_turn
        if seat != hole.turn and not may_call_now:
            self._skip_flip()
        if hole.over:
            raise NotationError(
                "The hole is over. Only its last grids, or the next hole, can follow."
            )
        lacks_picks = hole.stage == "opening" and move.action not in ("flip", "peek")
        if lacks_picks or (seat != hole.turn and not may_call_now):
            raise NotationError(self._whose_turn())
        hole.view(seat).check(move)
        # We learn the cards first, since they decide whether a column leaves.
        in_hand = hole.stock[-1] if move == DRAW else hole.pile[-1] if move == TAKE else hole.hand
        if move == DRAW:
            self._draws[len(hole.plays)] = in_hand
        self.cards.learn(in_hand, held, "The discard" if move == TAKE else "The card")
        is_public = move == DUMP or (move.action == "place" and rules.face_up)
        if is_public and in_hand not in self.cards.noted:
            raise NotationError("Everyone saw the card that was drawn. Write it, as in 'draw 4'.")
        if move.slot:
            self._see(move, hole.grids[seat][rules.slots.index(move.slot)], under)
        hole.play(move, seat)

    def _see(self, move: Move, slot: Slot, noted: Slot) -> None:
        """Learn the card that a move replaced, flipped or peeked at."""
        self.cards.learn(slot.card, noted.card, f"The card in {move.slot}")
        # Without brackets, "place B1 4" may well mean that the 4 was placed.
        is_unclear = move.action == "place" and noted.face_up and not slot.face_up
        if is_unclear or (move.action != "peek" and slot.card not in self.cards.noted):
            raise NotationError(
                f"Write the card that lay face down in square brackets, as in '{move} [7]'."
            )

    def _record(self, real: dict[Card | None, Card]) -> HoleRecord:
        hole, noted, slots = self.hole, self.cards.noted, self.rules.slots
        marks = {unnoted_mark(play) for play, card in self._draws.items() if card not in noted}
        for seat, grid in enumerate(hole.grids):
            for name, slot, dealt in zip(slots, grid, hole.deal.grids[seat], strict=True):
                if slot.card not in noted and hole.over:
                    marks.add(unshown_mark(seat, name))
                if dealt.card not in noted and slot.seen is Seen.BY_OWNER:
                    marks.add(unnoted_mark(seat, name))
        reshuffles = tuple(tuple(real[card] for card in stock) for stock in hole.reshuffles)
        deal = self._real_deal(hole.deal, real)
        return HoleRecord(deal, tuple(hole.plays), reshuffles, frozenset(marks)).playable()


def _hidden(slot: Slot, private: Slot | None) -> Slot:
    """Hide an unseen card. Replace one that only its owner saw with `private`, if given."""
    return {Seen.BY_NOBODY: UNSEEN_SLOT, Seen.BY_OWNER: private}.get(slot.seen) or slot


def write_notes(holes: Sequence[Hole], seat: int | None) -> str:
    """Write what a seat saw of these holes, or what everyone did."""
    rules, names = holes[0].rules, _writable_names(holes[0].seats)
    lines = [] if rules == Rules(players=rules.players) else [f"# {rules!r}"]
    for number, hole in enumerate(holes, start=1):
        lines += ["", f"hole {number}"] if number > 1 else []
        lines += _write_hole(hole, names, seat)
    return "\n".join(lines)


def _writable_names(labels: Sequence[str]) -> Sequence[str]:
    """Return the players' names, as far as they would be read back as theirs."""
    kept = ("".join(c if c.isprintable() else " " for c in normalized(label)) for label in labels)
    names = distinct_names([normalized(re.sub("[:;#]", " ", name))[:100] for name in kept])
    keys = {name_key(name) for name in names} - {"", *_HEADINGS}
    are_clear = len(keys) == len(names) and not any(map(_HOLE.fullmatch, keys))
    return names if are_clear else [f"Player {at + 1}" for at in range(len(names))]


def _write_hole(hole: Hole, names: Sequence[str], viewer: int | None) -> Iterator[str]:
    rules, deal, start = hole.rules, hole.deal, hole.deal.start
    order = [(step + (0 if start else hole.first)) % rules.players for step in range(rules.players)]
    picks = 0 if start or rules.opening == "dealt" else rules.players * rules.opening_cards
    events, pile = hole.events[len(start.history) if start else picks :], deal.pile
    if start and start.hand:  # Notes start before the card was picked up.
        mover = (start.seat + start.turn) % rules.players
        events = [Event(mover, DRAW if start.drawn else TAKE), *events]
        pile = pile if start.drawn else (*pile, start.hand)

    seen = [[slot.seen for slot in grid] for grid in deal.grids]
    for seat, move, card in hole.events[:picks]:
        seen[seat][rules.slots.index(move.slot)] = Seen.FACE_UP if card else Seen.BY_OWNER
    for seat in order:
        grid = [_dealt_slot(hole, viewer, seat, at, state) for at, state in enumerate(seen[seat])]
        yield f"{names[seat]}: {write_grid(grid, rules.columns)}"
    yield f"pile: {write_cards(pile)}"
    if start:
        fields = (
            Hole(rules, list(map(Player, names)), deal, hole.first, lambda *_: []).view(0).as_dict()
        )
        yield f"start: {json.dumps({key: fields[key] for key in _START_KEYWORDS if key in fields})}"
    for seat, turn in groupby(_write_moves(hole, events, viewer), itemgetter(0)):
        yield f"{names[seat]}: {', '.join(text for _, text in turn)}"
    for seat in order if hole.over else ():
        yield f"{names[seat]}: {write_grid(hole.view(seat).grids[0], rules.columns)}"


def _write_moves(hole: Hole, events: list[Event], viewer: int | None) -> Iterator[tuple[int, str]]:
    """Yield each mover with the move, and any card that it showed to the viewer."""
    drawn, actions = _drawn_cards(hole), [None, *(event.move.action for event in events), None]
    for (seat, move, card), before, after in zip(events, actions, actions[2:], strict=False):
        text = f"take {move.slot}" if before == "take" and move.slot else str(move)
        if move == DRAW:
            held = next(drawn)
            is_public = after == "dump" or (after == "place" and hole.rules.face_up)
            text += f" {held}" if is_public else f" ({held})" if held and seat == viewer else " *"
        elif move.action == "peek":
            at = hole.rules.slots.index(move.slot)
            text += f" {_dealt_slot(hole, viewer, seat, at, Seen.BY_OWNER)}"
        elif move.slot and card and (move.action == "flip" or not card.face_up):
            text += f" [{card.card}]"
        if (text, after) not in (("take", "place"), ("draw *", None)):
            yield seat, text


def _drawn_cards(hole: Hole) -> Iterator[Card | None]:
    """Yield the card of each draw, or None if the hole is from notes that never show it."""
    if hole.deal.start and hole.deal.start.drawn:
        yield hole.deal.start.drawn
    stocks = chain.from_iterable(map(reversed, (hole.deal.stock, *hole.reshuffles)))
    draws = (number for number, play in enumerate(hole.plays) if play.option == "draw")
    for number, card in zip(draws, stocks, strict=False):
        yield None if unnoted_mark(number) in hole.marks else card


def _dealt_slot(hole: Hole, viewer: int | None, seat: int, at: int, seen: Seen) -> Slot:
    is_own = seat == viewer and unnoted_mark(seat, hole.rules.slots[at]) not in hole.marks
    return _hidden(Slot(hole.deal.grids[seat][at].card, seen), None if is_own else SECRET_SLOT)
