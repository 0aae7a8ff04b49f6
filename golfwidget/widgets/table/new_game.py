"""The New game form, as data for js/table/new-game.ts, and how a filled-in one is read.

Its values are the fields of `Rules`, flattened: `values:J` and `wild:J` stand for entries of those
fields. A choice is a set of values, so the page needs to know no rule.
"""

import re
from collections.abc import Mapping
from functools import cache
from string import capwords
from typing import Any, Final, get_args

from golfwidget.engine.arguments import shown
from golfwidget.engine.cards import (
    JOKER,
    KINDS,
    RANKS,
    SUIT_GROUPS,
    SUITS,
    UNSEEN_SLOT,
    Card,
    Grid,
    Seen,
    Slot,
)
from golfwidget.engine.errors import ArgumentError, RulesError
from golfwidget.engine.game import Game
from golfwidget.engine.players import BUILT_IN_BOTS, MAX_NAME_LENGTH, Player, read_player
from golfwidget.engine.presets import presets
from golfwidget.engine.rule_fields import (
    FIELDS,
    MAX_HOLES,
    MAX_PLAYERS,
    ChoiceRule,
    ChoicesRule,
    FunctionRule,
    KindsRule,
    NumberRule,
    PointsRule,
    Section,
    SlotsRule,
    ValuesRule,
    extra_name,
)
from golfwidget.engine.rules import Rules
from golfwidget.widgets.board import grid_view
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

_ASKED_ANOTHER_WAY: Final = ("players", "rows", "columns", "ending")
_NAMED_GROUPS: Final = tuple(name for name, cards in SUIT_GROUPS.items() if len(cards) > 1)
_CONTROL_ORDER: Final = (ChoiceField, NumberField, SwitchField)
_LENGTH: Final = ("holes", "play_to")  # which, like the seats, a preset leaves as they are
_SINGLES: Final = "values:cards"


def new_game_form(game: Game) -> NewGameForm:
    """Return the form, filled in with the game that is being played."""
    bots, extra = _bots(game), game.rules.extra
    keys = {bot: key for key, bot in bots.items()}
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
        "length": _length(),
        "note": f"Your scoring function, {extra_name(extra)}, stays in force." if extra else "",
        "house_rules": _house_rules(),
    }


def read_form(values: Values, seats: list[SeatChoice], game: Game) -> tuple[Rules, list[Player]]:
    """Return the rules and players that a filled-in form asks for, or say what is wrong with it."""
    if set(values) != set(_flattened(game.rules)):
        raise ArgumentError("The settings are incomplete. Close them and open them again.")
    players = [_seat(entry, at, game) for at, entry in enumerate(seats)]
    keywords = {name: _unflattened(name, values) for name in FIELDS}
    keywords |= {"players": len(players), "extra": game.rules.extra}
    if keywords["opening_slots"] is not None and keywords["opening_cards"] == "":
        del keywords["opening_cards"]
    try:
        return Rules(**keywords), players
    except RulesError as error:
        words = error.plain.replace(", not ''.", ".")
        words = re.sub(rf"\b(of|for) {JOKER} ", r"\1 a joker ", words)
        raise RulesError(words) from None


def _bots(game: Game) -> dict[str, Player]:
    """Return the built-in bots, and the user's own, tuned or renamed ones that are at the table."""
    return {name: read_player(name) for name in BUILT_IN_BOTS} | {
        f"function:{seat}": player
        for seat, player in enumerate(game.players)
        if not player.is_person and not _is_plain_built_in(player)
    }


def _is_plain_built_in(bot: Player) -> bool:
    return bot.built_in in BUILT_IN_BOTS and bot.label.lower() == bot.built_in


def _described(bot: Player) -> str:
    built_in = BUILT_IN_BOTS.get(bot.built_in or "")
    return f"{table_names([bot])[0]} ({built_in.description if built_in else 'your bot'})"


def _seat(entry: SeatChoice, at: int, game: Game) -> Player:
    if entry["player"] in (bots := _bots(game)):
        return bots[entry["player"]]
    if entry["player"] != "person":
        raise ArgumentError(f"Seat {at + 1} needs a person or a bot, not {shown(entry['player'])}.")
    name = entry["name"].strip() or f"Player {at + 1}"
    if not read_player(name).is_person and Player(name) not in game.players:
        raise ArgumentError(f"“{name}” is a bot’s name. Give the person another.")
    return Player(name)


def _flattened(rules: Rules) -> Values:
    values: Values = {}
    for name, rule in FIELDS.items():
        held = getattr(rules, name)
        match rule:
            case ValuesRule():
                values |= {f"{name}:{rank}": rules.value(rank) for rank in RANKS}
                values |= {f"{name}:{group}": held.get(group) for group in _NAMED_GROUPS}
                singles = (key for key in held if key not in (*RANKS, *_NAMED_GROUPS))
                values[_SINGLES] = ", ".join(f"{card} {held[card]}" for card in singles) or None
            case KindsRule() | ChoicesRule():
                keys = rule.choices if isinstance(rule, ChoicesRule) else KINDS
                values |= {f"{name}:{key}": key in held for key in keys}
            case PointsRule():
                values |= {f"{name}:{key}": held.get(key) for key in rule.keys}
            case SlotsRule():
                values[name] = " ".join(held or ()) or None
            case _ if name not in ("players", "extra"):
                values[name] = held
    return values | ({"opening_cards": ""} if rules.opening_slots else {})


def _unflattened(name: str, values: Values) -> Any:  # noqa: ANN401 - each field has its own type
    """Undo `_flattened` for one field. `Rules` reads and checks what comes out."""
    entries = {
        key.removeprefix(f"{name}:"): value
        for key, value in values.items()
        if key.startswith(f"{name}:") and key != _SINGLES and value is not None
    }
    match FIELDS[name]:
        case ValuesRule():
            return entries | _single_cards(str(values[_SINGLES] or ""))
        case KindsRule() | ChoicesRule():
            return [key for key, is_ticked in entries.items() if is_ticked is True]
        case PointsRule():
            return entries
        case SlotsRule() if values[name] is not None:
            return str(values[name])
    return values.get(name)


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
            "picture": grid_view(rules, _example_grid(rules)),
            "sets": {key: value for key, value in _flattened(rules).items() if key not in _LENGTH},
        }
        for name, rules in presets.items()
    ]


def _example_grid(rules: Rules) -> Grid:
    """Return a grid that shows what is special in a game, such as its matches or minus cards."""
    scoring, suits = rules.scoring, list(SUITS)
    shapes = {label.split()[0]: slots for label, slots in [*scoring.patterns.items()][::-1]}
    matched = {at for slots in shapes.values() for at in slots}
    largest_set = max((size for size in rules.sets if size < len(rules.slots)), default=0)
    matched.update(sum(scoring.column_slots, ())[:largest_set])
    matched.update([0, rules.columns + 1] if scoring.anywhere else [])
    grid = [UNSEEN_SLOT] * len(rules.slots)
    for count, at in enumerate(sorted(matched)):
        grid[at] = Slot(Card("7", suits[count % len(suits)]), Seen.FACE_UP)
    if not matched:
        for at, rank in zip(rules.opening_places[: rules.opening_cards], "K4A", strict=False):
            grid[at] = Slot(Card(rank, suits[at % len(suits)]), Seen.FACE_UP)
    if rules.value(best := min(rules.deck, key=rules.value)) < 0:
        grid[-1] = Slot(best, Seen.FACE_UP)
    return tuple(grid)


def _length() -> ChoiceField:
    holes: dict[str, Values] = {str(n): {"holes": n, "play_to": None} for n in (1, 3, 9, 18)}
    return _choice("Holes", holes | {"To 100 points": {"holes": MAX_HOLES, "play_to": 100}})


def _basics() -> list[Field]:
    """Return the usual choices, each of which stands for several fields."""
    layouts = [(2, 2), (2, 3), (2, 4), (3, 3), (2, 5)]
    return [
        _choice(
            "Cards each",
            {f"{r * c} cards, {r} × {c}": {"rows": r, "columns": c} for r, c in layouts},
        ),
        _choice(
            "Minus cards",
            {
                "Jokers count −2": {"jokers": 2, f"values:{JOKER}": -2, "values:2": 2},
                "Twos count −2": {"jokers": 0, "values:2": -2},
                "None": {"jokers": 0, "values:2": 2},
            },
        ),
        _choice(
            FIELDS["ending"].label,
            {
                "A grid is all up": {"ending": "all_up", "face_up": True},
                "Rounds run out": {"ending": "rounds"},
                "Golf is called": {"ending": "call", "last_turn": False},
                "Someone knocks": {"ending": "call", "last_turn": True},
            },
        ),
    ]


@cache
def _house_rules() -> list[FieldGroup]:
    """Return every other field, under its section."""
    groups: list[FieldGroup] = []
    for section in get_args(Section):
        names = [n for n in FIELDS if FIELDS[n].section == section and n not in _ASKED_ANOTHER_WAY]
        fields = [field for name in names for field in _controls(name)]
        if not any(isinstance(field, FieldRow) for field in fields):
            fields.sort(key=lambda field: _CONTROL_ORDER.index(type(field)))
        groups.append({"legend": section, "fields": fields or _basics()})
    return groups


def _controls(name: str) -> list[Field]:
    """Return the controls for a field of the rules, by its kind."""
    rule = FIELDS[name]

    def row(*fields: NumberField | SwitchField) -> Field:
        return FieldRow("" if rule.label == rule.section else rule.label, rule.help, list(fields))

    def box(key: object, blank: str | None = None) -> NumberField:
        return NumberField(_label(key), "", f"{name}:{key}", blank)

    match rule:
        case ChoiceRule():
            choices: dict[str, Values] = {text: {name: word} for word, text in rule.choices.items()}
            return [_choice(rule.label, choices, rule.help)]
        case NumberRule():
            number = NumberField(rule.label, rule.help, name, rule.blank)
            return [_with_effects(number, 1) if rule.blank else number]
        case SlotsRule():
            return [_with_effects(NumberField(rule.label, rule.help, name, "any, or A2 B2"), "A1")]
        case ValuesRule():
            singles = NumberField("Single cards", "", _SINGLES, "such as QS 13")
            groups = (box(group, "as their rank") for group in _NAMED_GROUPS)
            return [row(*map(box, RANKS)), *groups, singles]
        case PointsRule():
            return [row(*(box(key, "") for key in rule.keys))]
        case KindsRule():
            return [row(*(SwitchField(_label(kind), "", f"{name}:{kind}") for kind in KINDS))]
        case ChoicesRule():
            ticks = (SwitchField(text, "", f"{name}:{key}") for key, text in rule.choices.items())
            return [row(*ticks)]
    return [] if isinstance(rule, FunctionRule) else [SwitchField(rule.label, rule.help, name)]


def _label(key: object) -> str:
    return "Joker" if key == JOKER else str(key).capitalize()


def _choice(label: str, choices: Mapping[str, Values], about: str = "") -> ChoiceField:
    return ChoiceField(label, about, list(choices.items()))


def _with_effects(box: NumberField, example: object) -> NumberField:
    """Make a box change the other rules that its keyword changes, as `play_to` does `holes`."""
    keywords: dict[str, Any] = {box.name: example}
    usual, after = _flattened(Rules()), _flattened(Rules(**keywords))
    box.filled = {key: new for key, new in after.items() if key != box.name and new != usual[key]}
    box.emptied = {key: usual[key] for key in box.filled}
    return box
