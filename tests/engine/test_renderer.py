"""A picture that cannot be made costs only the picture."""

import pickle
import subprocess
import sys

import altair as alt
import pytest

import golfwidget as gw
from golfwidget.display.charts import themed
from golfwidget.engine.picture import Drawing, png_bundle
from golfwidget.engine.renderer import Renderer, renderer

TICKS = alt.Chart(alt.sequence(0, 9, as_="x")).mark_tick().encode(x="x:Q")
UNDER_A_LIMIT = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (8 << 30, 8 << 30))
import golfwidget as gw
from golfwidget.display.host import ProgressBar

with ProgressBar(2, "sheets", delay=0) as bar:
    bar.advance()
assert "image/png" in gw.Game(seed=1).position._repr_mimebundle_()[0]
assert "altair" not in sys.modules

import altair as alt
view = gw.show(alt.Chart(alt.sequence(0, 9, as_="x")).mark_tick())
print(view._picture()[0].text, *view._repr_mimebundle_()[0])
"""


def square(side):
    return f"<svg xmlns='http://www.w3.org/2000/svg' width='{side}' height='{side}'/>"


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces the limit.")
def test_a_chart_displays_under_a_memory_limit(tmp_path):
    run = subprocess.run(
        [sys.executable, "-c", UNDER_A_LIMIT],
        capture_output=True,
        text=True,
        cwd=tmp_path,
        check=True,
    )
    assert all(text in run.stdout for text in ("ulimit -v", "widget-view", "image/png"))
    assert not list(tmp_path.iterdir())


def test_a_malformed_font_spoils_only_its_own_picture(tmp_path):
    chart = themed(TICKS).configure(font='a"<b&')
    with pytest.raises(gw.GolfError, match="could not be made"):
        chart.save(tmp_path / "chart.png")
    assert not list(tmp_path.iterdir())
    assert isinstance(gw.show(TICKS)._picture()[0], Drawing)


def test_a_drawing_that_fails_gives_an_empty_output():
    assert png_bundle(Drawing("<svg", 1, 1), "") == ({}, {})


def test_one_process_draws_many_pictures():
    renderer.call("svg_to_png", square(1))
    process = renderer._process
    renderer.call("svg_to_png", square(2))
    assert renderer._process is process


def test_an_interrupted_picture_is_not_taken_for_the_next(monkeypatch):
    def interrupt(_file):
        raise KeyboardInterrupt

    own = Renderer()
    expected = own.call("svg_to_png", square(2))
    with monkeypatch.context() as patch:
        patch.setattr(pickle, "load", interrupt)
        with pytest.raises(KeyboardInterrupt):
            own.call("svg_to_png", square(1))
    assert own.call("svg_to_png", square(2)) == expected
    own.stop()
