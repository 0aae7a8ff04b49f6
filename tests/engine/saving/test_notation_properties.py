"""Whatever is typed as notation gives a GolfError, or a value that round-trips."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import golfwidget as gw
from golfwidget.engine import moves, notation
from tests.engine.saving.games import RULES, games

WORDS = """
    A 2 7 10 t J Q k JK joker king of hearts H s ♥ ♠ ? * ( ) [ ] / , ; : 0 1 1: - ’ ß İ ²
    draw take place dump flip peek knock golf A1 b2 E3
"""
PIECES = [*WORDS.split(), " ", " ", " ", "\n", "\t", "\u00a0", "\u200b", "\ud800"]
PHRASES = st.tuples(st.sampled_from(["", " "]), st.lists(st.sampled_from(PIECES), max_size=8))
TEXT = st.text() | PHRASES.map(lambda parts: parts[0].join(parts[1]))
SLOTS = st.sampled_from(["K", "jh", "10 d", "joker", "?", "*", "(7)", "[ Q♠ ]", 5, 2.0, None])
GRIDS = st.lists(SLOTS, min_size=4, max_size=4)
TYPED = st.recursive(
    TEXT | SLOTS | st.integers() | st.floats() | st.booleans() | st.binary(max_size=2),
    lambda inner: st.lists(inner, max_size=4),
    max_leaves=6,
)
PARSERS = {
    "card": (notation.read_card, str),
    "slot": (notation.read_slot, str),
    "pile": (notation.read_pile, notation.write_cards),
    "grid": (
        lambda text: notation.read_grid(text, 2, 2),
        lambda grid: notation.write_grid(grid, 2),
    ),
    "option": (moves.read_option, moves.write_option),
    "history": (moves.read_history, lambda events: "; ".join(map(str, events))),
}
often = settings(max_examples=4 * settings.default.max_examples)


def check_refused_or_round_trips(read, write, typed):
    try:
        value = read(typed)
    except gw.GolfError:
        return
    assert read(write(value)) == value


@pytest.mark.parametrize("parser", PARSERS)
@often
@given(TYPED | GRIDS | GRIDS.map(lambda slots: "{} {}\n{}, {}".format(*slots)))
def test_anything_typed_is_refused_or_round_trips(parser, typed):
    check_refused_or_round_trips(*PARSERS[parser], typed)


KEYWORDS = "grids pile drawn taken flip_due picks_due round first turn ended_by recycled history"


@often
@given(st.sampled_from(RULES), st.sampled_from(KEYWORDS.split()), TYPED)
def test_any_field_of_a_position_is_refused_or_round_trips(rules, keyword, typed):
    fields = gw.Game(rules, seed=1).position.as_dict() | {keyword: typed}
    check_refused_or_round_trips(
        lambda fields: gw.Position(rules, **fields), gw.Position.as_dict, fields
    )


@given(games())
def test_every_view_can_be_pasted_back(game):
    for seat in range(game.rules.players):
        assert eval(repr(game.view(seat)), {"gw": gw}) == game.view(seat)
