"""The live sampler: run an experiment, and watch its estimate settle. Its page is js/sampler/."""

from __future__ import annotations

import inspect
import sys
from collections.abc import Mapping
from contextlib import suppress
from math import nan
from time import monotonic
from typing import Any, Final, Self, cast, get_args

import traitlets

from golfwidget.display.host import host
from golfwidget.display.numerals import read_number
from golfwidget.display.pictured import bundle
from golfwidget.display.sheet import Part
from golfwidget.engine.arguments import listed, one_of, shown, whole_number
from golfwidget.engine.errors import ArgumentError, GolfError
from golfwidget.lessons._entries import Predicted, digest
from golfwidget.lessons._reading import read_figures
from golfwidget.lessons._sampling import UNNAMED, Sample, Trial
from golfwidget.lessons._trials import UnfinishedError, explain, unfinished
from golfwidget.widgets.answer.view import entry_picture, entry_view, receive_text
from golfwidget.widgets.base import LiveWidget
from golfwidget.widgets.messages import checked
from golfwidget.widgets.sampler.messages import SamplerRequest, SamplerState, SamplerTab
from golfwidget.widgets.sampler.spread import spread_spec
from golfwidget.widgets.sampler.view import sample_view, sampler_picture, sampler_spec

MOST_TRIALS: Final = 100_000_000
_MOST_A_CLICK: Final = 10_000
_SECONDS_A_FRAME: Final = 0.25
_SECONDS_BETWEEN_FRAMES: Final = 0.02  # so that a click on Start again gets the lock
_MOST_TRYOUTS: Final = 200
_LARGEST_BATCH: Final = 10_000
_MIXED: Final = (
    "Your trial returns True or False some of the time, and other numbers the rest. A chance needs "
    "True or False every time. With “or” and “and”, write out each comparison: a == 5 or b == 5."
)


class Sampler(LiveWidget):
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
        exact: the true value, or a dict of them by name, drawn once there is a prediction. The
            names are checked at once, by a trial that is not counted.
        predict: a question that must be answered before the buttons work, or False to draw
            `exact` with no prediction.
        guess: the prediction, given in the cell. `...` means that there is none yet.
        view: the chart to start on: "estimate", "outcomes" or "repeats".
        batch: how many trials make each of the repeated estimates.
        cards: what the deck holds: rules, a position's unseen cards, or a list. Default: 52 cards.
        title: the heading. Default: the first line of the trial's docstring.
        seed: makes the trials repeatable.
    """

    _esm, _css = bundle("sampler")
    _to_revive = "Run the notebook to get the sampler's buttons."
    _spec = traitlets.Dict().tag(sync=True)
    _spread_spec = traitlets.Dict().tag(sync=True)
    _view = traitlets.Dict().tag(sync=True)
    _entry = traitlets.Any(None, allow_none=True).tag(sync=True)

    def __init__(
        self,
        trial: Trial,
        *,
        exact: object = None,
        predict: str | bool | None = None,
        guess: object = None,
        view: SamplerTab = "estimate",
        batch: int = 25,
        cards: object = None,
        title: str | None = None,
        seed: object = None,
    ) -> None:
        _check_trial(trial)
        self._sample = Sample(trial, cards, seed)
        self._exact = _read_exact(exact)
        self._title = _heading(trial) if title is None else str(title)
        self._tab: SamplerTab = one_of("view", view, get_args(SamplerTab))
        self._batch = whole_number("batch", batch, 2, _LARGEST_BATCH)
        self._trial, self._to_do, self._left = trial, unfinished(trial), 0
        self._guess = _read_guess(guess)
        self._asked: Predicted | None = None
        self._insists = bool(predict)
        if self._guess is None and (predict or (self._exact and predict is None)):
            self._asked = self._question(predict)
        self._failure = ""
        if isinstance(exact, Mapping) and not self._to_do:
            try:
                _check_names(self._exact, Sample(trial, cards, seed=0))
            except GolfError as error:
                if host() == "no kernel":
                    raise
                self._failure = str(error)
        # The page looks for a saved prediction as soon as it hears of the widget.
        entry = self._asked and entry_view(self._asked)
        super().__init__(_spec=sampler_spec(), _spread_spec=spread_spec(), _entry=entry)
        self._worker = self._jobs.worker("trial", self._fail)
        if self._asked:
            self._asked.watch(self._publish)
        self._publish()

    def _question(self, predict: object) -> Predicted:
        if isinstance(predict, str):
            return Predicted(predict)
        subject = next((f" for {name}" for name in self._exact if name), "")
        asked = Predicted(f"What do you predict{subject}? Then you can see the exact value.")
        asked.name = digest(self._title, self._exact)
        return asked

    @property
    def trials(self) -> int:
        """How many trials have been counted."""
        return self._sample.counted

    @property
    def estimate(self) -> float | dict[str, float]:
        """The rate or mean so far, by name if there are several. NaN before the first trial."""
        return self._figure("estimate")

    @property
    def margin(self) -> float | dict[str, float]:
        """The estimate's 95% margin."""
        return self._figure("margin")

    def predict(self, guess: object) -> Self:
        """Make the prediction, as typing it does, and return the sampler."""
        with self._lock:
            if self._asked:
                self._asked.enter(guess)
            else:
                self._guess = _read_guess(guess)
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
                for _ in range(0 if self._to_do else count):
                    self._sample.run_one()
            except UnfinishedError as error:
                self._to_do = str(error)
            except Exception as error:
                if host() == "no kernel":
                    raise
                self._failure = explain(error, self._trial)
                sys.stderr.write(f"{self._failure}\n")  # The sampler may not be on the page.
            finally:
                self._publish()
        return self

    def _figure(self, name: str) -> float | dict[str, float]:
        with self._lock:
            series = self._sample.series
            figures: dict[str, float] = {key: getattr(series[key].latest, name) for key in series}
        if not figures:
            return nan
        return figures[UNNAMED] if list(figures) == [UNNAMED] else figures

    def _handle(self, message: object) -> None:
        request = checked(message, SamplerRequest)
        if request["type"] == "run":
            count = whole_number("trials", request["trials"], 0, _MOST_A_CLICK)
            self._left += 0 if self._view["waits_for"] else count
            self._run_for_a_frame()
        elif request["type"] == "clear":
            self._left = 0
            self._sample.clear()
            self._run_for_a_frame()
        elif request["type"] == "show":
            self._batch = whole_number("batch", request["batch"], 2, _LARGEST_BATCH)
            self._tab = request["tab"]
            self._publish()
        elif self._asked:
            receive_text(self._asked, request)

    def _run_for_a_frame(self) -> None:
        """The rest is left for later, so a slow experiment shows progress and can be stopped."""
        now = self._jobs.scheduler.now
        deadline, self._failure = now() + _SECONDS_A_FRAME, ""
        try:
            while self._left and now() < deadline:
                self._sample.run_one()
                self._left -= 1
        except UnfinishedError as error:
            self._left, self._to_do = 0, str(error)
        except (Exception, SystemExit) as error:  # noqa: BLE001 - a student's bug belongs on the page
            self._left, self._failure = 0, explain(error, self._trial)
        self._publish()
        if self._left:
            self._worker.start(lambda _job: self._run_for_a_frame, _SECONDS_BETWEEN_FRAMES)
        else:
            self._worker.cancel()

    def _rest(self) -> None:
        self._left = 0

    def _fail(self, reason: str) -> None:
        self._failure = reason
        self._publish()

    def _publish(self) -> None:
        """Until the prediction is made, the exact value does not leave the kernel."""
        with self._lock:
            asked, exact, guess = self._asked, self._exact, self._guess
            if asked:
                asked.is_chance |= self._sample.is_rate
                exact, guess = exact if asked.is_usable else {}, asked.value
                if self._sample.counted:
                    asked.seal()
                self._entry = dict(entry_view(asked))
            view = sample_view(self._sample, exact, guess, self._title, self._tab, self._batch)
            view["note"] = self._to_do or self._failure or self._mix_up() or view["note"]
            if self._to_do or (self._insists and asked and not asked.is_usable):
                view["waits_for"] = "trial" if self._to_do else "prediction"
            self._view = dict(view)

    def _mix_up(self) -> str:
        """Notice the slip in `top or bottom == 10`, which Python runs without complaint."""
        for name, series in self._sample.series.items():
            if series.is_mixed and 0 <= self._exact.get(name, self._exact.get(UNNAMED, nan)) <= 1:
                return _MIXED
        return ""

    def _picture(self) -> list[Part]:
        parts = sampler_picture(cast("SamplerState", self._view))
        asked = entry_picture(entry_view(self._asked)) if self._asked else []
        return [*parts[:1], *asked, *parts[1:]]

    def __repr__(self) -> str:
        return f"<Sampler: {self._view['summary']}>"


def _check_trial(trial: Any) -> None:  # noqa: ANN401 - whatever a student passed
    try:
        inspect.signature(trial).bind("deck")
    except (TypeError, ValueError):
        raise ArgumentError(
            f"trial must be a function of one argument, the deck, not {shown(trial)}. "
            "Write def trial(deck): ..., and pass its name without brackets."
        ) from None


def _read_guess(guess: object) -> float | None:
    if guess is None or guess is ...:
        return None
    with suppress(GolfError):
        return float(read_figures(guess)[0].value)
    return float(read_number("guess", guess))


def _read_exact(exact: object) -> dict[str, float]:
    if exact is None or exact is ...:
        return {}
    named = exact if isinstance(exact, Mapping) else {UNNAMED: exact}
    return {str(name): float(read_number("exact", value)) for name, value in named.items()}


def _check_names(exact: Mapping[str, float], tryout: Sample) -> None:
    # A trial that fails, or never counts, is reported on the page when it is run.
    with suppress(Exception):
        deadline = monotonic() + _SECONDS_A_FRAME
        while not tryout.series and tryout.skipped < _MOST_TRYOUTS and monotonic() < deadline:
            tryout.run_one()
    if list(tryout.series) == [UNNAMED] and any(exact):
        raise ArgumentError("The trial returns one result, so exact must be a number, not a dict.")
    for name in exact:
        if name and tryout.series and name not in tryout.series:
            names = listed(map(repr, tryout.series), "and")
            raise ArgumentError(f"exact names {name!r}, but the trial's results are {names}.")


def _heading(trial: Trial) -> str:
    is_plain = inspect.isfunction(trial) or inspect.ismethod(trial)
    return ((is_plain and inspect.getdoc(trial)) or "").partition("\n")[0]
