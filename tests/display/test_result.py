import altair as alt

from golfwidget.display.result import Displayable
from golfwidget.display.sheet import Columns, Drawing, Words


class Example(Displayable):
    def __init__(self, *parts):
        self._parts = lambda: parts

    def __repr__(self):
        return "an example"


def test_a_result_without_a_chart_is_html():
    data, _ = Example(Words("a < b"), Columns(["n"], [[1]]))._repr_mimebundle_()
    assert "a &lt; b" in data["text/html"]
    assert data["text/plain"] == "an example"


def test_a_chart_keeps_its_place_among_the_words():
    result = Example(Words("above"), alt.Chart(alt.sequence(0, 9)).mark_tick(), Words("below"))
    above, chart, below = result._display_()._picture()
    assert (above.text, type(chart), below.text) == ("above", Drawing, "below")
    assert result._repr_mimebundle_()[0]["text/plain"] == "an example"
