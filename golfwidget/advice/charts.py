"""The Oracle's charts.

Each is drawn from plain rows with a `key`, so that a panel can send the chart once, over
`alt.NamedData`, and afterwards only the rows that change.
"""

from __future__ import annotations

import re
import textwrap
from collections.abc import Sequence
from functools import cache
from math import nan
from typing import Any, Final, TypeVar

import altair as alt

from golfwidget.advice.estimates import Estimates
from golfwidget.advice.explanation import ROUGH_MARGIN, describe, label, points
from golfwidget.display.charts import (
    BLUE,
    DASHES,
    GREY,
    INK,
    ORANGE,
    SKY,
    Rows,
    Source,
    colour_by,
    curve_chart,
    estimate_row,
    histogram_chart,
    layered,
    number_axis,
    share_row,
    themed,
    tooltips,
)
from golfwidget.display.numbers import Unit, estimate_text, fixed, percent, signed, vega_text
from golfwidget.engine.cards import SUIT_GROUPS

_Chart = TypeVar("_Chart", bound=alt.TopLevelMixin)

_STANDINGS: Final = {"best": BLUE, "tied": SKY, "behind": GREY}
_OUTCOMES: Final = {"win": BLUE, "tie": GREY, "loss": ORANGE}
_BY_PLACE: Final = alt.EncodingSortField("place", op="min")
_HEADING: Final[dict[str, Any]] = {"fontSize": 12, "subtitleFontSize": 10, "offset": 3}
_INSET: Final = 7
_ROOM_FOR_MARGINS: Final = 90
_LETTER: Final = 7.1  # pixels, in the widest of the usual fonts
_LINE: Final = 22  # letters
_ROUGH_CHANCE: Final = 0.01  # From this margin on, a chance is written with it.
_DRAW_COLUMNS: Final = [("rank", "Card", 0), ("odds", "Chance", 36), ("best", "Then", 90)]


@cache
def page_specs(by: str) -> dict[str, dict[str, object]]:
    """Return the charts of a panel, without their rows. The first call is slow."""
    rows, padding = alt.NamedData("rows"), {"top": 2, "bottom": 2, "left": 0, "right": 0}
    charts: dict[str, alt.TopLevelMixin] = {
        "ranking": ranking_chart(rows, by, width=140),
        "distribution": distribution_chart(rows, size=(310, 100)),
        "draws": draws_chart(rows, width=300),
        "convergence": convergence_chart(rows, by, size=(300, 130)),
    }
    # The tests validate these; doing so here would delay the first answer.
    return {name: c.to_dict(validate=False) | {"padding": padding} for name, c in charts.items()}


def footnoted(chart: _Chart, note: str) -> _Chart:
    """Put a note under a chart that has no title, so that it goes wherever the chart does."""
    if note:
        look: dict[str, Any] = {"anchor": "start", "offset": 10, "fontSize": 11, "fontWeight": 400}
        chart["title"] = alt.Title(textwrap.wrap(note, 90), orient="bottom", **look)
    return chart


def chance_title(by: str) -> str:
    """Name the chance that is shown beside the net points."""
    return "Match win" if by == "match" else "Win rate"


def ranking_rows(advice: Estimates, played: str | None = None) -> Rows:
    """The rows of `ranking_chart`: one for each set of mirror images."""
    # Settled for each column as a whole, so that it does not turn ragged as the margins shrink.
    is_net_rough = max(row.net_margin for row in advice.rows.values()) >= ROUGH_MARGIN
    is_chance_rough = max(row.chance_margin for row in advice.rows.values()) >= _ROUGH_CHANCE
    rows: Rows = []
    for place, (option, same) in enumerate(advice.mirrors.items()):
        row, name = advice.rows[option], label(same, advice.position)
        net, chance = row.net, row.chance
        behind = f"{points(row.gap)} points" if row.by_points else percent(row.behind)
        margins = f"± {fixed(row.net_margin)} points and ± {percent(row.chance_margin)}"
        standing = f"{behind} behind the best" if place else "The best"
        rows.append(
            {
                "key": option,
                "option": option,
                "options": same,
                "label": name,
                "lines": _lines(name, is_played=played in same),
                "place": place,
                "standing": "best" if place == 0 else "tied" if row.close else "behind",
                "is_played": played in same,
                "net": net,
                "net_low": net - row.net_margin,
                "net_high": net + row.net_margin,
                "net_text": signed(net, 1) + f" ± {fixed(row.net_margin, 1)}" * is_net_rough,
                "win": chance,
                "win_low": max(0.0, chance - row.chance_margin),
                "win_high": min(1.0, chance + row.chance_margin),
                "win_text": estimate_text(
                    chance, row.chance_margin if is_chance_rough else nan, "rate"
                ),
                "tip": f"{standing}. Margins: {margins}.",
            }
        )
    gutter = 10 + _LETTER * max(len(line) for row in rows for line in row["lines"])
    return [row | {"gutter": gutter} for row in rows]


def _lines(name: str, is_played: bool) -> list[str]:
    """Break a row's name into two lines if it is long, or has to say that it was played."""
    text = name + " (your\u00a0move)" * is_played
    if len(text) <= _LINE:
        return [text]
    spaces = [found.start() for found in re.finditer(r"(?<=,) | (?=[(A-Z])", text)]
    middle = min(spaces, key=lambda at: abs(2 * at - len(text)))
    return [text[:middle], text[middle + 1 :]]


def ranking_chart(source: Rows | Source, by: str = "net", width: int = 250) -> alt.HConcatChart:
    """A row per option: its net points, and beside them its win rate. `pointed` marks a row."""
    pointed = alt.param(name="pointed", value="")
    plot_width = alt.param(name="plotWidth", value=width)  # The page keeps this up to date.
    y = alt.Y("option:N", axis=None, sort=_BY_PLACE).scale(type="band", padding=0)
    base = alt.Chart().encode(y=y)
    weight = alt.expr("datum.place == 0 ? 700 : 400")

    def column(figure: str, title: str, hint: str, x: alt.X, left: Any) -> alt.LayerChart:  # noqa: ANN401
        shade = "datum.option == pointed ? 0.24 : datum.place == 0 || datum.is_played ? 0.12 : 0"
        tint = alt.expr(f"datum.is_played && datum.standing == 'behind' ? '{ORANGE}' : '{BLUE}'")
        band = base.mark_rect(color=tint, opacity=alt.expr(shade), aria=False).encode(
            x=alt.value(left), x2=alt.value("width")
        )
        bars = base.mark_bar(height=7, yOffset=7, cornerRadius=1.5).encode(
            x=x, color=colour_by("standing", _STANDINGS)
        )
        margins = base.mark_rule(yOffset=7, strokeWidth=1.5, strokeCap="round", aria=False).encode(
            x=alt.X(f"{figure}_low:Q", axis=None), x2=f"{figure}_high:Q"
        )
        # Where a figure would run into the next column, its margin is left to the whisker.
        text = f"datum.{figure}_text"
        fitted = alt.expr(f"plotWidth < {_ROOM_FOR_MARGINS} ? split({text}, ' ')[0] : {text}")
        figures = base.mark_text(align="left", dy=-4, fontWeight=weight, text=fitted).encode(
            x=alt.value(_INSET)
        )
        heading = alt.Title(title, subtitle=hint, frame="group", dx=_INSET, **_HEADING)
        return alt.LayerChart(
            layer=[band, bars, margins, figures], title=heading, width=width, height=alt.Step(27)
        )

    def scale(field: str, domain: Any = alt.Undefined) -> alt.X:  # noqa: ANN401
        padded = alt.Scale(domain=domain, padding=_INSET, nice=False, zero=True)
        return alt.X(field, type="quantitative", axis=None, scale=padded, stack=None)

    lift = alt.expr("-6 * (length(datum.lines) - 1)")
    names = base.mark_text(
        align="left", fontSize=11.5, lineHeight=12, dy=lift, fontWeight=weight
    ).encode(x=alt.value(alt.expr("6 - datum.gutter")), text="lines:N")
    net = column("net", "Net points", "lower is better", scale("net"), alt.expr("-datum.gutter"))
    win = column("win", chance_title(by), "higher is better", scale("win", [0, 1]), 0)
    origin = alt.XDatum(0, axis=None)
    track = base.mark_bar(height=7, yOffset=7, cornerRadius=1.5, color=GREY, opacity=0.18)
    win.layer.insert(1, track.encode(x=origin, x2=alt.datum(1)))
    zero = base.mark_tick(
        size=11, thickness=1, yOffset=7, color=INK, opacity=0.6, orient="vertical"
    )
    net.layer.append(zero.encode(x=origin))
    columns = [part.encode(tooltip="tip:N") for part in (net + names, win)]
    data = alt.InlineData(source) if isinstance(source, list) else source
    both = alt.hconcat(*columns, data=data, spacing=0, bounds="flush")
    return themed(both.add_params(pointed, plot_width))


def distribution_rows(advice: Estimates, option: str) -> Rows:
    """The rows of `distribution_chart` for one option."""
    shares = advice.net_shares(option).items()
    return [
        share_row(net, share) | {"outcome": "win" if net < 0 else "loss" if net else "tie"}
        for net, share in shares
    ]


def distribution_chart(source: Rows | Source, size: tuple[int, int] = (520, 150)) -> alt.LayerChart:
    """How often the hole ends at each net score, with the line left of which you win."""
    colour = colour_by("outcome", _OUTCOMES)
    chart = histogram_chart(source, "Net points (lower is better)", "net", colour=colour, size=size)
    line = (
        alt.Chart()
        .transform_calculate(won="datum.value < 0 ? datum.share : 0")
        .transform_aggregate(win="sum(won)")
        .transform_calculate(left="-0.5", yes=f"'← win ' + {vega_text('datum.win', 1, 'rate')}")
        .encode(x="left:Q")
    )
    above = line.encode(y=alt.value(-10))
    chart.layer += [
        line.mark_rule(strokeDash=DASHES).encode(y=alt.value(-16), y2=alt.value("height")),
        above.mark_text(align="right", dx=-5, fontWeight=700).encode(text="yes:N"),
        above.mark_text(align="left", dx=5, text="tie or lose →"),
    ]
    return chart


def distributions(advice: Estimates, options: Sequence[str]) -> alt.VConcatChart:
    """Draw the distributions of some options one above the other, on shared scales."""

    def one(option: str) -> alt.LayerChart:
        row = advice.rows[option]
        sums = f"net {signed(row.net, 1)}: your {points(row.score)} against {points(row.rival)}"
        title = alt.Title(describe(option, advice.position), subtitle=sums)
        return distribution_chart(distribution_rows(advice, option)).properties(title=title)

    shared = alt.Resolve(scale=alt.ScaleResolveMap(x="shared", y="shared"))
    return themed(alt.vconcat(*map(one, options), resolve=shared))


def draws_rows(advice: Estimates) -> Rows:
    """The rows of `draws_chart`."""
    average = advice.rows["draw"].net
    uses = {kind: label([use], advice.position) for kind, use in advice.best_uses.items()}
    gutter = _DRAW_COLUMNS[-1][2] + 8 + 0.9 * _LETTER * max(map(len, uses.values()))
    return [
        {
            "key": row["rank"],
            "rank": _short(row["rank"]),
            "place": place,
            "average": average,
            "effect": "win" if row["net"] < average else "loss",
            "net": row["net"],
            "net_low": row["net"] - row["net_margin"],
            "net_high": row["net"] + row["net_margin"],
            "net_text": estimate_text(row["net"], row["net_margin"], "net", 1),
            "win_text": estimate_text(row["win"], row["win_margin"], "rate"),
            "best": uses[row["rank"]],
            "gutter": gutter,
            "odds": percent(row["chance"], 0),
        }
        for place, row in enumerate(advice.draws.to_dict("records"))
    ]


def _short(kind: str) -> str:
    """Write a kind of card narrowly enough for an axis.

    >>> _short("10"), _short("red kings")
    ('10', 'K♥♦')
    """
    cards = SUIT_GROUPS.get(kind)
    rank = cards[0].rank + "".join(card.suit or "" for card in cards) if cards else kind
    return rank.replace("-", "−")


def draws_chart(source: Source, width: int) -> alt.LayerChart:
    """A row per rank: its chance, what to do with it, and your net points against the average."""
    base = alt.Chart().encode(
        y=alt.Y("rank:N", sort=_BY_PLACE, axis=None).scale(type="band", paddingInner=0.35),
        tooltip=tooltips(rank="Card", best="Then", net_text="Net points", win_text="Win rate"),
    )
    axis = number_axis("Net points", "net", 4)
    axis.orient, axis.domain, axis.titlePadding = "top", False, 3
    x = alt.X("net:Q", axis=axis).scale(zero=False, nice=False, padding=4)
    bars = base.mark_bar(cornerRadius=1.5).encode(
        x=x, x2="average:Q", color=colour_by("effect", _OUTCOMES)
    )
    margins = base.mark_rule(aria=False).encode(x="net_low:Q", x2="net_high:Q")
    average = alt.Chart().mark_rule(strokeDash=DASHES, color=INK).encode(x="min(average):Q")
    layers = [bars, margins, average]
    first = alt.Chart().transform_filter("datum.place == 0")
    for field, title, indent in _DRAW_COLUMNS:
        left = alt.value(alt.expr(f"{indent} - datum.gutter"))
        cells = base.mark_text(align="left", fontWeight=700 if field == "rank" else 400)
        heading = first.mark_text(align="left", text=title, fontWeight=600, y=-10, aria=False)
        layers += [cells.encode(x=left, text=f"{field}:N"), heading.encode(x=left)]
    return layered(source, layers, width, alt.Step(17))


def convergence_rows(advice: Estimates, options: Sequence[str]) -> Rows:
    """The rows of `convergence_chart` for some options, best first."""
    by, sets = advice.by, advice.mirrors
    names = {option: label(sets.get(option, [option]), advice.position) for option in options}
    return [
        estimate_row(row[by], row[f"{by}_margin"], _unit(by))
        | {
            "key": f"{row['option']} {row['playouts']}",
            "move": names[row["option"]],
            "place": options.index(row["option"]),
            "playouts": row["playouts"],
        }
        for row in advice.convergence.to_dict("records")
        if row["option"] in options
    ]


def convergence_chart(
    source: Rows | Source, by: str = "net", size: tuple[int, int] = (520, 260)
) -> alt.LayerChart:
    """Each option's estimate and its 95% band, against the number of playouts."""
    x = alt.X("playouts:Q", title="Playouts a move", scale=alt.Scale(type="log", nice=False))
    x["axis"] = alt.Axis(format="~s", grid=False, tickCount=5, labelOverlap=True, labelSeparation=6)
    legend = alt.Legend(title=None, orient="top", columns=size[0] // 150, symbolOpacity=1, offset=6)
    colour = alt.Color("move:N", sort=_BY_PLACE, legend=legend)
    title = "Net points" if by == "net" else chance_title(by)
    return curve_chart(source, x, title, _unit(by), colour=colour, size=size)


def _unit(by: str) -> Unit:
    return "net" if by == "net" else "rate"
