"""What an output holds, in each kind of host."""

from base64 import b64decode
from io import BytesIO
from types import SimpleNamespace

import altair as alt
import nbformat
import pytest
from nbclient import NotebookClient
from nbconvert.filters import clean_html
from PIL import Image

import golfwidget as gw
from golfwidget.advice.presenter import present
from golfwidget.display import host
from golfwidget.display.sheet import Columns, Drawing, Words, sheet_html
from golfwidget.engine.picture import png_bundle

WIDGET = "application/vnd.jupyter.widget-view+json"


@pytest.mark.parametrize(
    ("kind", "content", "is_voila", "expected"),
    [
        ("execute_request", {"allow_stdin": True}, False, {WIDGET, "image/png"}),
        ("execute_request", {"allow_stdin": False}, False, {"image/png"}),
        ("execute_request", {"allow_stdin": False}, True, {WIDGET}),
        ("comm_msg", {}, False, {WIDGET}),
    ],
)
def test_an_output_holds_what_its_host_can_use(monkeypatch, kind, content, is_voila, expected):
    request = {"header": {"msg_type": kind}, "content": content}
    monkeypatch.setattr(host, "shell", lambda: SimpleNamespace(parent_header=request))
    if is_voila:
        monkeypatch.setenv("VOILA_KERNEL_ID", "1")
    data, _ = gw.lessons.bars({1: 1})._repr_mimebundle_()
    assert data.keys() == {"text/plain", *expected}


def test_a_picture_is_drawn_when_asked_for_and_only_after_a_change():
    sampler, sent = gw.Sampler(lambda deck: deck.random.random(), seed=1), []
    sampler.send = sent.append
    for trials in (0, 0, 100):
        sampler.run(trials)
        sampler._handle_custom_msg({"type": "picture"}, [])
    first, second, third = (message["data"] for message in sent)
    assert first is second
    assert "100 trials" in third["text/plain"]
    assert isinstance(sampler._picture()[-1], Drawing)


@pytest.mark.slow
def test_a_notebook_run_without_a_page_keeps_the_latest_state():
    cells = ["import golfwidget as gw; (s := gw.Sampler(lambda deck: True))", "s.run(7);"]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    [output] = NotebookClient(notebook).execute().cells[0].outputs
    assert output.data.keys() == {"image/png", "text/plain"}
    assert "7 trials" in output.data["text/plain"]


def test_each_of_our_charts_has_a_picture():
    game = gw.Game(seed=1)
    editor = gw.PositionEditor(game.position, playouts=200, seed=1)
    advice = editor.advice
    editor._accept(advice, present(advice))
    game.play("draw")
    charts = [advice, advice.distribution_chart(), advice.convergence_chart()]
    views = [each._display_() for each in (*charts, gw.review(game, playouts=200))]
    for view in (*views, editor):
        drawings = [part for part in view._picture() if isinstance(part, Drawing)]
        assert "role-mark" in drawings[-1].svg


def test_a_chart_that_cannot_be_drawn_still_displays():
    chart = alt.Chart(alt.sequence(0, 9, as_="x")).mark_tick().transform_filter("nonsense(")
    [words] = gw.show(chart)._picture()
    assert words.text.startswith("There is no picture of this chart.")


def test_shrinking_a_picture_keeps_its_colours():
    stripes = "<path d='M0 0h10v30H0' fill='#2f7fd1'/><path d='M10 0h10v30H10' fill='#fff'/>"
    svg = f"<svg xmlns='http://www.w3.org/2000/svg' width='30' height='30'>{stripes}</svg>"
    image = Image.open(BytesIO(b64decode(png_bundle(Drawing(svg, 30, 30), "")[0]["image/png"])))
    blue, white, clear = (image.convert("RGBA").getpixel((x, 0)) for x in (10, 30, 50))
    assert image.mode == "P"
    assert (bytes(blue).hex(), bytes(white).hex(), clear[3]) == ("2f7fd1ff", "ffffffff", 0)


def test_our_html_is_not_turned_into_markup_by_an_export():
    sheet = sheet_html(Words("Heading", "heading"), Columns(["a"], [[1]]))
    for html in (sheet, gw.lessons.check("1a", 0.5)._repr_html_()):
        assert "&lt;" not in clean_html(html)
