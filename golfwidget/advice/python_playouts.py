"""Playouts on the engine, for bots that are plain Python.

The kernel still deals, so these meet the same cards as compiled playouts with the same number, and
their results go into the same tally.
"""

from collections.abc import Collection, Sequence
from random import Random
from typing import Final

from golfwidget.engine.cards import Card, Slot
from golfwidget.engine.hole import Deal, Hole, deal_from, unknown_places
from golfwidget.engine.players import BotLike, Player
from golfwidget.engine.position import Position
from golfwidget.kernel.compiled import state
from golfwidget.kernel.compiled.play import Numbers
from golfwidget.kernel.playouts import Playouts
from golfwidget.kernel.rule_data import ACTIONS, Record, card_code, numbers
from golfwidget.kernel.threads import check_stop

_ACTION_NAMES: Final = {code: name for name, code in ACTIONS.items()}


class PythonPlayouts(Playouts):
    """`bots` play each grid. The compiled `models` only weigh the hidden cards."""

    def __init__(
        self,
        position: Position,
        bots: Sequence[Player],
        seed: int,
        infer: bool,
        doubted: Collection[int],
        models: Sequence[BotLike],
    ) -> None:
        super().__init__(position, models, seed, infer, doubted)
        self.batch_size, self.is_last_turn = 32, False
        self._seed, self._rules = seed, position.rules
        self._seats = [(position.seat + grid) % len(bots) for grid in range(len(bots))]
        self._players = [bots[self._seats.index(seat)] for seat in range(len(bots))]
        self._places = unknown_places(position)
        self._any_deal = deal = deal_from(position, Random(0))
        in_grids = (deal.grids[self._seats[grid]][at].card for grid, at in self._places)
        self._unseen = [*filter(None, in_grids), *deal.stock]

    def run(self, options: Record, deals: range) -> Numbers:
        """Return `results[option, row, deal]`, as the kernel would."""
        results = numbers(len(options), state.SCORES + len(self._seats), len(deals))
        results[:] = 0
        for at, (number, kinds) in enumerate(zip(deals, self.dealt_kinds(deals).T, strict=True)):
            check_stop()
            deal = self._with_suits(number, kinds.tolist())
            for option, rows in zip(options, results, strict=True):
                hole = self._hole(deal, number)
                rows[state.SHOWN, at] = shown = self._begin(hole, option)
                if option["plays_on"][shown]:
                    rows[state.RIVAL :, at] = self._play_on(hole, number)
        return results

    def _with_suits(self, number: int, kinds: list[int]) -> Deal:
        """Lay out unseen cards of these kinds: the unknown slots, then the stock, top first."""
        by_kind: dict[int, list[Card]] = {}
        for card in Random(f"{self._seed} {number} suits").sample(self._unseen, len(kinds)):
            by_kind.setdefault(card_code(self._rules, card), []).append(card)
        cards = [by_kind[kind].pop() for kind in kinds]
        grids = [list(grid) for grid in self._any_deal.grids]
        for (grid, at), card in zip(self._places, cards, strict=False):
            slots = grids[self._seats[grid]]
            slots[at] = Slot(card, slots[at].seen)
        stock = tuple(reversed(cards[len(self._places) :]))
        return self._any_deal._replace(grids=tuple(map(tuple, grids)), stock=stock)

    def _hole(self, deal: Deal, number: int) -> Hole:
        def reshuffle(earlier: int, cards: list[Card]) -> list[Card]:
            return Random(f"{self._seed} {number} {earlier}").sample(cards, len(cards))

        return Hole(self._rules, self._players, deal, self._seats[self._position.first], reshuffle)

    def _begin(self, hole: Hole, option: Record) -> int:
        """Play an option to the end of its turn, and return the kind of card that it showed."""
        seat, names = self._seats[0], self._rules.slots
        action, slot, shown = _ACTION_NAMES[option["action"]], option["slot"], 0
        picks = 0
        if action == "draw":
            hole.play("draw", seat)
            shown = card_code(self._rules, hole.hand)
            slot, picks = option["places"][shown], option["picks"][shown]
            action = "dump" if slot == state.NO_SLOT else "place"
        elif action in ("flip", "peek"):
            shown = card_code(self._rules, hole.grids[seat][slot].card)
            picks = option["picks"][shown]
        elif action == "dump" and slot != state.NO_SLOT:
            slot, picks = state.NO_SLOT, 1 << int(slot)
        hole.play(action if slot == state.NO_SLOT else f"{action} {names[slot]}", seat)
        for at, name in enumerate(names):
            if picks >> at & 1:
                hole.play(f"{'peek' if action == 'peek' else 'flip'} {name}", seat)
        if hole.stage == "flip":
            hole.play("pass", seat)
        return shown

    def _play_on(self, hole: Hole, number: int) -> tuple[int, ...]:
        """Let the bots finish the hole, and return its rows from RIVAL on."""
        seats = enumerate(self._players)
        hole.play_out([bot.seeded(self._seed, number, seat) for seat, bot in seats])
        by_seat = hole.scores
        scores = [by_seat[seat] for seat in self._seats]
        ended_by = state.NOBODY if hole.ended_by is None else self._seats.index(hole.ended_by)
        return (min(scores[1:]), hole.turns_played, ended_by, *scores)
