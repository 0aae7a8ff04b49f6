"""Games whose cards the test chooses."""

from random import Random

import golfwidget as gw
from golfwidget.engine.cards import Seen, Slot, read_grid, read_pile
from golfwidget.engine.hole import Deal, HoleRecord


def rigged(rules, grids, pile="6", stock=""):
    """Start a hole. `(7)` is a 7 that nobody has seen, and `stock` lists the next draws."""
    deck = list(rules.deck)

    def real(card):
        match = next(c for c in deck if c.rank == card.rank and card.suit in (None, c.suit))
        deck.remove(match)
        return match

    def laid(slot):
        return Slot(real(slot.card), Seen.FACE_UP if slot.face_up else Seen.BY_NOBODY)

    dealt = tuple(tuple(map(laid, read_grid(grid, rules.rows, rules.columns))) for grid in grids)
    discards, draws = tuple(map(real, read_pile(pile))), list(map(real, read_pile(stock)))
    game = gw.Game(rules, seed=0)
    game.holes = [game.replayed(0, HoleRecord(Deal(dealt, discards, (*deck, *reversed(draws)))))]
    return game


def play(game, *moves):
    for move in moves:
        game.play(move)
    return game


def finish_hole(game, bot=gw.bots.house):
    while not game.hole_over:
        game.play(bot(game.position))
    return game


def ranks(cards):
    return " ".join(card.rank or "?" for card in cards)


def shuffle_hidden_cards(game, viewer, seed):
    """Rearrange every card that `viewer` has not seen, in a way that they could not notice."""
    hole, position = game.holes[-1], game.view(viewer)
    players, random = game.rules.players, Random(seed)
    unknown = [
        ((viewer + grid) % players, at, (grid, at) in (position.recycled or ((), ()))[1])
        for grid, slots in enumerate(position.grids)
        for at, slot in enumerate(slots)
        if slot.card is None
    ]
    # After a reshuffle it is public which cards went back into the stock, so those mix apart.
    old = [(seat, at) for seat, at, is_new in unknown if position.recycled and not is_new]
    new = [(seat, at) for seat, at, _ in unknown if (seat, at) not in old]
    for places, stock in ((old, []), (new, hole.stock)):
        cards = [hole.grids[seat][at].card for seat, at in places] + stock
        random.shuffle(cards)
        for seat, at in places:
            hole.grids[seat][at] = Slot(cards.pop(), hole.grids[seat][at].seen)
        stock[:] = cards
    hole._views.clear()
