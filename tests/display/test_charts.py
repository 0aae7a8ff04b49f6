import copy
import json
import pickle
from fractions import Fraction
from io import BytesIO

import altair as alt
import numpy as np
import pandas as pd
import pytest

import golfwidget as gw
from golfwidget.display import STATIC, charts
from golfwidget.display.sheet import Columns, Words, chart_drawing, sheet_html
from golfwidget.display.widget import ChartView

WIDGET = "application/vnd.jupyter.widget-view+json"


def dots():
    return alt.Chart(pd.DataFrame({"x": [1, 2], "group": ["a", "b"]})).mark_tick().encode(x="x")


@pytest.mark.parametrize(
    "change",
    [
        lambda chart: chart,
        lambda chart: chart.properties(width=100).interactive(),
        lambda chart: chart + dots(),
        lambda chart: chart | chart,
        lambda chart: (chart | dots()) & chart,
        lambda chart: charts.themed(chart.facet("group")),
        lambda chart: chart.facet("group"),
        lambda chart: chart.repeat(row=["x"]),
        lambda chart: pickle.loads(pickle.dumps(chart)),
        copy.copy,
    ],
)
def test_a_themed_chart_stays_themed_and_offline(change):
    chart = change(charts.themed(dots()))
    assert chart.to_dict()["config"]["range"]["category"] == charts.CATEGORIES
    data, _ = chart._repr_mimebundle_()
    assert data.keys() == {WIDGET, "text/plain", "image/png"}


def test_other_charts_are_left_alone():
    plain = dots()
    before = plain.to_dict()
    charts.themed(plain)._repr_mimebundle_()
    assert plain.to_dict() == before
    assert WIDGET not in plain._repr_mimebundle_()
    assert type(alt.Chart.from_dict(before)) is alt.Chart


def test_a_users_config_wins_over_the_theme():
    config = charts.themed(dots()).configure_axis(labelFontSize=20).to_dict()["config"]
    assert (config["axis"]["labelFontSize"], config["axis"]["labelColor"]) == (20, charts.INK)


def test_show_sends_the_rows_whatever_the_data_transformer(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with alt.data_transformers.enable("json"):
        spec = json.loads(gw.show(dots())._spec)
        assert alt.data_transformers.active == "json"
    assert [row["x"] for rows in spec["datasets"].values() for row in rows] == [1, 2]


def test_show_has_no_row_limit():
    chart = alt.Chart(pd.DataFrame({"x": range(6000)})).mark_tick().encode(x="x")
    assert [len(rows) for rows in json.loads(gw.show(chart)._spec)["datasets"].values()] == [6000]
    with pytest.raises(alt.MaxRowsError):
        chart.to_dict()


def test_show_sends_missing_numbers_as_null():
    chart = alt.Chart(alt.InlineData(values=[{"x": float("nan")}])).mark_tick().encode(x="x:Q")
    assert "NaN" not in gw.show(chart)._spec


def test_show_refuses_what_is_not_a_chart():
    with pytest.raises(gw.GolfError, match="'DataFrame', which is not a chart"):
        gw.show(pd.DataFrame())


def test_text_in_a_chart_stays_text_in_html():
    text = '"><img src=x>\x00'
    parts = [Words(text), Columns([text], [[text]])]
    view = ChartView(dots().properties(title=text), above=parts, below=parts)
    html = sheet_html(*parts)
    assert (html.count("&lt;img"), html.count("<img")) == (3, 0)
    assert "image/png" in view._repr_mimebundle_()[0]


def test_a_name_cannot_end_the_script_of_a_saved_page(tmp_path):
    name = "</script><!--"
    chart = charts.themed(dots().properties(title=name))
    chart.save(tmp_path / "c.html")
    for page in ((tmp_path / "c.html").read_text(encoding="utf-8"), chart.to_html()):
        assert name not in page
        spec, _ = json.JSONDecoder().raw_decode(page.partition("var spec = ")[2])
        assert spec["title"] == name


def test_a_chart_is_saved_on_white_unless_it_has_a_background(tmp_path):
    chart = charts.themed(dots()).properties(title="no\x00 XML")
    chart.save(tmp_path / "c.png")
    assert (tmp_path / "c.png").read_bytes().startswith(b"\x89PNG")
    for each, colour in [(chart, "white"), (chart.configure(background="pink"), "pink")]:
        each.save(tmp_path / "c.svg")
        assert f'fill="{colour}"' in (tmp_path / "c.svg").read_text(encoding="utf-8")
    assert "background" not in chart.to_dict()


def test_show_draws_fractions_as_numbers():
    frame = pd.DataFrame({"p": [Fraction(1, 16), 1, None], "name": list("abc")})
    ticks = alt.Chart(frame).mark_tick().encode(x="p", y="name")
    inline = alt.Chart(alt.InlineData([{"p": Fraction(1, 4)}])).mark_tick().encode(x="p:Q")
    spec = json.loads(gw.show(ticks | inline)._spec)
    assert spec["hconcat"][0]["encoding"]["x"]["type"] == "quantitative"
    sent = sorted(([row["p"] for row in rows] for rows in spec["datasets"].values()), key=len)
    assert sent == [[0.25], [0.0625, 1, None]]
    assert type(ticks.data["p"][0]) is Fraction


def test_vega_is_served_on_request_and_not_inside_the_widget(monkeypatch):
    view, sent = gw.show(dots()), []
    monkeypatch.setattr(view, "send", lambda message, buffers: sent.extend(buffers))
    for message in ({"type": "vega"}, {"type": "other"}, None, "vega"):
        view._handle_custom_msg(message, [])
    assert sent == [(STATIC / "vega.js").read_bytes()]
    assert len(json.dumps(view.get_state())) < len(sent[0]) / 20


def test_vega_ships_with_its_licences():
    notices = (STATIC / "vega.licences.txt").read_text(encoding="utf-8")
    assert all(f"\n{package} " in notices for package in ("vega", "vega-lite", "vega-embed"))


def linear(colour):
    channels = np.array(list(bytes.fromhex(colour[1:]))) / 255
    return np.where(channels > 0.04045, ((channels + 0.055) / 1.055) ** 2.4, channels / 12.92)


@pytest.mark.parametrize("page", ["#ffffff", "#111111"])
@pytest.mark.parametrize("colour", [charts.BLUE, charts.ORANGE, charts.GREY])
def test_the_colours_that_carry_meaning_show_on_light_and_dark(colour, page):
    dark, light = sorted(linear(each) @ [0.2126, 0.7152, 0.0722] for each in (colour, page))
    assert (light + 0.05) / (dark + 0.05) >= 3


def test_the_general_charts_draw_their_rows():
    rows = [{"label": f"n{n}", "n": n, **charts.estimate_row(n / 8, 0.01, "rate")} for n in (2, 1)]
    curve = charts.curve_chart(rows, alt.X("n:Q"), "Holes won", "rate", colour=alt.Color("label:N"))
    histogram = charts.histogram_chart([charts.share_row(-1, 0.25)], "Net points", "net")
    svg = chart_drawing((curve | histogram).to_dict()).svg
    assert all(text in svg for text in (">n2<", "12.5% ± 1.0", "mark-line", "25.00%"))


@pytest.mark.parametrize(("kind", "start"), [("png", b"\x89PNG"), ("pdf", b"%PDF")])
def test_a_chart_is_saved_to_an_open_file(kind, start):
    charts.themed(dots()).save(file := BytesIO(), kind, scale_factor=2)
    assert file.getvalue().startswith(start)
