"""Random numbers from hashing a counter, so a playout's cards depend on its number alone."""

from typing import Final

from golfwidget.kernel.compiled.state import Dice, Plan
from golfwidget.kernel.simd.jit import compiled, inlined
from golfwidget.kernel.simd.lanes import Lanes, Mask, lanes, unsigned_shift, where

RANDOM_BITS: Final = 24


@inlined
def _mixed(value: Lanes) -> Lanes:
    """Scramble 32 bits, with multipliers found by the hash-prospector project."""
    value = (value ^ unsigned_shift(value, 16)) * 0x21F0AAAD
    return (value ^ unsigned_shift(value, 15)) * 0x735A2D97


@compiled
def seed_dice(dice: Dice, plan: Plan, playout: Lanes, stream: int) -> None:
    """Give each playout its own start and its own step, so that no two streams run together."""
    dice.counter = _mixed(_mixed(playout ^ plan.keys[0]) + plan.keys[1] + stream)
    dice.step = _mixed(_mixed(playout ^ plan.keys[2]) + plan.keys[3] + stream) | 1


@inlined
def roll(dice: Dice, rolling: Mask) -> Lanes:
    """Return `RANDOM_BITS` random bits. Only the lanes that roll use a number up."""
    dice.counter = where(rolling, dice.counter + dice.step, dice.counter)
    return unsigned_shift(_mixed(dice.counter), 32 - RANDOM_BITS)


@inlined
def roll_below(dice: Dice, rolling: Mask, limit: Lanes) -> Lanes:
    """Return a random number from 0 to `limit - 1`, for limits up to 255."""
    return lanes(unsigned_shift(roll(dice, rolling) * limit, RANDOM_BITS))
