"""The bots that take only a few lines: all but `pro`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from golfwidget.bots.prices import counted_prices, guessed_prices
from golfwidget.bots.routine import check_to_move, routine_move
from golfwidget.engine.position import Position
from golfwidget.engine.settings import DEFAULTS, read_setting

if TYPE_CHECKING:
    import numpy as np

_EASY, _HOUSE, _MATH = DEFAULTS["easy"], DEFAULTS["house"], DEFAULTS["math"]


def random(position: Position, rng: np.random.Generator | None = None) -> str:
    """Pick any legal move with equal chance; golf is only called in place of a turn."""
    import numpy as np

    check_to_move(position)
    moves = [move for move in position.moves if move != "golf" or position.stage == "turn"]
    return moves[np.random.default_rng(rng).integers(len(moves))]


def easy(
    position: Position, *, guess: int = _EASY["guess"], takes_at: int = _EASY["takes_at"]
) -> str:
    """Hope that every unknown card is a 2, and overlook a discard that gains less than 6."""
    return _guessers_move(position, guess, takes_at, weighs_finish=False)


def house(
    position: Position, *, guess: int = _HOUSE["guess"], takes_at: int = _HOUSE["takes_at"]
) -> str:
    """Count an unknown card as 5, and take the discard when it gains 3 or more."""
    return _guessers_move(position, guess, takes_at, weighs_finish=True)


def _guessers_move(position: Position, guess: int, takes_at: int, *, weighs_finish: bool) -> str:
    guess, takes_at = read_setting("guess", guess), read_setting("takes_at", takes_at)
    return routine_move(
        position,
        pricing=lambda view: guessed_prices(view.rules, view.grids[0], guess),
        takes=lambda prices, _, gain: gain >= takes_at * prices.scale,
        weighs_finish=weighs_finish,
    )


def math(position: Position, *, tempo: int = _MATH["tempo"]) -> str:
    """Count the cards that are still unseen, and take the discard if it beats the average draw.

    `tempo` is a bonus, in points, for covering a card that it does not know.
    """
    tempo = read_setting("tempo", tempo)
    return routine_move(
        position,
        pricing=lambda view: counted_prices(view, tempo),
        takes=lambda prices, _, gain: gain > 0 and prices.beats_draw(gain),
    )


def oracle(position: Position, rng: np.random.Generator | None = None) -> str:
    """Play the option that does best in playouts, with `pro` taking the later turns."""
    from golfwidget.advice.bot import best_option  # It brings numba with it.

    return best_option(position, rng)
