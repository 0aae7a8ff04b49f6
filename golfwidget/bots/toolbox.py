"""What the built-in bots use, in points, for people who write their own."""

from fractions import Fraction

from golfwidget.bots.prices import ExpectedPrices, GuessedPrices, Prices
from golfwidget.engine.arguments import one_of
from golfwidget.engine.cards import ONE_EYED_JACKS
from golfwidget.engine.errors import PositionError
from golfwidget.engine.notation import read_card
from golfwidget.engine.position import Position, check_position


def gains(position: Position, card: object = None, prices: str = "math") -> dict[str, Fraction]:
    """Return, by slot, how many points a card would take off the viewer's grid.

    `card` is a card or a key of `position.unseen`. It defaults to the card in hand, or else the
    top discard. `prices` is `"math"` or `"house"`.

    >>> import golfwidget as gw
    >>> position = gw.Position(gw.Rules.card_golf(columns=2), ["9 ? / 4 ?", "? ? / ? ?"], pile="4")
    >>> {slot: int(gain) for slot, gain in gains(position, prices="house").items()}
    {'A1': 13, 'B1': 1, 'A2': 0, 'B2': 1}
    """
    rules = check_position(position).rules
    if card is None:
        card = position.hand or (position.pile[-1] if position.pile else None)
    if card is None:
        raise PositionError("There is no card in hand or on the pile. Say which card to price.")
    typed = read_card("JH" if card == ONE_EYED_JACKS else card)
    if typed.rank not in rules.kind_counts:
        rules.check_cards([typed])
    priced = _prices(position, prices)
    points = (Fraction(gain, priced.scale) for gain in priced.gains(rules.kind(typed)))
    return dict(zip(rules.slots, points, strict=True))


def average_draw(position: Position) -> Fraction:
    """Return what a draw gains on average at `math`'s prices; a card to be dumped gains 0."""
    prices = ExpectedPrices(check_position(position))
    return prices.average_draw() / prices.scale if prices.n_unseen else Fraction(0)


def _prices(position: Position, name: str) -> Prices:
    if one_of("prices", name, ("math", "house")) == "math":
        return ExpectedPrices(position)
    return GuessedPrices(position.rules, position.grids[0])
