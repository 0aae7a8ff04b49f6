"""`gw.review`: asks the Oracle about each decision of one game, or of many."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias, TypedDict, Unpack, overload

from golfwidget.advice.oracle import oracle
from golfwidget.coach.decisions import decisions, net_points, opponents_of
from golfwidget.coach.grading import Judgement
from golfwidget.coach.progress import Progress
from golfwidget.coach.reviewed import Review as Review
from golfwidget.coach.shelf import Entry, Shelf, find_seat, is_path, place_of
from golfwidget.display.host import ProgressBar
from golfwidget.engine.arguments import read_seed, shown
from golfwidget.engine.errors import ArgumentError
from golfwidget.engine.game import Game

Place: TypeAlias = str | os.PathLike[str]


class _Asking(TypedDict, total=False):
    playouts: int | None
    seed: int | str | None
    opponents: object
    you: object
    python: bool
    by: str


@overload
def review(game: Game, seat: int | str | None = None, **keywords: Unpack[_Asking]) -> Review: ...
@overload
def review(
    game: Place | Iterable[Game | Place], seat: int | str | None = None, **keywords: Unpack[_Asking]
) -> Review | Progress: ...
def review(
    game: Game | Place | Iterable[Game | Place],
    seat: int | str | None = None,
    *,
    playouts: int | None = None,
    seed: int | str | None = 0,
    opponents: object = None,
    you: object = "math",
    python: bool = False,
    by: str = "net",
) -> Review | Progress:
    """Grade each of a seat's decisions, on what that player knew then.

    A game or a saved one gives a `Review`. A folder, or a list of any of these, gives a `Progress`.
    `seat` is a number or a name. Left out, it is 0 in a single `Game`, and else the first person's.
    The keywords are `gw.oracle`'s, which is asked about every decision.

    >>> game = Game(seed=1)
    >>> game.play("draw")
    >>> review(game).table[["hole", "played"]]
       hole played
    0     1   draw
    """
    keywords = {"playouts": playouts, "seed": read_seed(seed), "opponents": opponents}
    keywords |= {"you": you, "python": python, "by": by}
    if isinstance(game, Game):
        return _review_one(game, 0 if seat is None else seat, keywords)
    if not isinstance(game, Iterable | os.PathLike):
        raise ArgumentError(
            f"Expected a Game, such as table.game, or a folder of saves, not {shown(game)}."
        )
    if is_path(game) and not os.path.isdir(place := place_of(game)):  # noqa: PTH112 - never raises
        if not os.path.exists(place):  # noqa: PTH110
            raise ArgumentError(f"There is no saved game or folder called {str(place)!r}.")
        return _review_one(Game.load(place), seat, keywords)
    shelf = Shelf(game, seat)
    names = [entry.name for entry in shelf.entries]
    return Progress(dict(zip(names, _review(shelf.entries, keywords), strict=True)), shelf.skipped)


def _review_one(game: Game, seat: object, keywords: dict[str, Any]) -> Review:
    entry = Entry("", game, find_seat(game, seat), list(range(1, game.hole + 1)))
    return _review([entry], keywords)[0]


def _review(entries: Sequence[Entry], keywords: dict[str, Any]) -> list[Review]:
    work = []
    for _, game, seat, holes in entries:
        with game.lock:
            made = [each for hole in holes for each in decisions(game, hole, seat)]
            results = net_points(game, seat)
        asked = dict(keywords)
        if asked["opponents"] is None:
            asked["opponents"] = opponents_of(game, seat)
        work.append((made, results, asked))
    reviews = []
    with ProgressBar(sum(len(made) for made, *_ in work), "decisions", "Reviewing") as bar:
        for made, results, asked in work:
            judgements = []
            for each in made:
                judgements.append(Judgement(each, oracle(each.position, progress=False, **asked)))
                bar.advance()
            reviews.append(Review(judgements, results, asked))
    return reviews
