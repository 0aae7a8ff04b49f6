"""A position draws itself, as one image that needs nothing else."""

import re
import subprocess
import sys
from html import unescape
from urllib.parse import unquote
from xml.etree import ElementTree as ET

import pytest

import golfwidget as gw
from golfwidget.engine.picture import _sprites, position_html, public_drawing

SVG = "{http://www.w3.org/2000/svg}"
POSITION = gw.Position(gw.Rules.card_golf(), ["K♠ 9 ? / ? ? JK", "5 ? ? / ? Q♥ ?"], pile="J 4♦")


def parts(position):
    """The image's alternative text and its SVG. Nothing but the one tag may be in the HTML."""
    tag = re.fullmatch(
        r'<img alt="([^"<>]*)" src="data:image/svg\+xml,([^"<>&#]*)">', position_html(position)
    )
    return unescape(tag[1]), unquote(tag[2])


def texts(svg):
    return [text.text for text in ET.fromstring(svg).iter(f"{SVG}text")]


def faces(svg):
    return {name for name, art in _sprites().items() if art in svg} - {"back"}


def test_it_shows_the_cards_that_are_showing():
    words, svg = parts(POSITION)
    assert faces(svg) == {"K♠", "9", "JK", "5", "Q♥", "4♦"}
    assert svg.count("href='#back'") == 7 + 1
    assert {"You", "Opponent", "Draw · 40", "Under the discard: J"} <= set(texts(svg))
    assert words.startswith("You: K♠ 9 ? / ? ? JK. Opponent: 5 ? ? / ? Q♥ ?. Discard pile")


def test_it_draws_number_cards_and_leaves_a_gap_empty():
    grids = [". 7 ? ? / . -2 ? ? / . ? ? 12", "0 ? ? ? / ? ? ? ? / ? ? ? 9"]
    position = gw.Position(gw.presets["skyjo"], grids, pile="6")
    _, svg = parts(position)
    assert faces(svg) == {"#7", "#-2", "#12", "#0", "#9", "#6"}
    assert svg.count("href='#back'") == 6 + 10 + 1
    assert len(position._repr_mimebundle_()[0]["image/png"]) < 60_000


def test_it_marks_who_has_seen_a_face_down_card():
    position = gw.Position(gw.Rules.classic(players=2), ["(7) ? / ? ?", "* [3] / ? ?"], drawn="A")
    _, svg = parts(position)
    assert faces(svg) == {"7", "3", "A"}
    assert {"you saw", "they saw", "all know", "Drawn"} <= set(texts(svg))


@pytest.mark.parametrize("rules", [gw.Rules.classic(), gw.Rules.card_golf(players=8, rows=3)])
def test_every_view_of_a_hole_draws_only_what_it_knows(rules):
    game = gw.Game(rules.replace(rounds=2), seed=1)
    while True:
        view = game.view(1)
        _, svg = parts(view)
        assert faces(svg) <= set(map(str, view.known_cards()))
        assert texts(svg)
        if game.hole_over:
            break
        game.play(gw.bots.house(game.position))


def test_a_public_drawing_has_no_card_that_is_one_players_secret():
    grids = ["(7) 9 / ? ?", "* [3] / ? ?"]
    position = gw.Position(gw.Rules.classic(players=2), grids, pile="J", drawn="A")
    svg = public_drawing(position, ["Ann", "Ben"]).svg
    assert faces(svg) == {"9", "J"}
    assert "Ann: ? 9 / ? ?. Ben: ? ? / ? ?. Discard pile, bottom to top: J. Ann to move" in svg


def test_it_is_saved_as_svg_or_png(tmp_path):
    POSITION.save(tmp_path / "slide.svg")
    POSITION.save(str(tmp_path / "slide.PNG"))
    assert "Q♥" in faces((tmp_path / "slide.svg").read_text(encoding="utf-8"))
    assert (tmp_path / "slide.PNG").read_bytes().startswith(b"\x89PNG")
    for path, cause in [
        (tmp_path / "slide.jpg", ".svg or .png"),
        (tmp_path / "no/a.png", "Cannot"),
    ]:
        with pytest.raises(gw.GolfError, match=cause):
            POSITION.save(path)


def test_names_stay_text():
    position = POSITION.replace(seats=["<b>'&\"", "100% #1\x00\ud800"], seat=1)
    words, svg = parts(position)
    assert {"<b>'&\"", "100% #1"} <= set(texts(svg))
    assert words.startswith("100% #1: K♠")


def test_it_is_small_enough_to_save():
    assert len(POSITION._repr_mimebundle_()[0]["image/png"]) < 50_000


def test_plain_text_is_still_the_line_that_rebuilds_it():
    from IPython.core.formatters import DisplayFormatter

    bundle, _ = DisplayFormatter().format(POSITION)
    assert set(bundle) == {"text/plain", "image/png"}
    assert eval(bundle["text/plain"]) == POSITION


def test_drawing_loads_nothing_slow():
    code = (
        "import sys, golfwidget as gw; gw.Game().position._repr_mimebundle_(); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"altair", "anywidget", "numba", "pandas"}.isdisjoint(loaded)


def test_an_optional_flip_is_pictured_as_a_choice():
    rules = gw.Rules.card_golf(flip="may", values={"red kings": -2})
    position = gw.Position(rules, ["KH 4 ? / 3 4 ?", "? ? ? / ? ? ?"], "5", flip_due=True)
    assert "You to flip or pass" in position._mime_()[1]
