"""Playouts on the engine, for bots that are plain Python.

The kernel still deals, so these meet the same cards as compiled playouts with the same number, and
their results go into the same tally.
"""

from collections.abc import Sequence
from itertools import chain
from random import Random

from golfwidget.advice.question import Question
from golfwidget.engine.cards import Card, Slot
from golfwidget.engine.hole import Deal, Hole, deal_from, unknown_places
from golfwidget.kernel.compiled import state
from golfwidget.kernel.compiled.play import Numbers
from golfwidget.kernel.playouts import Playouts, follow_up_code, option_records
from golfwidget.kernel.rule_data import Record, card_code, numbers
from golfwidget.kernel.threads import check_stop


class PythonPlayouts:
    """Does the work of `Playouts`, on the deals of a `dealer` that has compiled bots."""

    batch_size, is_last_turn, wants_threads = 32, False, False

    def __init__(self, question: Question, dealer: Playouts, seed: int) -> None:
        position, rules, bots = question.position, question.position.rules, question.lineup.bots
        self._question, self._dealer, self._seed, self._rules = question, dealer, seed, rules
        self._seats = [(position.seat + grid) % len(bots) for grid in range(len(bots))]
        self._players = [bots[self._seats.index(seat)] for seat in range(len(bots))]
        self._places = [(self._seats[grid], at) for grid, at in unknown_places(position)]
        self._any_deal = deal = deal_from(position, Random(0))
        in_grids = (deal.grids[seat][at].card for seat, at in self._places)
        self._unseen = [*filter(None, in_grids), *deal.stock]
        # The moves come as the kernel's codes, so keep what each code stands for.
        codes = option_records(rules, list(question.mirrors))[["action", "slot"]].tolist()
        self._options = dict(zip(codes, question.mirrors, strict=True))
        self._follow_ups = {
            follow_up_code(rules, f): f for f in chain(*question.follow_ups.values())
        }

    def run(self, options: Record, deals: range) -> Numbers:
        """Return `results[option, row, deal]`, as the kernel would."""
        results = numbers(len(options), state.SCORES + len(self._seats), len(deals))
        results[:] = 0
        first = self._seats[self._question.position.first]
        for at, kinds in enumerate(self._dealer.dealt_kinds(deals).T.tolist()):
            check_stop()
            deal, name = self._with_suits(deals[at], kinds), f"{self._seed} {deals[at]}"

            def reshuffle(earlier: int, cards: list[Card], name: str = name) -> list[Card]:
                return Random(f"{name} {earlier}").sample(cards, len(cards))

            for option, rows in zip(options, results, strict=True):
                hole = Hole(self._rules, self._players, deal, first, reshuffle)
                rows[state.SHOWN, at] = shown = self._begin(hole, option)
                if option["plays_on"][shown]:
                    rows[state.RIVAL :, at] = self._play_on(hole, deals[at])
        return results

    def _with_suits(self, number: int, kinds: Sequence[int]) -> Deal:
        """Lay out unseen cards of these kinds: the unknown slots, then the stock, top first."""
        by_kind: dict[int, list[Card]] = {}
        for card in Random(f"{self._seed} {number} suits").sample(self._unseen, len(kinds)):
            by_kind.setdefault(card_code(self._rules, card), []).append(card)
        cards = [by_kind[kind].pop() for kind in kinds]
        grids = [list(grid) for grid in self._any_deal.grids]
        for (seat, at), card in zip(self._places, cards, strict=False):
            grids[seat][at] = Slot(card, grids[seat][at].seen)
        stock = tuple(reversed(cards[len(self._places) :]))
        return self._any_deal._replace(grids=tuple(map(tuple, grids)), stock=stock)

    def _begin(self, hole: Hole, option: Record) -> int:
        """Play an option to the end of its turn, and return the kind of card that it showed."""
        seat, name = self._seats[0], self._options[option["action"], option["slot"]]
        hole.play(name, seat)
        if name not in self._question.follow_ups:
            return 0
        shown = card_code(self._rules, hole.hand or hole.grids[seat][option["slot"]].card)
        for move in self._follow_ups[option["places"][shown], option["picks"][shown]]:
            hole.play(move, seat)
        return shown

    def _play_on(self, hole: Hole, number: int) -> tuple[int, ...]:
        """Let the bots finish the hole, and return its rows from RIVAL on."""
        seats = enumerate(self._players)
        hole.play_out([bot.seeded(self._seed, number, seat) for seat, bot in seats])
        scores = list(map(hole.scores.__getitem__, self._seats))
        ended_by = state.NOBODY if hole.ended_by is None else self._seats.index(hole.ended_by)
        return (min(scores[1:]), hole.turns_played, ended_by, *scores)
