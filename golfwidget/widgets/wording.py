"""The game in words: names and numbers, what a player did and can do, and how to play."""

from collections.abc import Sequence
from itertools import groupby
from typing import Final, TypedDict

from golfwidget.display.numbers import deck_text, fixed
from golfwidget.engine.arguments import listed
from golfwidget.engine.cards import JOKER, SUIT_GROUPS, Card, rank_name
from golfwidget.engine.moves import Event
from golfwidget.engine.players import Player, distinct_names
from golfwidget.engine.position import Position
from golfwidget.engine.rule_fields import MAX_HOLES, extra_name
from golfwidget.engine.rules import Rules

_AFTER_A_DUMP: Final = {
    "may": "If it is, you may turn up a face-down card.",
    "must": "If it is, you must turn up a face-down card, unless it is your last one.",
    "always": "If it is, you must turn up a face-down card, even your last one.",
}
_SETS_IN: Final = {
    "matches": "Only matched cards count for it.",
    "squares": "Only cards in a 2 × 2 square of their rank count for it.",
    "anywhere": "Its cards may lie anywhere.",
}


class HelpSection(TypedDict):
    """A paragraph of How to play."""

    heading: str
    text: str


def table_names(players: Sequence[Player]) -> tuple[str, ...]:
    """Return the names to show.

    >>> table_names([Player("ana"), Player("house", "house"), Player("house", "house")])
    ('ana', 'House 1', 'House 2')
    """
    return distinct_names(
        [
            player.label.capitalize() if player.label.lower() == player.built_in else player.label
            for player in players
        ]
    )


def is_you(name: str) -> bool:
    """Whether a player is spoken to rather than about."""
    return name.lower() == "you"


def does(names: Sequence[str], verb: str) -> str:
    """Join players to a regular verb.

    >>> does(["You"], "win"), does(["Ana"], "win"), does(["Ana", "Ben"], "win")
    ('You win', 'Ana wins', 'Ana and Ben win')
    """
    ending = "s" if len(names) == 1 and not is_you(names[0]) else ""
    return f"{listed(names, 'and')} {verb}{ending}"


def cards_of(kind: str) -> str:
    """Name all the cards of one of `Rules.kinds`.

    >>> cards_of("Q"), cards_of("red kings"), cards_of("QS")
    ('queens', 'red kings', 'the queen of spades')
    """
    if group := SUIT_GROUPS.get(kind):
        return kind if len(group) > 1 else f"the {group[0].name}"
    return f"{Card(kind).name}s"


def a_card(card: Card | None) -> str:
    """Name a card's rank with its article.

    >>> a_card(Card("8", "♠")), a_card(Card("K")), a_card(None)
    ('an 8', 'a king', 'a card')
    """
    if card is None:
        return "a card"
    return f"{'an' if card.rank in ('A', '8', '11', '18') else 'a'} {rank_name(card)}"


def counted(number: int, noun: str) -> str:
    """Write a number with its noun.

    >>> counted(1, "card"), counted(2, "card")
    ('1 card', '2 cards')
    """
    return f"{whole(number)} {noun}{'' if abs(number) == 1 else 's'}"


def whole(points: int) -> str:
    """Write a whole number, with a real minus sign."""
    return fixed(points, 0)


def last_turn(position: Position, grid: int) -> str:
    """Say what a player last did. It names no card that now lies face down.

    >>> from golfwidget import Game
    >>> game = Game(seed=1)
    >>> game.play("take A1")
    >>> last_turn(game.position, grid=1)
    'Took a... for A1, discarded a...'
    """
    turns = [list(run) for by, run in groupby(position.history, lambda e: e.grid) if by == grid]
    if turns and turns[-1][-1].move.action in ("draw", "take"):
        turns.pop()
    if not turns:
        return ""
    events = turns[-1]
    last, before = events[-1], events[-2] if len(events) > 1 else None
    action, slot = last.move
    placed = position.grids[grid][position.rules.slots.index(slot)] if slot else None
    if slot and placed and placed.is_gone:
        return f"Cleared column {slot[0]}"
    if action == "place" and placed:
        verb = "Took" if before and before.move.action == "take" else "Drew"
        card = a_card(placed.card if placed.face_up else None)
        return f"{verb} {card} for {slot}, discarded {a_card(_shown(last))}"
    if action == "dump":
        return f"Drew {a_card(_shown(last))} and discarded it"
    if action == "pass":
        return f"Discarded {a_card(before and _shown(before))}, turned up nothing"
    if action == "flip" and before and before.move.action == "dump":
        return f"Discarded {a_card(_shown(before))}, turned up {slot}"
    if action in ("flip", "peek"):
        picks = " and ".join(str(e.move.slot) for e in events if e.move.action == action)
        return f"{'Turned up' if action == 'flip' else 'Looked at'} {picks}"
    if action == "golf":
        return "Knocked to end the hole" if position.rules.last_turn else "Called golf!"
    return "Knocked"


def announcement(position: Position, names: Sequence[str]) -> str:
    """Describe the latest move, for a screen reader. `names` go by seat."""
    if not position.history:
        return ""
    event = position.history[-1]
    name = names[(position.seat + event.grid) % len(names)]
    action, slot = event.move
    card = _shown(event) or (position.hand if action == "draw" else None)
    if action == "peek" and slot and event.grid == 0:
        card = position.grids[0][position.rules.slots.index(slot)].card
    named = f"the {card.name}" if card else "a card"
    did = {
        "draw": f"drew {named}",
        "take": f"took {named}",
        "place": f"placed it at {slot} and discarded {named}",
        "dump": f"discarded {named}",
        "flip": f"turned up {named} at {slot}",
        "peek": f"looked at {named} at {slot}",
        "pass": "turned up nothing",
        "knock": "knocked",
        "golf": "knocked to end the hole" if position.rules.last_turn else "called golf",
    }
    return f"{name} {did[action]}."


def choices(position: Position) -> str:
    """Say what the viewer, who is to move, can do."""
    rules, moves = position.rules, position.moves
    held = f"the {rank_name(position.hand)}" if position.hand else ""
    match position.stage:
        case "opening":
            return _picks(position)
        case "flip":
            if "pass" in moves:
                return "You may turn up one of your face-down cards."
            return "Turn up one of your face-down cards."
        case "taken":
            return f"Place {held} on one of your cards."
        case "drawn":
            flip = " and turn one up" if rules.dump_forces_flip(position.grids[0]) else ""
            return f"Place {held} on one of your cards, or discard it{flip}."
        case _:
            ways = ["Draw a card"]
            if "take" in moves:
                ways.append(f"take the {rank_name(position.pile[-1])}")
            if any(move.startswith("flip") for move in moves):
                ways.append("turn up one of yours")
            if "knock" in moves:
                ways.append("knock to pass")
            if "golf" in moves:
                ways.append(f"{'knock' if rules.last_turn else 'call golf'} to end the hole")
            return f"{', '.join(ways[:-1])}, or {ways[-1]}." if len(ways) > 1 else "Draw a card."


def _picks(position: Position) -> str:
    is_peek = position.rules.opening == "peek"
    if position.rules.opening_slots:
        slots = listed((move.split()[1] for move in position.moves), "and")
        return f"Look at {slots}, once." if is_peek else f"Turn up {slots}."
    verb = "look at, once" if is_peek else "turn up"
    return f"Pick {counted(position.picks_due, 'card')} to {verb}."


def _shown(event: Event) -> Card | None:
    return event.card.card if event.card else None


def how_to_play(rules: Rules) -> list[HelpSection]:
    """Return headed paragraphs that teach exactly these rules."""
    sections = {
        "The aim": _aim(rules),
        "The deal": _deal(rules),
        "Your turn": _turn(rules),
        "The end of a hole": how_a_hole_ends(rules),
        "Points": _points(rules),
    }
    return [{"heading": heading, "text": " ".join(text)} for heading, text in sections.items()]


def _aim(rules: Rules) -> list[str]:
    length = f"after {counted(rules.holes, 'hole')}"
    if rules.play_to is not None and rules.holes == MAX_HOLES:
        length = f"when someone reaches {rules.play_to}"
    elif rules.play_to is not None:
        length += f", or as soon as someone reaches {rules.play_to},"
    return [f"Swap your high cards for low ones. The lowest total {length} wins."]


def _deal(rules: Rules) -> list[str]:
    count, slots = rules.opening_cards, rules.opening_slots and listed(rules.opening_slots, "and")
    opening = {
        "dealt": f", with {slots or f'{count} of them'} face up.",
        "choose": f" face down, and turns up {slots or f'any {count}'}.",
        "peek": f" face down, and may look at {slots or f'any {count}'}, once.",
    }
    text = [
        f"Everyone has {len(rules.slots)} cards{opening[rules.opening] if count else ' face down.'}"
    ]
    if rules.cards:
        deck = {number: count * rules.deck_count for number, count in rules.cards.items()}
        text.append(f"There are {len(rules.deck)} cards in all: {deck_text(deck)}.")
    return text


def _turn(rules: Rules) -> list[str]:
    lies = "face up" if rules.face_up else "face down"
    text = [
        f"Draw a card or take the top discard, and place it {lies} on any card of yours.",
        "The card that it replaces is discarded. A drawn card may be discarded instead.",
    ]
    if rules.flip in _AFTER_A_DUMP:
        text.append(_AFTER_A_DUMP[rules.flip])
    if rules.flip_turn:
        text.append("Or turn up one of your cards, as your whole turn.")
    if not rules.face_up:
        text.append("You may not look at a placed card again.")
    if rules.knock:
        text.append("Knock to pass your turn.")
    return text


def how_a_hole_ends(rules: Rules) -> list[str]:
    """Return sentences on the ending, of which the first three are the gist."""
    rounds = counted(rules.round_limit, "turn")
    if rules.ending == "rounds":
        return [f"All cards are turned up when everyone has had {rounds}."]
    if rules.ending == "all_up":
        text = ["You end the hole by having all of your cards face up."]
    elif rules.last_turn:
        text = ["Knock to end the hole, in place of a turn, when you think that you are lowest."]
    else:
        text = ["Call golf at any moment, even out of turn, when you think that you are lowest."]
    text.append(
        "Everyone else then has one more turn." if rules.last_turn else "Play stops at once."
    )
    text += _finisher(rules)
    if rules.rounds:
        text.append(f"Nobody has more than {rounds}.")
    return text


def _finisher(rules: Rules) -> list[str]:
    costs = []
    if rules.finisher_times == 2:
        costs.append("doubles a score above 0")
    elif rules.finisher_times > 1:
        costs.append(f"multiplies a score above 0 by {rules.finisher_times}")
    if rules.finisher_penalty:
        costs.append(f"costs {counted(rules.finisher_penalty, 'point')}")
    lowest = "have or share" if rules.finisher_may_tie else "alone have"
    lowest = f"you {lowest} the lowest score"
    text = [f"Ending it {' and then '.join(costs)}, unless {lowest}."] if costs else []
    if rules.finisher_bonus:
        case = "you do" if costs else f"you end it and {lowest}"
        text.append(f"If {case}, take off {counted(rules.finisher_bonus, 'point')}.")
    return text


def _points(rules: Rules) -> list[str]:
    values = rules.scoring.values
    unusual = {kind: value for kind, value in values.items() if str(value) != kind}
    clauses = _by_points(unusual, rules)
    if len(unusual) < len(values):
        clauses.append("other cards as printed" if unusual else "cards count as printed")
    text = [", ".join(clauses).capitalize() + ".", *how_cards_match(rules)]
    if rules.sets and (rules.pairs or rules.sets_in != "matches"):
        sizes = listed(f"{whole(points)} from {size} cards" for size, points in rules.sets.items())
        text.append(f"A set of one rank adds {sizes}. {_SETS_IN[rules.sets_in]}")
    if wild := [kind for kind in rules.wild if kind != JOKER or rules.jokers]:
        named = listed(map(cards_of, wild), "and")
        text.append(f"{named.capitalize()} are wild: each counts as the rank that suits you best.")
    if rules.extra is not None:
        text.append(f"Your function, {extra_name(rules.extra)}, adds to each finished grid.")
        text.append("The built-in bots cannot see it.")
    return text


def how_cards_match(rules: Rules) -> list[str]:
    """Return sentences on what a match scores, or none if cards do not match."""
    if rules.clear:
        return ["A column of equal face-up cards leaves your grid, and so scores 0."]
    scoring = rules.scoring
    shapes = listed(dict.fromkeys(label.split()[0] for label in scoring.patterns) or [""])
    if scoring.anywhere:
        match = "Any two cards of one rank score 0, wherever they lie"
    elif shapes:
        match = f"A {shapes.replace('square', '2 × 2 square')} of one rank scores 0"
    else:
        return []
    text = [match + ("; a card below 0 keeps its value." if rules.negative_pairs_keep else ".")]
    if special := {r: n for r, n in scoring.pair_values.items() if r in scoring.values}:
        text.append(f"But each match of these scores: {', '.join(_by_points(special, rules))}.")
    return text


def _by_points(points: dict[str, int], rules: Rules) -> list[str]:
    """Name the kinds of card that are worth each number, from the lowest."""
    rank_of = rules.scoring.rank_of
    split = {rank_of[kind] for kind in points if rank_of[kind] != kind}
    names = {kind: "other " * (kind in split) + cards_of(kind) for kind in points}
    return [
        f"{listed((names[kind] for kind in kinds), 'and')} {whole(value)}"
        for value, kinds in groupby(sorted(points, key=points.__getitem__), points.__getitem__)
    ]
