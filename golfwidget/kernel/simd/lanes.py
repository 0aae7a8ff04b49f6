"""Lanes: a whole number for each of several playouts, with the usual operators.

Lanes hold 8 bits (`small`), 16 (`lanes`) or 32 (`widen`), and each halving doubles the speed. An
operation works at the size of its widest lanes, to which a plain number is cut, so 8 bits suit only
what stays within -128 to 127. A product has at least 16. A comparison gives a mask, which counts as
0 or 1 in arithmetic.

This is the implementation on numpy arrays. In compiled functions, `llvm` turns each operation into
vector instructions that give the same bits.

>>> cards = small(lane_numbers())
>>> where(cards < 2, cards + 127, -1).array[:4].tolist()
[127, -128, -1, -1]
"""

from __future__ import annotations

import os
from collections.abc import Callable
from contextvars import ContextVar
from functools import lru_cache
from typing import Any, Final, TypeAlias, overload

import numpy as np
import numpy.typing as npt
from numpy._core._multiarray_umath import __cpu_features__  # type: ignore[import-not-found]

from golfwidget.kernel.threads import check_stop

MASK_BITS: Final = 1
SMALL_BITS: Final = 8
NARROW_BITS: Final = 16
WIDE_BITS: Final = 32
_DTYPES: Final = {1: np.dtype(bool), 8: np.dtype("i1"), 16: np.dtype("i2"), 32: np.dtype("i4")}

CPU: Final = os.environ.get("NUMBA_CPU_NAME", "") + os.environ.get(
    "NUMBA_CPU_FEATURES", ""
) or ",".join(f"+{name.lower()}" for name, has in __cpu_features__.items() if has)
"""The features of the CPU that numba compiles for, found without importing numba."""

WIDTH: Final = 128 if "+avx512bw" in CPU else 32
"""Lanes in a vector of machine code. No result depends on it.

With registers to spare, bytes fill two, so that one can work while the other waits for a result.
"""

numpy_width: Final = ContextVar("numpy_width", default=WIDTH)
"""Lanes in a vector on numpy: a multiple of WIDTH. Thousands are needed to outweigh Python."""

Values = npt.NDArray[Any]
Operand: TypeAlias = "Lanes | int"


@lru_cache(maxsize=4096)
def _constant(number: int, bits: int) -> Values:
    return np.array(number & 1 if bits == MASK_BITS else number).astype(_DTYPES[bits])


@lru_cache(maxsize=256)
def _in_every_lane(number: int, bits: int, width: int) -> Lanes:
    return Lanes(_constant(number, bits).repeat(width), bits)


def _array(value: Operand, bits: int) -> Values:
    """Convert to this size as machine code does, by dropping the bits that do not fit."""
    if not isinstance(value, Lanes):
        return _constant(value, bits)
    if value.bits == bits:
        return value.array
    if value.bits == MASK_BITS and bits == SMALL_BITS:
        return value.array.view(_DTYPES[bits])
    return value.array.astype(_DTYPES[bits])


def _common_bits(left: Operand, right: Operand, at_least: int = 0) -> int:
    bits = left.bits if isinstance(left, Lanes) else 0
    if isinstance(right, Lanes) and right.bits > bits:
        bits = right.bits
    if bits >= SMALL_BITS and bits >= at_least:
        return bits
    return at_least or NARROW_BITS  # Plain numbers and masks suggest no size.


def _operator(
    function: Callable[[Values, Values], Values], at_least: int = 0, *, compares: bool = False
) -> Callable[[Lanes, Operand], Lanes]:
    least_bits = at_least or SMALL_BITS

    def apply(left: Lanes, right: Operand) -> Lanes:
        bits = left.bits
        # The first two cases are shortcuts, for nine operations in ten.
        if bits >= least_bits and not isinstance(right, Lanes):
            result = function(left.array, _constant(right, bits))
        elif bits >= least_bits and isinstance(right, Lanes) and right.bits == bits:
            result = function(left.array, right.array)
        else:
            bits = _common_bits(left, right, at_least)
            result = function(_array(left, bits), _array(right, bits))
        return Lanes(result, MASK_BITS if compares else bits)

    return apply


def _floor_divide(left: Values, right: Values) -> Values:
    with np.errstate(all="ignore"):  # Lanes that are not in use may divide by 0.
        return np.floor_divide(left, right)


class Lanes:  # noqa: PLW1641 - == gives a mask
    """A vector of whole numbers, or a mask. It never changes, so `+=` makes a new one."""

    __slots__ = ("array", "bits")
    __array_ufunc__ = None  # so that a numpy number on the left leaves the operation to us

    def __init__(self, array: Values, bits: int) -> None:
        self.array, self.bits = array, bits

    __add__ = __radd__ = _operator(np.add)
    __sub__ = _operator(np.subtract)
    __rsub__ = _operator(lambda left, right: right - left)
    __mul__ = __rmul__ = _operator(np.multiply, NARROW_BITS)
    __floordiv__ = _operator(_floor_divide, NARROW_BITS)
    __rfloordiv__ = _operator(lambda left, right: _floor_divide(right, left), NARROW_BITS)
    __lshift__ = _operator(np.left_shift)
    __rlshift__ = _operator(lambda left, right: right << left)
    __rshift__ = _operator(np.right_shift)
    __rrshift__ = _operator(lambda left, right: right >> left)
    __and__ = __rand__ = _operator(np.bitwise_and, MASK_BITS)
    __or__ = __ror__ = _operator(np.bitwise_or, MASK_BITS)
    __xor__ = __rxor__ = _operator(np.bitwise_xor, MASK_BITS)
    __lt__ = _operator(np.less, compares=True)
    __le__ = _operator(np.less_equal, compares=True)
    __gt__ = _operator(np.greater, compares=True)
    __ge__ = _operator(np.greater_equal, compares=True)
    __eq__ = _operator(np.equal, compares=True)  # type: ignore[assignment]
    __ne__ = _operator(np.not_equal, compares=True)  # type: ignore[assignment]

    def __neg__(self) -> Lanes:
        return 0 - self

    def __invert__(self) -> Lanes:
        return Lanes(~self.array, self.bits)

    @overload
    def __getitem__(self, index: int) -> int: ...
    @overload
    def __getitem__(self, index: Lanes) -> Lanes: ...
    def __getitem__(self, index: Operand) -> Operand:
        """Read one lane, or use the first 16 as a table in which each lane looks up its own."""
        return shuffled(self, index) if isinstance(index, Lanes) else int(self.array[index])

    def __repr__(self) -> str:
        return f"Lanes({self.array!r})"


Mask = Lanes


def resized(value: Operand, bits: int) -> Lanes:
    """Bring lanes to this size, or put a plain number in every lane. Only numpy has this."""
    if isinstance(value, Lanes):
        return value if value.bits == bits else Lanes(_array(value, bits), bits)
    return _in_every_lane(value, bits, numpy_width.get())


def mask(value: bool) -> Mask:
    """Return a mask that holds everywhere or nowhere."""
    return resized(value, MASK_BITS)


def small(value: Operand) -> Lanes:
    """Return a number in every lane, or other lanes, at 8 bits."""
    return resized(value, SMALL_BITS)


def lanes(value: Operand) -> Lanes:
    """Return the same at 16 bits."""
    return resized(value, NARROW_BITS)


def widen(value: Operand) -> Lanes:
    """Return the same at 32 bits."""
    return resized(value, WIDE_BITS)


def very_low(like: Lanes) -> Lanes:
    """Return three quarters of the lowest number of this size, which leaves room to add to it."""
    return resized(-3 << like.bits - 3, like.bits)


def lane_numbers() -> Lanes:
    """Number the lanes from 0."""
    return Lanes(np.arange(numpy_width.get(), dtype=np.int32), WIDE_BITS)


def where(condition: Mask, chosen: Operand, other: Operand) -> Lanes:
    """Return `chosen` in the lanes where the condition holds, and `other` elsewhere."""
    bits = _common_bits(chosen, other)
    # Arithmetic is ten times as fast as np.where, which branches on every element.
    if not isinstance(other, Lanes) and other == 0:
        return Lanes(_array(chosen, bits) * _array(condition, bits), bits)
    usual = _array(other, bits)
    return Lanes((_array(chosen, bits) ^ usual) * _array(condition, bits) ^ usual, bits)


def minimum(left: Operand, right: Operand) -> Lanes:
    """Return the lower number in each lane."""
    bits = _common_bits(left, right)  # numpy vectorises this only between two whole arrays
    return Lanes(np.minimum(resized(left, bits).array, resized(right, bits).array), bits)


def maximum(left: Operand, right: Operand) -> Lanes:
    """Return the higher number in each lane."""
    bits = _common_bits(left, right)
    return Lanes(np.maximum(resized(left, bits).array, resized(right, bits).array), bits)


def unsigned_shift(value: Lanes, count: int) -> Lanes:
    """Shift right, bringing in zeros."""
    unsigned = value.array.view(f"u{value.array.itemsize}")
    return Lanes((unsigned >> count).view(value.array.dtype), value.bits)


def count_bits(value: Lanes) -> Lanes:
    """Count the bits that are set in each lane."""
    counts = np.bitwise_count(value.array.view(f"u{value.array.itemsize}"))
    return Lanes(counts.astype(value.array.dtype), value.bits)


def high_product(left: Lanes, right: Lanes) -> Lanes:
    """Return the upper 16 bits of the product of two 16-bit numbers."""
    return lanes(widen(left) * right >> 16)


def shuffled(source: Lanes, index: Lanes) -> Lanes:
    """Return, for each lane, the source's lane of that number."""
    return Lanes(source.array.take(index.array, mode="clip"), source.bits)


def count_lanes(condition: Mask) -> int:
    """Count the lanes in which a mask holds."""
    return int(np.count_nonzero(condition.array))


def any_lane(condition: Mask) -> bool:
    """Whether a mask holds anywhere."""
    check_stop()  # Every turn and every long loop comes here.
    return count_lanes(condition) > 0


def first_lane(condition: Mask) -> int:
    """Return the first lane of a mask that holds somewhere."""
    return int(condition.array.argmax())


def after_first(condition: Mask) -> Mask:
    """Return a mask without its first lane, for going through its lanes one at a time."""
    return condition & (lane_numbers() != first_lane(condition))


def read_lanes(array: Values, start: int) -> Lanes:
    """Read a vector from a contiguous array, starting at a flat index."""
    return Lanes(array.ravel()[start : start + numpy_width.get()].copy(), 8 * array.itemsize)


def write_lanes(array: Values, start: int, value: Lanes) -> None:
    """Write a vector into a contiguous array, starting at a flat index."""
    array.ravel()[start : start + numpy_width.get()] = value.array
