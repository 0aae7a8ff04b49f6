"""The live sampler: run an experiment, and watch its estimate settle. Its page is js/sampler/."""

from __future__ import annotations

import inspect
import sys
from collections.abc import Mapping
from contextlib import suppress
from math import inf, nan
from time import monotonic
from typing import Annotated, Final, Self, cast, get_args
from weakref import WeakMethod

import msgspec
import traitlets

from golfwidget.display.host import host
from golfwidget.display.sheet import Part
from golfwidget.display.widget import bundle
from golfwidget.engine.arguments import Seed, listed, one_of, whole_number
from golfwidget.engine.errors import ArgumentError, GolfError
from golfwidget.lessons.boxes import ESTIMATED, EnterText, PredictionField
from golfwidget.lessons.exercise import Answer
from golfwidget.lessons.reading import as_text, read_number
from golfwidget.lessons.sampler_view import (
    GUESS,
    RunTrials,
    SamplerRequest,
    SamplerState,
    SamplerTab,
    ShowTab,
    StartAgain,
    sampler_picture,
    sampler_specs,
    sampler_state,
)
from golfwidget.lessons.sampling import (
    UNNAMED,
    DeckSource,
    Sample,
    Trial,
    UnfinishedError,
    check_function,
    explain_failure,
    left_to_write,
    trial_source,
)
from golfwidget.widgets.base import read_request
from golfwidget.widgets.saved_work import (
    SavingWidget,
    digest,
    is_answered,
    mark_answered,
    when_answered,
)

MOST_TRIALS: Final = 100_000_000
_MOST_A_CLICK: Final = 10_000
_SECONDS_A_FRAME: Final = 0.25
_SECONDS_BETWEEN_FRAMES: Final = 0.02  # so that a click on Start again gets the lock
_LARGEST_BATCH: Final = 10_000
_NO_CHANCE: Final = "{} is not a chance. Write one like 0.25, 1/4 or 25%."
_MIXED: Final = (
    "Your trial returns True or False some of the time, and other numbers the rest. A chance needs "
    "True or False every time. With “or” and “and”, write out each comparison: a == 5 or b == 5."
)


class _SavedTrials(msgspec.Struct):
    """Trials are saved as their seed and count, and dealt again unless `code` has changed."""

    code: str
    seed: str
    count: Annotated[int, msgspec.Meta(ge=0, le=MOST_TRIALS)]
    tab: SamplerTab
    batch: Annotated[int, msgspec.Meta(ge=2, le=_LARGEST_BATCH)]


class Sampler(SavingWidget):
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
        exact: the true value, or a dict of them by name, drawn once there is a prediction.
        exact_after: the name of an exercise that asks for `exact`, which then stays hidden until
            that is worked out or its solution is shown. A copy of the estimate will not do.
        predict: a question that must be answered before the buttons work, or False to draw
            `exact` with no prediction.
        view: the chart to start on: "estimate", "outcomes" or "repeats".
        batch: how many trials make each of the repeated estimates.
        cards: what the deck holds: rules, a position's unseen cards, or a list. Default: 52 cards.
        title: the heading. Default: the first line of the trial's docstring.
        seed: makes the trials repeatable.
    """

    _esm, _css = bundle("sampler")
    _to_revive = "Run the notebook to get the sampler's buttons."
    _specs = traitlets.Dict().tag(sync=True)
    _view = traitlets.Dict().tag(sync=True)
    _entry = traitlets.Any(None, allow_none=True).tag(sync=True)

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
        title: str | None = None,
        seed: Seed = None,
    ) -> None:
        check_function("trial", trial, "deck")
        self._sample = Sample(trial, cards, seed)
        self._exact, self._exact_after = _read_exact(exact), as_text(exact_after)
        self._title = _heading(trial) if title is None else str(title)
        self._tab: SamplerTab = one_of("view", view, get_args(SamplerTab))
        self._batch = whole_number("batch", batch, 2, _LARGEST_BATCH)
        self._to_write, self._failure, self._queued = left_to_write(trial), "", 0
        self._prediction = self._prediction_field(predict)
        self._guess: float | None = None
        self._needs_prediction = bool(predict)
        self._asks = bool(self._exact if predict is None else predict)
        held = list(map(str, self._sample.deck.cards))
        self._name = digest(getattr(trial, "__name__", ""), self._title, predict, held)
        self._code = digest(trial_source(trial), as_text(seed))
        super().__init__(_specs=sampler_specs())
        self._worker = self._jobs.worker("trial", self._fail)
        self._publish()
        if self._exact_after:
            ESTIMATED[self._exact_after] = list(self._exact.values())
            # The reference is weak, so that a sampler whose cell is run again can be freed.
            refresh = WeakMethod(self._refresh)
            when_answered(self._exact_after, lambda: (alive := refresh()) and alive(), object())

    @property
    def trials(self) -> int:
        """How many trials have been counted."""
        return self._sample.counted

    @property
    def estimate(self) -> float | dict[str, float]:
        """The rate or mean so far, by name if there are several. NaN before the first trial."""
        return self._latest("estimate")

    @property
    def margin(self) -> float | dict[str, float]:
        """The estimate's 95% margin."""
        return self._latest("margin")

    def predict(self, guess: Answer) -> Self:
        """Make the prediction, as typing it does, and return the sampler."""
        with self._lock:
            value = read_number(guess, GUESS) if as_text(guess) else 0
            if not 0 <= value <= 1 and self._estimates_a_chance():
                raise ArgumentError(_NO_CHANCE.format(guess))
            self._prediction.enter(guess)
            mark_answered(self._prediction.name)
            self._guess, self._failure = float(value), ""
            self._publish()
        return self

    def run(self, trials: int) -> Self:
        """Run more trials, as the buttons do, and return the sampler.

        In a notebook, a trial that fails is explained in a sentence. Elsewhere its error is raised.
        """
        count = whole_number("trials", trials, 0, MOST_TRIALS)
        with self._lock:
            self._failure = ""
            try:
                self._run_trials(0 if self._to_write else count, reraise=host() == "no kernel")
            finally:
                self._publish()
            if self._failure:
                sys.stderr.write(f"{self._failure}\n")  # The sampler may not be on the page.
        return self

    def _prediction_field(self, predict: str | bool | None) -> PredictionField:
        if isinstance(predict, str):
            return PredictionField(predict, predict)
        subject = next((f" for {name}" for name in self._exact if name), "")
        hope = " Then you can see the exact value." if self._exact and not self._exact_after else ""
        question = f"What do you predict{subject}?{hope}"
        return PredictionField(digest(self._title, self._exact), question)

    def _estimates_a_chance(self) -> bool:
        """Whether the trial returns True or False. Before the first, uncounted trials tell."""
        sample = self._sample
        if not (sample.series or self._to_write):
            sample = Sample(sample.trial, sample.cards, seed=0)
            deadline = monotonic() + _SECONDS_A_FRAME
            with suppress(Exception):  # A trial that fails is reported when it is really run.
                while not sample.series and monotonic() < deadline:
                    sample.run_one()
        return sample.is_rate

    def _latest(self, field: str) -> float | dict[str, float]:
        with self._lock:
            series = self._sample.series
            values: dict[str, float] = {key: getattr(series[key].latest, field) for key in series}
        return values.get(UNNAMED, values or nan)

    def _handle(self, message: object) -> None:
        match read_request(message, SamplerRequest):
            case RunTrials(trials):
                self._queue(whole_number("trials", trials, 0, _MOST_A_CLICK))
            case StartAgain():
                self._queued = 0
                self._sample.restart(self._sample.deck.random.getrandbits(64))
                self._queue(0)
            case ShowTab(tab, batch):
                self._tab, self._batch = tab, whole_number("batch", batch, 2, _LARGEST_BATCH)
                self._publish()
            case EnterText(text):
                self.predict(text)

    def _restore(self, section: str, name: str, value: object) -> None:
        if section == "predictions":
            try:
                self.predict(str(value))
            except GolfError as error:  # It was made while the trial was unfinished.
                self._fail(f"Please predict again. {error}")
        elif (saved := msgspec.convert(value, _SavedTrials)).code == self._code:
            self._tab, self._batch, self._queued = saved.tab, saved.batch, saved.count
            self._sample.restart(saved.seed)
            self._run_for_a_frame()

    def _queue(self, trials: int) -> None:
        self._queued += 0 if self._view["waits_for"] else trials
        self._run_for_a_frame()

    def _run_for_a_frame(self) -> None:
        """Run trials for a moment, so that a slow experiment shows progress and can be stopped."""
        self._failure = ""
        self._queued = self._run_trials(self._queued, _SECONDS_A_FRAME)
        self._publish()
        if self._queued:
            self._worker.start(lambda _job: self._run_for_a_frame, _SECONDS_BETWEEN_FRAMES)
        else:
            self._worker.cancel()

    def _run_trials(self, count: int, seconds: float = inf, *, reraise: bool = False) -> int:
        """Run trials until the time is up, and return how many are left. A failure ends them."""
        now = self._jobs.scheduler.now
        deadline, is_timed = now() + seconds, seconds < inf
        try:
            for left in range(count, 0, -1):
                if is_timed and now() >= deadline:
                    return left
                self._sample.run_one()
        except UnfinishedError as error:
            self._to_write = str(error)
        except (Exception, SystemExit) as error:
            if reraise:
                raise
            self._failure = explain_failure(error, self._sample.trial)
        return 0

    def _rest(self) -> None:
        self._queued = 0

    def _fail(self, reason: str) -> None:
        self._failure = reason
        self._publish()

    def _refresh(self) -> None:
        with self._lock:
            self._publish()

    def _publish(self) -> None:
        """Send the page its state. The exact value does not leave the kernel before it is due."""
        sample, prediction = self._sample, self._prediction
        count = sample.counted + sample.skipped + self._queued
        is_unpredicted = self._asks and not prediction.text
        awaited = "" if is_answered(self._exact_after) else self._exact_after
        marks = {
            f"Exact: {name}" if name else "Exact": value
            for name, value in self._exact.items()
            if name in (UNNAMED, *sample.series) and not (is_unpredicted or awaited)
        }
        if self._guess is not None and self._guess_fits():
            marks[GUESS] = self._guess
        marks = marks if sample.series else {}
        state = sampler_state(sample, marks, self._title, self._tab, self._batch)
        if awaited and self._exact and sample.series:
            state["marks"].append({"label": "Exact", "text": f"after {awaited}", "line": ""})
        state["note"] = self._to_write or self._failure or self._likely_slip()
        if self._to_write or (self._needs_prediction and is_unpredicted):
            state["waits_for"] = "trial" if self._to_write else "prediction"
        self._view = dict(state)
        if self._asks:
            prediction.is_sealed |= bool(count and prediction.text)
            self._entry = dict(prediction.state())
            self._save(prediction.section, prediction.name, prediction.text or None)
        saved = _SavedTrials(self._code, str(sample.seed), count, self._tab, self._batch)
        self._save("trials", self._name, msgspec.to_builtins(saved) if count else None)

    def _guess_fits(self) -> bool:
        return not self._sample.is_rate or 0 <= (self._guess or 0) <= 1

    def _likely_slip(self) -> str:
        """Name a slip that Python runs without complaint, such as `top or bottom == 10`."""
        series, exact = self._sample.series, self._exact
        if not series:
            is_stuck = self._sample.skipped >= 100
            return "No trial has counted yet: each returned None. Is a return missing?" * is_stuck
        if unknown := [name for name in exact if name and name not in series]:
            if UNNAMED in series:
                return "The trial returns one result, so exact must be a number, not a dict."
            results = listed(map(repr, series), "and")
            return f"exact names {unknown[0]!r}, but the trial's results are {results}."
        for name, one in series.items():
            if one.is_mixed and 0 <= exact.get(name, exact.get(UNNAMED, nan)) <= 1:
                return _MIXED
        return "" if self._guess_fits() else _NO_CHANCE.format(self._prediction.text)

    def _picture(self) -> list[Part]:
        title, *parts = sampler_picture(cast("SamplerState", self._view), [*self._sample.series])
        return [title, *(self._prediction.picture() if self._asks else []), *parts]

    def __repr__(self) -> str:
        return f"<Sampler: {self._view['summary']}>"


def _read_exact(exact: Answer | Mapping[str, Answer] | None) -> dict[str, float]:
    named = exact if isinstance(exact, Mapping) else {UNNAMED: exact} if as_text(exact) else {}
    return {str(name): float(read_number(value, "exact")) for name, value in named.items()}


def _heading(trial: Trial) -> str:
    is_plain = inspect.isfunction(trial) or inspect.ismethod(trial)
    return ((is_plain and inspect.getdoc(trial)) or "").partition("\n")[0]
