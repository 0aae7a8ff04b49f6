"""What Past games tells its page, and is asked by it."""

from typing import Literal, TypeAlias, TypedDict

from golfwidget.widgets.base import Request


class MatchRow(TypedDict):
    """A saved match, last played at `time`, in seconds since 1970. `totals` go lowest first."""

    file: str
    time: float
    game: str
    result: str
    totals: str
    is_damaged: bool
    can_resume: bool
    can_review: bool


class PairingRow(TypedDict):
    """How often each of two players has finished a match ahead of the other."""

    names: list[str]
    wins: list[int]
    ties: int


class ProgressView(TypedDict):
    """What a person's decisions have cost. The chart grows until `done` is 1."""

    person: str
    done: float
    headline: str
    trend: str
    chart: dict[str, object] | None
    notes: list[str]


class PastState(TypedDict):
    """The whole panel. `message` stands in for a list with no match in it."""

    message: str
    matches: list[MatchRow]
    pairings: list[PairingRow]
    people: list[str]
    progress: ProgressView | None


class OpenPastMatch(Request, tag="open"):
    """Puts a listed match on the table, or has the coach go over it."""

    file: str
    purpose: Literal["resume", "review"]


class ShowProgress(Request, tag="progress"):
    """Asks for a person's progress, or with null stops working it out."""

    person: str | None


PastRequest: TypeAlias = OpenPastMatch | ShowProgress
