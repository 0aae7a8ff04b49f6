"""The live sampler: run an experiment, and watch its estimate settle. Its page is js/sampler/."""

from __future__ import annotations

import inspect
import sys
from collections.abc import Mapping
from contextlib import suppress
from math import inf, nan
from time import monotonic
from typing import Annotated, Final, Literal, Self, TypeAlias, get_args

import msgspec
import traitlets

from golfwidget.display.host import host
from golfwidget.display.sheet import Part, Words
from golfwidget.display.widget import bundle
from golfwidget.engine.arguments import Seed, listed, one_of, whole_number
from golfwidget.engine.errors import ArgumentError, GolfError
from golfwidget.lessons import sampling
from golfwidget.lessons.boxes import SAMPLER_TARGETS, EnterText, FieldState, Prediction
from golfwidget.lessons.reading import Answer, as_text, read_number, written
from golfwidget.lessons.sampler_charts import (
    GUESS,
    FigureTile,
    SamplerChart,
    batch_chart,
    estimate_chart,
    estimate_in_words,
)
from golfwidget.lessons.sampling import UNNAMED, Deck, DeckSource, Sample, Trial, are_rates
from golfwidget.widgets.base import Request, read_request
from golfwidget.widgets.board import CardView, card_view
from golfwidget.widgets.saved_work import digest, is_answered, when_answered

SamplerTab: TypeAlias = Literal["estimate", "outcomes", "repeats"]

_MOST_TRIALS: Final = 10_000_000
_MOST_A_CLICK: Final = 10_000
_LARGEST_BATCH: Final = 10_000
_MOST_CARDS: Final = 20
_SECONDS_A_FRAME: Final = 0.25
_SECONDS_BETWEEN_FRAMES: Final = 0.02  # so that a click on Start again gets the lock
_COLOUR_NAMES: Final = ("blue", "orange", "green", "purple", "gold", "light blue")
_MIXED: Final = (
    "Your trial returns True or False some of the time, and other numbers the rest. A chance needs "
    "True or False every time. With “or” and “and”, write out each comparison: a == 5 or b == 5."
)


class SamplerState(msgspec.Struct):
    """The words, the last trial's cards, and the chart that is open."""

    title: str
    trials: int
    count: str
    summary: str
    note: str
    waits_for: Literal["trial", "prediction"] | None
    asks: bool  # for a prediction
    tab: SamplerTab
    batch: int
    chart: SamplerChart
    marks: list[FigureTile]
    hands: list[list[CardView]]
    result: str


class RunTrials(Request, tag="run"):
    """Asks for more trials."""

    trials: int


class StartAgain(Request, tag="clear"):
    """Stops, and forgets every trial."""


class ShowTab(Request, tag="show"):
    """Picks a chart, and how many trials make each repeated estimate."""

    tab: SamplerTab
    batch: int


SamplerRequest: TypeAlias = RunTrials | StartAgain | ShowTab | EnterText


class _SavedTrials(msgspec.Struct):
    """Trials are saved as their seed and count, and dealt again unless `code` has changed."""

    code: str
    seed: str
    count: Annotated[int, msgspec.Meta(ge=0, le=_MOST_TRIALS)]
    tab: SamplerTab
    batch: Annotated[int, msgspec.Meta(ge=2, le=_LARGEST_BATCH)]


class Sampler(Prediction):
    """Buttons that run 1, 100 or 10,000 trials, over a chart of the estimate and its 95% band.

    >>> def pairs(deck):
    ...     top, bottom = deck.deal(2)
    ...     return top.rank == bottom.rank
    >>> sampler = Sampler(pairs, exact=1 / 17, seed=1).run(10_000)
    >>> abs(sampler.estimate - 1 / 17) < sampler.margin
    True

    Args:
        trial: a function of a freshly shuffled `Deck`. It returns True or False for a chance, a
            number for a mean, a dict of those to compare several, or None to not be counted.
            The first line of its docstring is the heading.
        exact: the true value, or a dict of them by name, drawn once there is a prediction.
        exact_after: the name of an exercise that asks for `exact`, which then stays hidden until
            that is worked out or its solution is shown. A copy of the estimate will not do.
        predict: a question that must be answered before the buttons work, or False to draw
            `exact` with no prediction.
        view: the chart to start on: "estimate", "outcomes" or "repeats".
        batch: how many trials make each of the repeated estimates.
        cards: what the deck holds: rules, a position's unseen cards, or a list. Default: 52 cards.
        seed: makes the trials repeatable.
    """

    _esm, _css = bundle("sampler")
    _to_revive = "Run the notebook to get the sampler's buttons."
    _view = traitlets.Dict().tag(sync=True)

    def __init__(
        self,
        trial: Trial,
        *,
        exact: Answer | Mapping[str, Answer] | None = None,
        exact_after: str | None = None,
        predict: str | bool | None = None,
        view: SamplerTab = "estimate",
        batch: int = 25,
        cards: DeckSource = None,
        seed: Seed = None,
    ) -> None:
        sampling.check_function("trial", trial, "deck")
        self._sample = Sample(trial, cards, seed)
        named = exact if isinstance(exact, Mapping) else {UNNAMED: exact} if as_text(exact) else {}
        self._exact = {str(name): float(read_number(one, "exact")) for name, one in named.items()}
        self._exact_after = as_text(exact_after)
        docstring = inspect.getdoc(trial) if inspect.isroutine(trial) else None
        self._title = (docstring or "").partition("\n")[0]
        self._tab: SamplerTab = one_of("view", view, get_args(SamplerTab))
        self._batch = whole_number("batch", batch, 2, _LARGEST_BATCH)
        self._to_write, self._failure, self._queued = sampling.left_to_write(trial), "", 0
        self._needs_prediction = bool(predict)
        self._asks = bool(self._exact if predict is None else predict)
        held = list(map(str, self._sample.deck.cards))
        self._name = digest(getattr(trial, "__name__", ""), self._title, predict, held)
        self._code = digest(sampling.trial_source(trial), as_text(seed))
        super().__init__(self._prediction_field(predict))
        self._worker = self._jobs.worker("trial", self._fail)
        if self._exact_after:
            SAMPLER_TARGETS[self._exact_after] = list(self._exact.values())
            when_answered(self._exact_after, self._publish, waiter=self._name)

    @property
    def trials(self) -> int:
        """How many trials have been counted."""
        return self._sample.counted

    @property
    def estimate(self) -> float | dict[str, float]:
        """The rate or mean so far, by name if there are several. NaN before the first trial."""
        return self._latest()[0]

    @property
    def margin(self) -> float | dict[str, float]:
        """The estimate's 95% margin."""
        return self._latest()[1]

    def predict(self, guess: Answer) -> Self:
        """Make the prediction, as typing it does, and return the sampler."""
        return self.enter(guess)

    def run(self, trials: int) -> Self:
        """Run more trials, as the buttons do, and return the sampler.

        In a notebook, a trial that fails is explained in a sentence. Elsewhere its error is raised.
        """
        count = whole_number("trials", trials, 0, _MOST_TRIALS)
        with self._lock:
            try:
                self._run_trials(0 if self._to_write else count, reraise=host() == "no kernel")
            finally:
                self._publish()
            if self._failure:
                sys.stderr.write(f"{self._failure}\n")  # The sampler may not be on the page.
        return self

    def _latest(self) -> tuple[float, float] | tuple[dict[str, float], dict[str, float]]:
        estimates, margins = {}, {}
        with self._lock:
            for name, results in self._sample.arrays().items():
                estimates[name], margins[name] = sampling.mean_and_margin(results)
        if estimates.keys() - {UNNAMED}:
            return estimates, margins
        return estimates.get(UNNAMED, nan), margins.get(UNNAMED, nan)

    def _prediction_field(self, predict: str | bool | None) -> FieldState:
        if isinstance(predict, str):
            return FieldState(predict, "Predict", predict)
        subject = next((f" for {name}" for name in self._exact if name), "")
        hope = " Then you can see the exact value." if self._exact and not self._exact_after else ""
        question = f"What do you predict{subject}?{hope}"
        return FieldState(digest(self._title, self._exact), "Predict", question)

    def _respond(self, text: str) -> None:
        if text and not 0 <= read_number(text, GUESS) <= 1 and self._estimates_a_chance():
            raise ArgumentError(f"{text} is not a chance. Write one like 0.25, 1/4 or 25%.")
        is_sealed = self._field.is_sealed  # Here, only a trial seals the prediction.
        super()._respond(text)
        self._field.is_sealed, self._failure = is_sealed, ""

    def _estimates_a_chance(self) -> bool:
        """Whether the trial returns True or False. Before the first, uncounted trials tell."""
        sample = self._sample
        if not (sample.results or self._to_write):
            sample = Sample(sample.trial, sample.cards, seed=0)
            deadline = monotonic() + _SECONDS_A_FRAME
            with suppress(Exception):  # A trial that fails is reported when it is really run.
                while not sample.results and monotonic() < deadline:
                    sample.run_one()
        return are_rates(*sample.arrays().values())

    def _handle(self, message: object) -> None:
        match read_request(message, SamplerRequest):
            case RunTrials(trials):
                trials = whole_number("trials", trials, 0, _MOST_A_CLICK)
                self._queued += 0 if self._state.waits_for else trials
                self._run_for_a_frame()
            case StartAgain():
                self._start_again(self._sample.deck.random.getrandbits(64), trials=0)
            case ShowTab(tab, batch):
                self._tab, self._batch = tab, whole_number("batch", batch, 2, _LARGEST_BATCH)
                self._publish()
            case EnterText(text):
                self.enter(text)

    def _restore(self, section: str, name: str, value: object) -> None:
        if section == "predictions":
            try:
                self.enter(str(value))
            except GolfError as error:  # It was made while the trial was unfinished.
                self._fail(f"Please predict again. {error}")
        elif (saved := msgspec.convert(value, _SavedTrials)).code == self._code:
            self._tab, self._batch = saved.tab, saved.batch
            self._start_again(saved.seed, saved.count)

    def _start_again(self, seed: Seed, trials: int) -> None:
        self._sample, self._queued = Sample(self._sample.trial, self._sample.cards, seed), trials
        self._run_for_a_frame()

    def _run_for_a_frame(self) -> None:
        """Run trials for a moment, so that a slow experiment shows progress and can be stopped."""
        self._queued = self._run_trials(self._queued, _SECONDS_A_FRAME)
        self._publish()
        if self._queued:
            self._worker.start(lambda _job: self._run_for_a_frame, _SECONDS_BETWEEN_FRAMES)
        else:
            self._worker.cancel()

    def _run_trials(self, count: int, seconds: float = inf, *, reraise: bool = False) -> int:
        """Run trials until the time is up, and return how many are left. A failure ends them."""
        now = self._jobs.scheduler.now
        deadline, self._failure = now() + seconds, ""
        try:
            for left in range(count, 0, -1):
                if now() >= deadline:
                    return left
                self._sample.run_one()
        except (Exception, SystemExit) as error:
            if reraise:
                raise
            self._failure = sampling.explain_failure(error, self._sample.trial)
        return 0

    def _rest(self) -> None:
        self._queued = 0

    def _fail(self, reason: str) -> None:
        self._failure = reason
        self._publish()

    def _publish(self) -> None:
        with self._lock:
            count = self._sample.tried + self._queued
            self._field.is_sealed |= bool(count and self.text)
            super()._publish()
            self._state = self._describe()
            self._view = msgspec.to_builtins(self._state)
            saved = _SavedTrials(self._code, str(self._sample.seed), count, self._tab, self._batch)
            self._save("trials", self._name, msgspec.to_builtins(saved) if count else None)

    def _describe(self) -> SamplerState:
        sample, series = self._sample, self._sample.arrays()
        marks, tiles = self._marks(are_rates(*series.values())) if series else ({}, [])
        if self._tab == "estimate":
            chart = estimate_chart(series, marks)
        else:
            chart = batch_chart(series, marks, self._batch if self._tab == "repeats" else 1)
        count = f"{sample.tried:,} trial{'s' * (sample.tried != 1)}"
        if sample.counted < sample.tried:
            count = f"{sample.counted:,} counted of {count}"
        count = count if sample.tried else "no trials yet"
        estimates = [f"{name} {estimate_in_words(one)}".strip() for name, one in series.items()]
        is_unpredicted = self._needs_prediction and not self.text
        return SamplerState(
            title=self._title,
            trials=sample.counted,
            count=count,
            summary=", ".join([*estimates, count]),
            note=self._to_write or self._failure or self._likely_slip(),
            waits_for="trial" if self._to_write else "prediction" if is_unpredicted else None,
            asks=self._asks,
            tab=self._tab,
            batch=self._batch,
            chart=chart,
            marks=tiles,
            hands=_last_hands(sample.deck),
            result=_last_result(sample),
        )

    def _marks(self, is_rate: bool) -> tuple[dict[str, float], list[FigureTile]]:
        """Return the guess, and the exact values if they are due, for the chart and as figures."""
        is_awaited = self._exact and self._exact_after and not is_answered(self._exact_after)
        is_due = not is_awaited and (self.text or not self._asks)
        marks = {
            f"Exact: {name}" if name else "Exact": value
            for name, value in self._exact.items()
            if is_due and name in (UNNAMED, *self._sample.results)
        }
        marks |= {GUESS: float(read_number(self.text))} if self.text else {}
        tiles = [FigureTile("Exact", f"after {self._exact_after}")] if is_awaited else []
        for label, value in marks.items():
            line = "2px dotted" if label == GUESS else "1.5px solid"
            tiles.append(FigureTile(label, written(value, 4, is_rate=is_rate), line))
        return marks, tiles

    def _likely_slip(self) -> str:
        """Name a slip that Python runs without complaint, such as `top or bottom == 10`."""
        series, exact = self._sample.results, self._exact
        if not series:
            is_stuck = self._sample.tried >= 100
            return "No trial has counted yet: each returned None. Is a return missing?" * is_stuck
        if unknown := [name for name in exact if name and name not in series]:
            if UNNAMED in series:
                return "The trial returns one result, so exact must be a number, not a dict."
            names = listed(map(repr, series), "and")
            return f"exact names {unknown[0]!r}, but the trial's results are {names}."
        for name, results in series.items():
            is_mixed = bool in map(type, results) and not 0 <= min(results) <= max(results) <= 1
            if is_mixed and 0 <= exact.get(name, exact.get(UNNAMED, nan)) <= 1:
                return _MIXED
        return ""

    def _picture(self) -> list[Part]:
        state, names = self._state, self._sample.results
        top = [Words(state.title, "heading"), *(super()._picture() if self._asks else [])]
        if not names:
            return [*top, Words(f"A sampler, with {state.summary}"), Words(state.note)]
        tiles = [f"{tile.label} {tile.text}" for tile in [*state.chart.tiles, *state.marks]]
        legend = ", ".join(map(" is ".join, zip(names, _COLOUR_NAMES, strict=False)))
        caption = Words(f"{legend}. " * (len(names) > 1) + state.chart.caption, "small")
        figures = Words(" · ".join([state.count, *tiles]))
        return [*top, figures, Words(state.note), caption, state.chart.drawing()]

    def __repr__(self) -> str:
        return f"<Sampler: {self._state.summary}>"


def _last_hands(deck: Deck) -> list[list[CardView]]:
    hands, room = [], _MOST_CARDS
    for hand in deck.hands:
        if shown := hand[:room]:
            hands.append([card_view(card, deck.has_numbers) for card in shown])
            room -= len(shown)
    return hands


def _last_result(sample: Sample) -> str:
    words = []
    for name, result in sample.latest.items():
        said = ("Yes" if result else "No") if isinstance(result, bool) else written(result, 4)
        words.append(f"{name}: {said}" if name else said)
    return " · ".join(words) or ("Not counted" if sample.tried else "")
