"""The notation of cards and moves: whatever is typed is read, or refused with a GolfError."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import golfwidget as gw
from golfwidget.engine import cards, moves
from golfwidget.engine.moves import read_option, write_option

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
    "card": (cards.read_card, str),
    "slot": (cards.read_slot, str),
    "pile": (cards.read_pile, cards.write_cards),
    "grid": (
        lambda text: cards.read_grid(text, 2, 2),
        lambda grid: cards.write_grid(grid, 2),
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


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        (" DRAW ", "draw"),
        ("Take b2", "take B2"),
        ("take, place B 2", "take B2"),
        ("dump flip a1", "dump, flip A1"),
        ("dump then flip A1", "dump, flip A1"),
        ("Golf!", "golf"),
    ],
)
def test_a_move_is_read_as_people_type_it(typed, clean):
    assert write_option(read_option(typed)) == clean
