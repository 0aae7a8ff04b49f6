"""The Past games panel. Its page is js/past/, and the saves are its only store.

Listing the saves replays no move, so that hundreds take a moment.
"""

from __future__ import annotations

import os
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import lru_cache, partial
from itertools import combinations, pairwise
from math import inf
from pathlib import Path
from string import capwords
from typing import TYPE_CHECKING, Any, Final, Literal, NamedTuple, TypeAlias, TypedDict

import msgspec

from golfwidget.advice.question import OracleOptions
from golfwidget.coach.decisions import played_holes, scored_holes
from golfwidget.engine.arguments import listed, name_key
from golfwidget.engine.errors import ArgumentError, GolfError, SaveError
from golfwidget.engine.files import read_file, refused_with
from golfwidget.engine.game import Game
from golfwidget.engine.hole import has_unshown
from golfwidget.engine.presets import presets
from golfwidget.engine.rule_fields import extra_name
from golfwidget.engine.rules import Rules, varied
from golfwidget.engine.saving import SavedGame
from golfwidget.widgets.base import Request, read_request
from golfwidget.widgets.coach_panel import CoachPanel
from golfwidget.widgets.panel import Panel
from golfwidget.widgets.scheduler import Action, Job
from golfwidget.widgets.session import Session
from golfwidget.widgets.wording import counted, table_names, whole

if TYPE_CHECKING:
    from golfwidget.widgets.review import Review

_NO_AUTOSAVE: Final = (
    'This table keeps no games. To keep them, start it with gw.Golf(autosave="round.golf.json").'
)
_NO_MATCH: Final = "Every match that you play at this table will be listed here."

Purpose = Literal["Resume", "Review"]


class MatchRow(TypedDict):
    """A saved match, last played at `time`, in seconds since 1970. A damaged one has no `game`."""

    file: str
    time: float
    game: str
    result: str
    totals: str  # the lowest first, or else why the file cannot be read
    buttons: list[Purpose]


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
    purpose: Purpose


class ShowProgress(Request, tag="progress"):
    """Asks for a person's progress, or with null stops working it out."""

    person: str | None


PastRequest: TypeAlias = OpenPastMatch | ShowProgress


class PastMatch(NamedTuple):
    """What a file says of its match.

    `history` is text that grows with each move, so an earlier save's starts a later one's.
    """

    path: Path
    history: str
    row: MatchRow
    extra: object = None  # the name of its scoring function
    people: Mapping[str, int] = {}  # each one's seat
    final_totals: Mapping[str, int] = {}  # by name, if the match has a result


class PastGamesPanel(Panel):
    """Lists the matches beside the file that `autosave` names. `resume` puts one on the table."""

    name = "past"

    def __init__(
        self,
        session: Session,
        coach: CoachPanel,
        autosave: Callable[[], Path | None],
        resume: Callable[[Game], None],
    ) -> None:
        super().__init__(session)
        self._coach, self._autosave, self._resume = coach, autosave, resume
        self._lister = session.jobs.worker("list of games", lambda why: self._show([], why))
        self._reviewer = session.jobs.worker("review", self._fail)
        self._matches: list[PastMatch] = []
        self._message = ""
        self._person: str | None = None
        self._progress: ProgressView | None = None
        self._reviews: dict[tuple[str, int], Review] = {}  # by a match's history, and the seat
        self._listed_at: tuple[Game, int] | None = None  # and how many holes it had finished

    def table_changed(self) -> None:
        """Keep the list up to date while it is showing, and do no work while it is not."""
        if not self.is_open:
            self._listed_at = None
            self._reviewer.cancel()
        elif self._listed_at != (now := (self.session.game, len(self.session.game.scores))):
            self._listed_at = now
            self._lister.start(partial(self._list, self._autosave()))

    def receive(self, message: Mapping[str, object]) -> None:
        """Open a match, or work out a person's progress."""
        match read_request(message, PastRequest):
            case OpenPastMatch(file, purpose):
                found = [each for each in self._matches if each.path.name == file]
                if not found:
                    raise ArgumentError("That match is no longer in the list.")
                is_on_table = found[0].path == self._autosave()
                if purpose == "Review":
                    self._coach.review(None if is_on_table else self._load(found[0]))
                elif not is_on_table:
                    self._resume(self._load(found[0]))
                    self.session.show_panel(None)
            case ShowProgress(person):
                self._person, self._progress = person, None
                self._show(self._matches, self._message)

    def _list(self, autosave: Path | None, _job: Job) -> Action:
        matches = past_matches(autosave) if autosave else []
        return partial(self._show, matches, _NO_MATCH if autosave else _NO_AUTOSAVE)

    def _show(self, matches: list[PastMatch], message: str) -> None:
        self._matches, self._message = matches, message
        self._reviewer.cancel()
        if self._person is not None and self.is_open:
            self._reviewer.start(partial(self._review_all, self._person, matches))
        self._publish()

    def _load(self, match: PastMatch) -> Game:
        """Open a match. A file keeps only the names of functions, so it borrows the table's."""
        table = self.session.game
        extra = table.rules.extra
        game = Game.load(match.path, extra if extra and extra_name(extra) == match.extra else None)
        functions = {player.label: player for player in table.players if player.is_function}
        game.reseat(functions.get(p.label, p) if p.is_missing else p for p in game.players)
        return game

    def _review_all(self, person: str, matches: list[PastMatch], job: Job) -> None:
        """Review the latest match first, and draw what there is so far, since 500 take long."""
        from golfwidget.widgets.review import review_games

        seats = [
            (match, seat)
            for match in matches
            for name, seat in match.people.items()
            if "Review" in match.row["buttons"] and name_key(name) == name_key(person)
        ]
        reviews: dict[str, Review] = {}
        skipped: dict[str, str] = {}
        for count, (match, seat) in enumerate(seats):
            try:
                if (key := (match.history, seat)) not in self._reviews:
                    if job.frame_is_due(0.1 * count**0.5):
                        so_far = _progress_view(person, reviews, skipped, count / len(seats))
                        job.report(self._draw, so_far)
                    holes = played_holes(game := self._load(match), seat, scored_holes(game))
                    self._reviews[key] = review_games({"": holes}, OracleOptions(seed=0))[""]
                reviews = {match.path.name: self._reviews[key]} | reviews
            except GolfError as error:
                skipped[match.path.name] = str(error)
        job.report(self._draw, _progress_view(person, reviews, skipped, 1))

    def _draw(self, progress: ProgressView) -> None:
        self._progress = progress
        self._publish()

    def _fail(self, reason: str) -> None:
        self._draw(_progress_view(self._person or "", {}, {}, 1) | {"headline": reason})

    def _publish(self) -> None:
        people = {name_key(name): name for match in self._matches[::-1] for name in match.people}
        at_table = [name_key(self.session.names[seat]) for seat in self.session.people]
        self.publish(
            PastState(
                message="" if self._matches else self._message,
                matches=[match.row for match in self._matches],
                pairings=pairings(self._matches),
                people=[people[key] for key in sorted(people, key=lambda key: key not in at_table)],
                progress=self._progress,
            )
        )


def past_matches(autosave: Path) -> list[PastMatch]:
    """Return the matches with a move in them, the latest first. Each is listed at its furthest."""
    stem, dot, suffixes = map(re.escape, autosave.name.partition("."))
    is_save = re.compile(rf"{stem}(-\d+)?{dot}{suffixes}|.*\.golf\.json").fullmatch
    found = []
    with suppress(OSError), os.scandir(autosave.parent) as entries:  # The table shows this fault.
        for entry in (each for each in entries if is_save(each.name)):
            with suppress(OSError):  # It has just been renamed.
                stat, is_on_table = entry.stat(), entry.name == autosave.name
                found.append(_read(entry.path, is_on_table, stat.st_mtime, stat.st_size))
    ordered = sorted(filter(None, found), key=lambda each: (each.history, each.path == autosave))
    furthest = [one for one, then in pairwise(ordered) if not then.history.startswith(one.history)]
    return sorted(furthest + ordered[-1:], key=lambda each: -each.row["time"])


def pairings(matches: Iterable[PastMatch]) -> list[PairingRow]:
    """Count the finished matches of each two players, the most frequent first.

    Two bots are no pairing if they played with a person.
    """
    spelling: dict[str, str] = {}
    winners: defaultdict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
    for match in matches:
        for (one, own), (other, theirs) in combinations(match.final_totals.items(), 2):
            if not match.people or one in match.people or other in match.people:
                pair = [spelling.setdefault(name_key(name), name) for name in (one, other)]
                winners[tuple(sorted(pair))]["" if own == theirs else pair[own > theirs]] += 1
    rows = []
    for pair_of, wins in sorted(winners.items(), key=lambda item: (-item[1].total(), item[0])):
        names = sorted(pair_of, key=lambda name: -wins[name])
        rows.append(PairingRow(names=names, wins=[wins[name] for name in names], ties=wins[""]))
    return rows


@lru_cache(maxsize=2000)
def _read(file: str, is_on_table: bool, time: float, _size: int) -> PastMatch | None:
    """Read a file, once for each time that it has changed."""
    path = Path(file)
    row = MatchRow(file=path.name, time=time, game="", result="", totals="", buttons=[])
    try:
        saved = SavedGame.read(read_file(path))
        rules, title = _named_rules(msgspec.json.encode(saved.rules))
        players = [seat.player() for seat in saved.seats]
        names, scores = table_names(players), [hole.scores for hole in saved.holes if hole.scores]
        if any(len(each) != rules.players for each in (names, *scores)):
            raise SaveError("Its rules, seats and scores do not agree.")
    except (GolfError, UnicodeError) as error:
        row["result"], row["totals"] = f"{path.name} could not be read", str(error)
        return PastMatch(path, f"{file}\n", row)
    if not saved.holes[0].moves:
        return None
    totals = {name: sum(hole[seat] for hole in scores) for seat, name in enumerate(names)}
    is_over = len(scores) >= rules.holes or max(totals.values()) >= (rules.play_to or inf)
    is_made_up = any(hole.scores and has_unshown(hole.marks) for hole in saved.holes)
    row["game"], row["result"] = title, "On the table" if is_on_table else "Unfinished"
    row["totals"] = " · ".join(names)
    if is_made_up:
        row["result"] = "From notes that lack some cards"
    elif scores:
        ranked = sorted(names, key=totals.__getitem__)
        winners = [name for name in ranked if totals[name] == totals[ranked[0]]]
        outcome = f"{listed(winners, 'and')} {'tied' if winners[1:] else 'won'}"
        row["result"] = (
            outcome if is_over else f"{row['result']}, after {counted(len(scores), 'hole')}"
        )
        row["totals"] = " · ".join(f"{name}\N{NBSP}{whole(totals[name])}" for name in ranked)
    row["buttons"] += [] if is_over or is_on_table else ["Resume"]
    row["buttons"] += ["Review"] if scores else []
    lines = [title, *names, *(line for hole in saved.holes for line in (hole.stock, *hole.moves))]
    history = "".join(f"{line}\n" for line in lines)
    people = {name: seat for seat, name in enumerate(names) if players[seat].is_person}
    final = totals if is_over and not is_made_up else {}
    return PastMatch(path, history, row, saved.rules.get("extra"), people, final)


@lru_cache
def _named_rules(written: bytes) -> tuple[Rules, str]:
    """Return a save's rules without any scoring function, and the game's name and length."""
    fields: dict[str, Any] = msgspec.json.decode(written)
    extra = fields.pop("extra", None)
    with refused_with("Its rules are refused:"):
        rules = Rules(**fields)
    match = {"players": rules.players, "holes": rules.holes, "play_to": rules.play_to}
    title = "House rules"
    for name, preset in presets.items():
        with suppress(GolfError):  # It cannot seat so many.
            if varied(preset, match) == rules and not extra:
                title = capwords(name)
    length = f"to {rules.play_to} points" if rules.play_to else counted(rules.holes, "hole")
    return rules, f"{title}, {length}"


def _progress_view(
    person: str, reviews: Mapping[str, Review], skipped: Mapping[str, str], done: float
) -> ProgressView:
    from golfwidget.coach.charts import progress_chart
    from golfwidget.widgets.review import Progress

    view = ProgressView(person=person, done=done, headline="", chart=None, notes=[])
    try:
        progress = Progress(reviews, skipped)
    except ArgumentError as nothing_to_review:
        return view | {"headline": str(nothing_to_review) if done == 1 else ""}
    view["headline"] = progress.headline
    view["chart"] = progress_chart(progress.summary, progress.themes).to_dict(validate=False)
    view["notes"] = [progress.assumptions, *progress.left_out]
    return view
