import altair as alt
import pytest
from bs4 import BeautifulSoup

import golfwidget as gw
from golfwidget.advice.charts import draws_rows
from golfwidget.display.numbers import estimate_text
from golfwidget.display.sheet import Drawing, Words
from tests.widgets.tables import OPEN_GAME


@pytest.fixture(scope="module")
def advice():
    return gw.oracle(OPEN_GAME, playouts=3000, seed=1, opponents="house")


def rows_of(chart):
    return [row for rows in chart.to_dict()["datasets"].values() for row in rows]


@pytest.mark.parametrize("by", ["net", "win"])
def test_the_chart_has_a_row_per_option_best_first_with_margins(advice, by):
    chart, table = advice.ranked(by).chart(), advice.ranked(by).table
    assert [name for row in rows_of(chart) for name in row["options"]] == list(table["option"])
    table = table[table["option"] != "take C2"]  # the mirror image of C1
    rows = sorted(rows_of(chart), key=lambda row: row["place"])
    assert isinstance(chart, alt.HConcatChart)
    assert [row["option"] for row in rows] == list(table["option"])
    for figure in ("net", "win"):
        assert [row[figure] for row in rows] == list(table[figure])
        margins = [(row[f"{figure}_high"] - row[f"{figure}_low"]) / 2 for row in rows]
        assert margins == pytest.approx(list(table[f"{figure}_margin"]))


def test_a_margin_is_written_out_only_while_it_is_rough(advice):
    assert all("±" in row["net_text"] for row in rows_of(advice.chart()))
    assert not any("±" in row["net_text"] for row in rows_of(advice.extend(47_000).chart()))


def test_changing_one_chart_leaves_the_next_alone(advice):
    before = advice.chart().to_dict()
    advice.chart().hconcat[0].layer.pop()
    assert advice.chart().to_dict() == before


def test_a_neighbour_does_not_inherit_a_charts_spacing_or_scales(advice):
    assert "spacing" not in (advice.chart() | advice.convergence_chart()).to_dict()
    assert "resolve" not in (advice.distribution_chart() & advice.convergence_chart()).to_dict()


def test_the_share_left_of_the_win_line_is_the_win_rate(advice):
    rows = rows_of(advice.distribution_chart())
    assert sum(row["share"] for row in rows) == pytest.approx(1)
    won = sum(row["share"] for row in rows if row["value"] < 0)
    assert won == pytest.approx(advice.table["win"][0])


def test_options_are_read_as_people_type_them(advice):
    chart = advice.distribution_chart("Draw", " take b2")
    assert [part["title"]["text"] for part in chart.to_dict()["vconcat"]] == [
        "Draw a card",
        "Take the 9 and place it over face-down B2",
    ]
    with pytest.raises(gw.GolfError, match=r"'dump' is not an option here\. Choose 'take B2'"):
        advice.convergence_chart("dump")


def test_convergence_ends_on_the_tables_figures(advice):
    last = [row for row in rows_of(advice.convergence_chart()) if row["playouts"] == 3000]
    assert [row["value"] for row in last] == [advice.rows[name].net for name in advice.mirrors]
    assert {row["move"] for row in rows_of(advice.convergence_chart("draw"))} == {"Draw"}


def test_a_draw_that_pairs_a_column_is_better_than_the_average_draw(advice):
    effects = {row["rank"]: row["effect"] for row in draws_rows(advice)}
    assert (effects["9"], effects["10"]) == ("win", "loss")


def test_the_saved_picture_has_the_ranking_and_its_figures_without_any_script(advice):
    (drawing,) = (part for part in advice._display_()._picture() if isinstance(part, Drawing))
    page = BeautifulSoup(drawing.svg, "html.parser")
    texts = [text.text for text in page("text")]
    table = advice.table[advice.table["option"] != "take C2"]
    assert {"Draw", "Take, over the K (A1)"} <= set(texts)
    rates = (estimate_text(row.win, row.win_margin, "rate") for row in table.itertuples())
    assert [text for text in texts if "%" in text] == list(rates)
    assert page.select("script") == []


def test_names_stay_text_in_the_saved_picture():
    game = gw.Game(seats=["Ana", "<img src=x>"], seed=1)
    parts = gw.oracle(game.position, playouts=1)._display_()._picture()
    words = " ".join(part.text for part in parts if isinstance(part, Words))
    assert "you and <img src=x> play on" in words
    assert not any("<img" in part.svg for part in parts if isinstance(part, Drawing))
