"""`math`'s gains for a batch bot, compiled. They are worked out from its views alone."""

import numpy as np

from golfwidget.bots.raw_views import DRAWN, NONE, Codes, Indices
from golfwidget.bots.view_prices import Points, Pricer, on_offer
from golfwidget.engine.cards import Seen
from golfwidget.kernel.compiled import state
from golfwidget.kernel.compiled.batch import DIVISOR, GAINS, POINT, PRICERS, REMAINDER
from golfwidget.kernel.compiled.play import PATTERNS
from golfwidget.kernel.rule_data import FLAGS, form_of, kernel_input, numbers
from golfwidget.kernel.simd.structs import allocate


class CompiledPricer(Pricer):
    """Gives the same numbers as the plain one, to the last bit."""

    def gains(self) -> Points:
        """Return n × slots for the card in hand, or else the top discard."""
        cards = on_offer(self.raw)
        prices = self._priced(cards[None])
        gains, point = _exact(prices[GAINS:], prices)
        return np.ascontiguousarray((gains / np.where(cards == NONE, np.nan, point)).T)

    def average_draw(self) -> Points:
        """Return the mean over the unseen cards of the best gain, or of 0 for a dump."""
        unseen = self._unseen().T
        prices = self._priced(np.arange(len(unseen), dtype=np.int8)[:, None])
        best = prices[GAINS:].reshape(len(unseen), len(self.rules.slots), -1).max(axis=1)
        gains, point = _exact(np.maximum(best, 0), prices)
        return np.asarray((gains * unseen).sum(axis=0) / (np.maximum(unseen.sum(0), 1) * point))

    def _unseen(self) -> Codes:
        """In the form for patterns, the counts stay as they were when the turn began."""
        raw = self.raw
        if form_of(self.rules) is not PATTERNS:
            return raw.unseen
        drawn = np.where(raw.stage == DRAWN, raw.hand, NONE)
        return np.asarray(raw.unseen + (drawn[:, None] == np.arange(raw.unseen.shape[1])))

    def _priced(self, cards: Codes) -> Indices:
        rules, form, own = self.rules, form_of(self.rules), self.raw.kinds[:, 0].T
        slots, count = own.shape
        known, priced = numbers(state.KINDS + slots, count), numbers(len(cards), count)
        known[:], priced[:] = 0, 0
        known[: len(rules.kinds), :count] = self._unseen().T
        known[state.KINDS :, :count] = own & (FLAGS[Seen.BY_NOBODY] | state.KIND)  # NONE is all 1s
        priced[:, :count] = np.maximum(cards, 0)
        memory, start = allocate(form.table), kernel_input(rules)
        memory[: len(start)] = start
        prices = np.empty((GAINS + len(cards) * slots, known.shape[1]), np.int32)
        PRICERS[form](memory, known, priced, prices)
        return prices[:, :count]


def _exact(gains: Indices, prices: Indices) -> tuple[Indices, Indices]:
    """Return gains and a point in finer units: the kernel rounds an odd gain."""
    divisor = prices[DIVISOR].astype(np.int64)
    rounding = (gains & 1) * (2 * prices[REMAINDER] - divisor)
    return gains * divisor + rounding, prices[POINT] * divisor
