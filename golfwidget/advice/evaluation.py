"""Runs a question's playouts, in batches, with memory that does not grow.

A draw or an opening pick shows a card and leaves a second choice in the same turn: its follow-up.
The follow-ups are raced for each kind of card, and the option is then played with the winners. The
races have deals of their own, since winners that were valued on the deals that chose them would
look better than they are.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import islice, pairwise, starmap
from typing import Final, NamedTuple

import numpy as np
import numpy.typing as npt

from golfwidget.advice.python_playouts import PythonPlayouts
from golfwidget.advice.question import CHAMPION, SAME_CHANCE, STRONG_BOT, OracleOptions, Question
from golfwidget.display.host import ProgressBar
from golfwidget.display.numbers import points_jump
from golfwidget.engine.arguments import read_seed
from golfwidget.engine.players import Player
from golfwidget.engine.position import Position
from golfwidget.engine.rules import Rules
from golfwidget.kernel.compiled.play import Numbers
from golfwidget.kernel.compiled.state import RIVAL, SCORES, SHOWN
from golfwidget.kernel.playouts import (
    Playouts,
    follow_up_code,
    holes_led_by,
    largest_net,
    option_records,
)
from golfwidget.kernel.rule_data import Record
from golfwidget.kernel.tally import (
    COUNT,
    FINISHES,
    NET,
    OBJECTIVE,
    Sums,
    Tally,
    Totals,
    add_contests,
    match_wins,
)
from golfwidget.kernel.threads import check_stop, map_on_threads, thread_count

RACING_ROUNDS: Final[dict[int, tuple[int, ...]]] = {
    0: (0, 2048),
    2048: (2048, 12_288),
    **{4**power: (0, 4 ** (power - 2), 4 ** (power - 1), 4**power) for power in range(8, 15)},
}
"""By playout count, the rounds of the follow-ups' race that are then due, as their deals' bounds.

The race grows with the playouts and starts afresh at deal 0, so that the cost of a wrong winner
stays far below the margin.
"""

SHORT_FIRST_ROUNDS: Final = {0: (0, 256, 512, 1024), 512: (1024, 2048)}
"""For slow playouts, the first round comes in parts, so that the losers drop out sooner."""

DROPPED_AT: Final = 2.5
"""A choice leaves its race when it trails the leader by this many standard errors."""

FINALISTS: Final = 4
"""At most so many choices race on after `_FIRST_REPORT` deals. The rest seldom gain anything."""

SIMULATED_MATCHES: Final = 2**14
"""How often the later holes of a match are played. More playouts leave this part of the margin."""

_RACE_DEALS_FROM: Final = 2**30
_LATER_DEALS: Final = SIMULATED_MATCHES + FINISHES - 1  # A playout uses FINISHES in a row.
_FIRST_REPORT: Final = 2048  # playouts, so that it waits for the first racing round alone
_EARLY_COUNTS: Final = (128, 256, 512, 1024)  # for the history, within the first batch
_SMALLEST_PIECE: Final = 512  # whole vectors on any CPU
_LAST_TURN_BATCH: Final = 16_384  # Such playouts are so short that Python would take most time.
_MOST_BATCHES: Final = 64  # between two reports
_HISTORY_GROWTH: Final = 1.15
_NO_TARGET: Final = 2**30
_ENOUGH_FOR_A_TIE: Final = 256  # deals


class Race(NamedTuple):
    """Finds the best of some choices with few playouts, by dropping those that fall behind.

    It holds separate contests between the same choices, one for each kind of card that may show.
    """

    choices: Sums  # [contest, place]: the leader first
    entered: Sums  # [contest]: how many places are still in
    sums: Sums  # [contest, place, COUNT ... OBJECTIVE]
    products: Sums  # [contest, place, place]: of objectives on the same deal

    @classmethod
    def between(cls, n_choices: int, contests: Sequence[bool] = (True,)) -> Race:
        """Line the choices up for each contest that can take place. Ties go to the earliest."""
        shape = len(contests), n_choices
        return cls(
            np.broadcast_to(np.arange(n_choices), shape),
            np.where(contests, n_choices, 1),
            np.zeros((*shape, OBJECTIVE + 1), np.int64),
            np.zeros((*shape, n_choices), np.int64),
        )

    @property
    def is_decided(self) -> bool:
        """Whether every contest is down to one choice."""
        return bool(self.choices.shape[1] == 1)

    def winner_uncertainty(self, column: int) -> npt.NDArray[np.float64]:
        """Return, by contest, how far the mean of a sum could move with another winner."""
        means = self.sums[..., column] / np.maximum(self.sums[:, :1, COUNT], 1)
        is_in = np.arange(means.shape[1]) < self.entered[:, None]
        # A choice that always ties the leader has lost the tie-break on points, so ignore it.
        squares = self.products.diagonal(axis1=1, axis2=2)
        never_differs = squares + squares[:, :1] == 2 * self.products[:, 0]
        is_in &= ~(never_differs & (self.sums[:, :1, COUNT] >= _ENOUGH_FOR_A_TIE))
        return np.asarray((abs(means - means[:, :1]) * is_in).max(axis=1))

    def after(
        self, batches: Iterable[tuple[Numbers, Numbers, Numbers]], swing: int, tolerance: float = 0
    ) -> Race:
        """Add one round of playouts, and drop the choices that are now clearly worse.

        A batch has results and objectives by place, and each deal's contest. A few deals may have
        missed a rare turn of luck, so one of size `swing` is allowed for. Of the choices whose
        mean objective is within `tolerance` of the highest, the best in net points leads.
        """
        sums, lower = self.sums.copy(), np.zeros_like(self.products)
        for batch in batches:
            add_contests(*batch, self.entered, sums, lower)
        products = self.products + lower + np.tril(lower, -1).transpose(0, 2, 1)

        contest, place = np.arange(len(sums))[:, None], np.arange(sums.shape[1])
        is_out = place >= self.entered[:, None]
        objectives, nets, count = sums[..., OBJECTIVE], sums[..., NET], sums[:, :1, COUNT]
        top = np.lexsort((nets, -objectives, is_out))[:, :1]
        gaps = (objectives[contest, top] - objectives).astype(float)
        squares = products[contest, place, place] + products[contest, top, top]
        spread = squares - 2 * products[contest, place, top] - gaps**2 / np.maximum(count, 1)
        gaps[gaps < tolerance * count] = 0
        is_out |= gaps**2 > DROPPED_AT**2 * (spread + swing**2)

        entered = (~is_out).sum(axis=1)
        if count.sum() >= _FIRST_REPORT:
            entered = entered.clip(max=FINALISTS)
        order = np.lexsort((nets, gaps, is_out))[:, : entered.max()]
        kept = products[contest[..., None], order[..., None], order[:, None]]
        return Race(self.choices[contest, order], entered, sums[contest, order], kept)


class PlayoutSums(NamedTuple):
    """The playouts so far. `history` has their sums at earlier counts, ever further apart."""

    tally: Tally
    races: Mapping[str, Race]  # between the follow-ups of each option that has any
    history: tuple[Sums, ...] = ()
    samples: tuple[Numbers, ...] = ()

    def plus(self, later: PlayoutSums) -> PlayoutSums:
        """Return these playouts and the next ones together."""
        tally, history = self.tally, self.history
        if not history or tally.playouts >= _HISTORY_GROWTH * history[-1][0, COUNT]:
            history = (*history, tally.sums)
        samples = self.samples + later.samples
        return PlayoutSums(tally.plus(later.tally), later.races, history, samples)

    def only(self, kept: Mapping[str, int]) -> PlayoutSums:
        """Return the playouts of some options, which are given with their rows."""
        tally, rows = self.tally, list(kept.values())
        products = tally.products[:, rows][:, :, rows]
        return PlayoutSums(
            tally._replace(sums=tally.sums[rows], products=products, nets=tally.nets[rows]),
            {option: race for option, race in self.races.items() if option in kept},
            tuple(sums[rows] for sums in self.history),
            tuple(scores[rows] for scores in self.samples),
        )


class Evaluator:
    """Plays a question's options out. Inside `stop_when`, any method may raise `StoppedError`."""

    def __init__(self, question: Question) -> None:
        position, lineup, options = question.position, question.lineup, question.options
        self._question, self._rules, self._seed = question, position.rules, read_seed(options.seed)
        if any(bot.built_in == CHAMPION for bot in lineup.bots):  # It may first have to learn.
            from golfwidget.training import champion

            champion.player_for(self._rules)
        models, is_python = lineup.in_inference, lineup.route == "python"
        bots, doubted = models if is_python else lineup.bots, lineup.replaced_in(models)
        kernel = Playouts(position, bots, self._seed, options.infer, doubted, models)
        self._playouts = PythonPlayouts(question, kernel, self._seed) if is_python else kernel
        is_slow = question.usual_playouts <= _FIRST_REPORT
        self._rounds = RACING_ROUNDS | SHORT_FIRST_ROUNDS if is_slow else RACING_ROUNDS
        self._bar = ProgressBar(0, "", wanted=False)
        # What one stroke of luck, such as a pair, can do to a playout's objective.
        self.swing = {"net": 2 * points_jump(self._rules), "win": 1, "match": FINISHES}[options.by]
        self._codes = {
            option: np.array([follow_up_code(self._rules, each) for each in follow_ups])
            for option, follow_ups in question.follow_ups.items()
        }
        if options.by == "match":
            self._later_totals = self._play_later_holes()

    def advance(
        self, more: int, so_far: PlayoutSums | None = None, *, early: bool = False
    ) -> Iterator[PlayoutSums]:
        """Add `more` playouts, reporting now and then; with `early`, soon and often."""
        done, races = (so_far.tally.playouts, so_far.races) if so_far else (0, {})
        size = _LAST_TURN_BATCH if self._playouts.is_last_turn else self._playouts.batch_size
        pending, records = self._batches(done, done + more, size), self.records(races)
        at_once = most = max(_MOST_BATCHES, min(self._threads, 4 * _MOST_BATCHES))
        if early and self._question.is_quick:
            at_once = max(1, _FIRST_REPORT // size)
        elif early:
            at_once = most = self._threads
        while group := list(islice(pending, at_once)):
            work = []
            for deals in group:
                if deals.start in self._rounds:
                    races = self.race_follow_ups(deals.start, races)
                    records = self.records(races)
                work.append((records, deals, races))
            for later in map_on_threads(self._evaluate, work, self._threads):
                so_far = so_far.plus(later) if so_far else later
            assert so_far is not None, "a group has at least one batch"
            yield so_far
            at_once = min(2 * at_once, most)

    def finish(self, more: int, so_far: PlayoutSums | None, progress: bool) -> PlayoutSums:
        """Add `more` playouts, and report only at the end. A long run may show its `progress`."""
        done = so_far.tally.playouts if so_far else 0
        due = [bounds for count, bounds in self._rounds.items() if done <= count < done + more]
        total = more + len(self._codes) * sum(bounds[-1] - bounds[0] for bounds in due)
        with ProgressBar(total, "deals", "Playing out", wanted=progress) as self._bar:
            return deque(self.advance(more, so_far), maxlen=1).pop()

    def race_follow_ups(self, playouts: int, races: Mapping[str, Race]) -> Mapping[str, Race]:
        """Run the racing rounds that are due after so many playouts."""
        for deals in starmap(range, pairwise(self._rounds[playouts])):
            if deals.start == 0:
                unseen = self._question.position.unseen
                may_show = [unseen.get(kind, 0) > 0 for kind in self._rules.kinds]
                races = {name: Race.between(len(c), may_show) for name, c in self._codes.items()}
            races = {option: self._race(option, race, deals) for option, race in races.items()}
        return races

    def records(self, races: Mapping[str, Race]) -> Record:
        """Return the options for the kernel, each with the follow-ups that lead its race."""
        options = list(self._question.mirrors)
        records = option_records(self._rules, options)
        for option, race in races.items():
            self._add_follow_ups(records[options.index(option), None], option, race)
        return records

    def play(self, records: Record, deals: range) -> tuple[Numbers, Numbers]:
        """Return the kernel's results, and each playout's objective: the more, the better.

        Both arrays may be padded after the last deal.
        """
        check_stop()
        results = self._playouts.run(records, deals)
        self._bar.advance(len(deals))
        if self._question.by == "match":
            target = self._rules.play_to or _NO_TARGET
            return results, match_wins(results, deals.start, self._later_totals, target)
        leads = results[:, RIVAL] - results[:, SCORES]
        return results, leads if self._question.by == "net" else (leads > 0).astype(np.int16)

    def _batches(self, start: int, stop: int, size: int) -> Iterator[range]:
        """Split the deals at multiples of `size`, and wherever a racing round is due."""
        while start < stop:
            rounds = [count for count in self._rounds if count > start]
            end = min(stop, start - start % size + size, *rounds)
            yield range(start, end)
            start = end

    def _evaluate(self, work: tuple[Record, range, Mapping[str, Race]]) -> PlayoutSums:
        (records, deals, races), rules = work, self._rules
        results, objectives = self.play(records, deals)

        def tally(count: int) -> Tally:
            finisher = rules.finisher_may_tie, rules.finisher_penalty
            return Tally.of(results, objectives, count, largest_net(rules), bool(races), *finisher)

        early = [] if deals.start else [count for count in _EARLY_COUNTS if count < len(deals)]
        keeps = self._question.options.keep_samples
        samples = (results[:, [SCORES, RIVAL], : len(deals)],) if keeps else ()
        return PlayoutSums(tally(len(deals)), races, tuple(tally(n).sums for n in early), samples)

    def _race(self, option: str, race: Race, deals: range) -> Race:
        if race.is_decided:
            self._bar.advance(len(deals))
            return race
        places, threads = race.choices.shape[1], self._threads
        records = option_records(self._rules, [option] * places)
        self._add_follow_ups(records, option, race)
        entered = np.where(race.entered > 1, race.entered, 0)
        records["plays_on"][:, : len(entered)] = np.arange(places)[:, None] < entered

        def contested(start: int) -> tuple[Numbers, Numbers, Numbers]:
            part = range(start, min(start + size, starts.stop))
            results, objectives = self.play(records, part)
            return results, objectives, results[0, SHOWN, : len(part)]

        size = min(
            2 * self._playouts.batch_size,
            -(-len(deals) // (threads * _SMALLEST_PIECE)) * _SMALLEST_PIECE,
        )
        starts = range(_RACE_DEALS_FROM + deals.start, _RACE_DEALS_FROM + deals.stop, size)
        groups = (starts[at : at + 8 * threads] for at in range(0, len(starts), 8 * threads))
        batches = (each for group in groups for each in map_on_threads(contested, group, threads))
        tolerance = 0 if self._question.by == "net" else SAME_CHANCE * self.swing
        return race.after(batches, self.swing, tolerance)

    def _add_follow_ups(self, records: Record, option: str, race: Race) -> None:
        """Give the first record each contest's leader, the second its runner-up, and so on."""
        places, picks = self._codes[option][race.choices[:, : len(records)]].T
        kinds = slice(len(race.choices))
        records["places"][:, kinds], records["picks"][:, kinds] = places, picks

    def _play_later_holes(self) -> Totals:
        """Return totals by [hole, grid, match], less this hole, wherever the match may end."""
        position, rules, target = self._question.position, self._rules, self._rules.play_to
        bots = self._question.lineup.in_later_holes
        # A user's bot may play differently the next time.
        play = _cached_later_hole if all(bot.built_in for bot in bots) else _later_hole

        def scores(ahead: int) -> Numbers:
            check_stop()
            return play(rules, bots, self._seed, position.first + ahead)

        steps = [np.repeat(np.array(position.totals, np.int32)[:, None], _LATER_DEALS, axis=1)]
        to_play = range(1, position.holes_left + 1)
        threads = thread_count(self._question.options.threads)
        for at in range(0, len(to_play), threads):
            for hole in map_on_threads(scores, to_play[at : at + threads], threads):
                steps = [*(steps if target else ()), steps[-1] + hole]
            # However well this hole goes, every match has reached the target by now.
            if target and steps[-1].max(axis=0).min() - largest_net(rules) >= target:
                break
        return np.stack(steps)

    @property
    def _threads(self) -> int:
        """How many threads to use now, which changes when the machine code arrives."""
        bots = self._question.lineup.bots
        helps = all(bot.likes_threads for bot in bots) and self._playouts.wants_threads
        return thread_count(self._question.options.threads) if helps else 1


def _later_hole(rules: Rules, bots: tuple[Player, ...], seed: int, number: int) -> Numbers:
    start = -(number + 1) * _LATER_DEALS  # apart from the playouts' own deals
    deals = range(start, start + _LATER_DEALS)
    return holes_led_by(number % rules.players, rules, bots, seed, deals)[SCORES:].copy()


_cached_later_hole: Final = lru_cache(maxsize=64)(_later_hole)  # A table asks at every move.


def best_option(position: Position, rng: np.random.Generator | None) -> str:
    """Choose for the `oracle` bot, which needs no figures: race the options to find the best."""
    seed = int(np.random.default_rng(rng).integers(2**63))
    # One thread: in an experiment, the other cores are playing other holes.
    question = Question(position, OracleOptions(seed=seed, you=STRONG_BOT, threads=1))
    options = list(question.mirrors)
    if len(options) == 1:
        return options[0]
    evaluator, race = Evaluator(question), Race.between(len(options))
    records = evaluator.records(evaluator.race_follow_ups(0, {}))
    for deals in (range(256), range(256, 1280), range(1280, 6400)):
        if not race.is_decided:
            played = evaluator.play(records[race.choices[0]], deals)
            race = race.after([(*played, np.zeros(len(deals), np.int16))], evaluator.swing)
    return options[int(race.choices[0, 0])]
