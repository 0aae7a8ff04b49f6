"""Advice as a page is sent it, with every figure already written out."""

from typing import TypedDict


class Plot(TypedDict):
    """A Vega-Lite chart, and the rows to draw in it."""

    spec: dict[str, object]
    rows: list[dict[str, object]]


class Stat(TypedDict):
    """A figure and its label."""

    label: str
    text: str


class ReasonView(TypedDict):
    """The best move against another: its lead, the parts that add up to that, and why."""

    lead: str
    parts: list[Stat]
    sentence: str


class OptionView(TypedDict):
    """A set of mirror images. `label` names them in words, and `moves` in the notation."""

    option: str
    label: str
    moves: str
    figures: list[Stat]
    reason: ReasonView
    scores: list[Stat]
    distribution: list[dict[str, object]]


class AdviceView(TypedDict):
    """The Oracle's answer, the best option first. At first it is `compared` with one other."""

    standing: str
    headline: str
    compared: str
    notes: list[str]
    options: list[OptionView]
    legend: str
    assumptions: str
    playouts: str
    ranking: Plot
    distribution_spec: dict[str, object]
    draws: Plot | None
    convergence: Plot
