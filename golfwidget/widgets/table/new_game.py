"""The New game form, as data for js/table/new-game.ts, and how a filled-in one is read.

Its values are the fields of `Rules`, flattened: `values:J` and `wild:J` stand for entries of those
fields. A choice is a set of values, so the page needs to know no rule.
"""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from string import capwords
from typing import Any, Final, TypeAlias, get_args

from golfwidget.display.numbers import deck_text
from golfwidget.engine import rule_fields
from golfwidget.engine.arguments import lowercased, quoted
from golfwidget.engine.cards import JOKER, KINDS, RANKS, SUIT_GROUPS, SUITS, Card
from golfwidget.engine.errors import ArgumentError, RulesError
from golfwidget.engine.game import Game
from golfwidget.engine.players import BUILT_IN_BOTS, MAX_NAME_LENGTH, Player, read_player
from golfwidget.engine.presets import presets
from golfwidget.engine.rule_fields import BASE_VALUES, FIELDS, MAX_HOLES, MAX_PLAYERS, extra_name
from golfwidget.engine.rules import Rules
from golfwidget.widgets.board import GridScore, GridView, grid_view, score_parts
from golfwidget.widgets.table.messages import (
    ChoiceField,
    Field,
    FieldGroup,
    FieldRow,
    NewGameForm,
    NumberField,
    PresetButton,
    SeatChoice,
    SwitchField,
    Values,
)
from golfwidget.widgets.wording import table_names

Deck: TypeAlias = Mapping[int, int] | None
"""How many cards there are of each number, or None for ordinary cards."""

_ASKED_ANOTHER_WAY: Final = ("players", "rows", "columns", "cards", "ending", "extra")
_OF_ORDINARY_CARDS: Final = ("jokers", "values")
_LENGTH: Final = ("holes", "play_to")
_VALUE_BOXES: Final = (*RANKS, *(name for name, cards in SUIT_GROUPS.items() if len(cards) > 1))
_SINGLES: Final = "values:cards"
_CONTROL_ORDER: Final = (ChoiceField, NumberField, SwitchField)
_NUMBERS: Final = re.compile(r"(\d{1,3}) (?:each )?of ([-+]?\d{1,3})(?: to ([-+]?\d{1,3}))?")


def new_game_form(game: Game) -> NewGameForm:
    """Return the form, filled in with the game that is being played."""
    bots = _bots(game)
    keys = {bot: key for key, bot in bots.items()}
    holes: dict[str, Values] = {str(n): {"holes": n, "play_to": None} for n in (1, 3, 9, 18)}
    note = "Play Nine and Skyjo are their publishers’ names. We are not connected with them."
    if game.rules.extra is not None:
        note += f" Your scoring function, {extra_name(game.rules.extra)}, stays in force."
    return {
        "values": _flattened(game.rules),
        "presets": _gallery(),
        "seats": [
            {"player": "person", "name": player.label}
            if player.is_person
            else {"player": keys.get(player) or player.label.lower(), "name": ""}
            for player in game.players
        ],
        "players": [("person", "Person"), *((key, _described(bot)) for key, bot in bots.items())],
        "max_seats": MAX_PLAYERS,
        "max_name_length": MAX_NAME_LENGTH,
        "length": _choice("Holes", holes | {"To 100 points": {"holes": MAX_HOLES, "play_to": 100}}),
        "note": note,
        "house_rules": house_rules(game.rules.cards),
    }


def read_form(values: Values, seats: list[SeatChoice], game: Game) -> tuple[Rules, list[Player]]:
    """Return the rules and players that a filled-in form asks for, or say what is wrong with it."""
    players = [_seat(at, entry, game) for at, entry in enumerate(seats)]
    deck = read_deck(values.get("cards"))
    keywords = {name: _unflattened(name, values, deck) for name in _fields(deck)}
    keywords |= {"players": len(players), "cards": deck, "extra": game.rules.extra}
    if keywords["opening_slots"] is not None and keywords["opening_cards"] == "":
        del keywords["opening_cards"]
    try:
        return Rules(**keywords), players
    except RulesError as error:
        words = error.plain.replace(", not ''.", ".")
        raise RulesError(re.sub(rf"\b(of|for) {JOKER} ", r"\1 a joker ", words)) from None


def read_deck(text: object) -> Deck:
    """Read a deck of numbers as `deck_text` writes it. None stands for ordinary cards.

    >>> read_deck("5 of −2 and 4 each of 0 to 2")
    {-2: 5, 0: 4, 1: 4, 2: 4}
    """
    if text is None:
        return None
    label, deck = f"“{FIELDS['cards'].label}”", dict[int, int]()
    for phrase in filter(
        None, map(str.strip, re.split(r"[,;]|\band\b|\.$", lowercased(str(text))))
    ):
        if not (match := _NUMBERS.fullmatch(" ".join(phrase.split()))):
            example = "5 of −2, 10 each of 1 to 12"
            raise RulesError(f"In {label}, {quoted(phrase)} is unclear. Write it like {example}.")
        low, high = sorted([int(match[2]), int(match[3] or match[2])])
        if twice := [number for number in deck if low <= number <= high]:
            raise RulesError(f"{label} has the number {twice[0]} twice. Keep one.")
        deck |= dict.fromkeys(range(low, high + 1), int(match[1]))
    return FIELDS["cards"].read(label, deck)  # type: ignore[return-value]


def _bots(game: Game) -> dict[str, Player]:
    """Return the built-in bots, and the user's own, tuned or renamed ones that are at the table."""
    return {name: read_player(name) for name in BUILT_IN_BOTS} | {
        f"function:{seat}": bot
        for seat, bot in enumerate(game.players)
        if not bot.is_person and not bot.label.lower() == bot.built_in == bot.bot_name
    }


def _described(bot: Player) -> str:
    built_in = BUILT_IN_BOTS.get(bot.built_in or "")
    return f"{table_names([bot])[0]} ({built_in.description if built_in else 'your bot'})"


def _seat(at: int, entry: SeatChoice, game: Game) -> Player:
    if entry["player"] in (bots := _bots(game)):
        return bots[entry["player"]]
    if entry["player"] != "person":
        raise ArgumentError(
            f"Seat {at + 1} needs a person or a bot, not {quoted(entry['player'])}."
        )
    name = entry["name"].strip() or f"Player {at + 1}"
    if not read_player(name).is_person and Player(name) not in game.players:
        raise ArgumentError(f"“{name}” is a bot’s name. Give the person another.")
    return Player(name)


def _fields(deck: Deck) -> list[str]:
    return [name for name in FIELDS if not (deck and name in _OF_ORDINARY_CARDS)]


def _entries(name: str, deck: Deck) -> Iterable[Any]:
    """Return the entries of a field that has a control for each, such as the deck's ranks."""
    ranks = [str(number) for number in deck] if deck else RANKS
    match FIELDS[name]:
        case rule_fields.ValuesRule():
            return _VALUE_BOXES
        case rule_fields.KindsRule():
            return ranks if deck else KINDS
        case rule_fields.ChoicesRule(choices=choices):
            return choices
        case rule_fields.PointsRule(keys=keys):
            return ranks if JOKER in keys else keys
    return ()


def _flattened(rules: Rules) -> Values:
    # With number cards, the controls for ordinary ones are hidden, and hold their usual values.
    values = _flattened(Rules()) if rules.cards else {}
    for name in _fields(rules.cards):
        held = getattr(rules, name)
        if name == "values":
            singles = (f"{card} {held[card]}" for card in held if card not in _VALUE_BOXES)
            values[_SINGLES], held = ", ".join(singles) or None, {**BASE_VALUES, **held}
        for key in (entries := _entries(name, rules.cards)):
            values[f"{name}:{key}"] = held.get(key) if isinstance(held, Mapping) else key in held
        if not entries and name not in ("players", "extra"):
            values[name] = held
    return values | {
        "cards": deck_text(rules.cards) if rules.cards else None,
        "opening_slots": " ".join(rules.opening_slots or ()) or None,
        "opening_cards": "" if rules.opening_slots else rules.opening_cards,
    }


def _unflattened(name: str, values: Values, deck: Deck) -> Any:  # noqa: ANN401 - any field's type
    """Undo `_flattened` for one field. `Rules` reads and checks what comes out."""
    entries = {key: values.get(f"{name}:{key}") for key in _entries(name, deck)}
    filled = {key: value for key, value in entries.items() if value is not None}
    match FIELDS[name]:
        case rule_fields.ValuesRule():
            return filled | _single_cards(str(values.get(_SINGLES) or ""))
        case rule_fields.KindsRule() | rule_fields.ChoicesRule():
            return [key for key, is_ticked in entries.items() if is_ticked is True]
        case rule_fields.SlotsRule() if values.get(name) is not None:
            return str(values[name])
    return filled if entries else values.get(name)


def _single_cards(text: str) -> dict[str, str]:
    """Read cards and their points.

    >>> _single_cards("qs 13, 10D: -5")
    {'QS': '13', '10D': '-5'}
    """
    words = re.sub("[,;:=]", " ", text.upper()).split()
    letters = str.maketrans({suit: name[0].upper() for suit, name in SUITS.items()})
    cards = [word.translate(letters) for word in words[::2]]
    if len(words) % 2 or len(set(cards)) < len(cards) or not set(cards) <= set(SUIT_GROUPS):
        raise RulesError("In “Single cards”, give each card once with its points: QS 13, KH 0.")
    return dict(zip(cards, words[1::2], strict=True))


@cache
def _gallery() -> list[PresetButton]:
    return [
        {
            "label": capwords(name),
            "blurb": presets.blurbs[name],
            "picture": _example_grid(rules),
            "sets": {key: value for key, value in _flattened(rules).items() if key not in _LENGTH},
            "length": {key: getattr(rules, key) for key in _LENGTH if rules.play_to},
        }
        for name, rules in presets.items()
    ]


def _example_grid(rules: Rules) -> GridView:
    """Return a grid that shows what is special in a game, such as its matches or minus cards."""
    scoring = rules.scoring
    shapes = {label.split()[0]: slots for label, slots in [*scoring.patterns.items()][::-1]}
    matched = {at for slots in shapes.values() for at in slots}
    largest_set = max((size for size in rules.sets if size < len(rules.slots)), default=0)
    matched.update(sum(scoring.column_slots, ())[:largest_set])
    matched.update([0, rules.columns + 1] if scoring.anywhere else [])
    places = sorted(matched) or rules.opening_places[: rules.opening_cards]
    sevens = [card for card in rules.deck if card.rank == "7"]
    examples = sevens if matched else [Card("K", "♠"), Card("4", "♥"), Card("A", "♦")]
    cards = dict(zip(places, examples, strict=False))
    if rules.value(best := min(rules.deck, key=rules.value)) < 0:
        cards[len(rules.slots) - 1] = best
    grid = rules.read_grid([cards.get(at, "?") for at in range(len(rules.slots))])
    parts = score_parts(rules, grid)
    return grid_view(grid, GridScore(rules, parts, sum(part.points for part in parts)))


def house_rules(deck: Deck) -> list[FieldGroup]:
    """Return each section of the rules, with its controls for this deck."""
    groups: dict[str, list[Field]] = {section: [] for section in get_args(rule_fields.Section)}
    for name in _fields(deck):
        groups[FIELDS[name].section] += [] if name in _ASKED_ANOTHER_WAY else _controls(name, deck)
    for fields in groups.values():
        if not any(isinstance(field, FieldRow) for field in fields):
            fields.sort(key=lambda field: _CONTROL_ORDER.index(type(field)))
    return list((groups | {"Table": _basics()}).items())


def _basics() -> list[Field]:
    """Return the usual choices, each of which stands for several fields."""
    layouts = [(2, 2), (2, 3), (3, 2), (2, 4), (3, 3), (2, 5), (3, 4), (2, 6)]
    grids: dict[str, Values] = {
        f"{rows * columns} cards, {rows} × {columns}": {"rows": rows, "columns": columns}
        for rows, columns in layouts
    }
    decks: dict[str, Values] = {
        "Jokers count −2": {"cards": None, "jokers": 2, f"values:{JOKER}": -2, "values:2": 2},
        "Twos count −2": {"cards": None, "jokers": 0, "values:2": -2},
        "No minus cards": {"cards": None, "jokers": 0, "values:2": 2},
        "Numbers, −2 to 12": {"cards": _flattened(presets["skyjo"])["cards"]},
    }
    endings: dict[str, Values] = {
        "A grid is all up": {"ending": "all_up", "face_up": True},
        "Rounds run out": {"ending": "rounds"},
        "Golf is called": {"ending": "call", "last_turn": False},
        "Someone knocks": {"ending": "call", "last_turn": True},
    }
    cards, example = FIELDS["cards"], "none, or such as 4 each of 1 to 13"
    return [
        _choice("Cards each", grids),
        _choice(FIELDS["ending"].label, endings),
        _choice("Deck", decks),
        NumberField(cards.label, cards.help, "cards", example),
    ]


def _controls(name: str, deck: Deck) -> list[Field]:
    """Return the controls for a field of the rules, by its kind."""
    rule, entries = FIELDS[name], _entries(name, deck)

    def row(*fields: NumberField | SwitchField) -> Field:
        return FieldRow("" if rule.label == rule.section else rule.label, rule.help, list(fields))

    def box(key: object, blank: str | None = None) -> NumberField:
        return NumberField(_label(key), "", f"{name}:{key}", blank)

    match rule:
        case rule_fields.ChoiceRule():
            choices: dict[str, Values] = {text: {name: word} for word, text in rule.choices.items()}
            return [_choice(rule.label, choices, rule.help)]
        case rule_fields.NumberRule():
            number = NumberField(rule.label, rule.help, name, rule.blank)
            return [_with_effects(number, 1) if rule.blank else number]
        case rule_fields.SlotsRule():
            return [_with_effects(NumberField(rule.label, rule.help, name, "any, or A2 B2"), "A1")]
        case rule_fields.ValuesRule():
            singles = NumberField("Single cards", "", _SINGLES, "such as QS 13")
            groups = (box(group, "as their rank") for group in _VALUE_BOXES[len(RANKS) :])
            return [row(*map(box, RANKS)), *groups, singles]
        case rule_fields.PointsRule():
            return [row(*(box(key, "") for key in entries))]
        case rule_fields.KindsRule():
            return [row(*(SwitchField(_label(kind), "", f"{name}:{kind}") for kind in entries))]
        case rule_fields.ChoicesRule():
            ticks = (SwitchField(text, "", f"{name}:{key}") for key, text in rule.choices.items())
            return [row(*ticks)]
    return [SwitchField(rule.label, rule.help, name)]


def _label(key: object) -> str:
    return "Joker" if key == JOKER else re.sub("^-", "−", str(key)).capitalize()


def _choice(label: str, choices: Mapping[str, Values], about: str = "") -> ChoiceField:
    return ChoiceField(label, about, list(choices.items()))


def _with_effects(box: NumberField, example: object) -> NumberField:
    """Make a box change the other rules that its keyword changes, as `play_to` does `holes`."""
    keywords: dict[str, Any] = {box.name: example}
    usual, after = _flattened(Rules()), _flattened(Rules(**keywords))
    box.filled = {key: new for key, new in after.items() if key != box.name and new != usual[key]}
    box.emptied = {key: usual[key] for key in box.filled}
    return box
