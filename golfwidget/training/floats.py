"""One row of the network's weights as a single value in compiled code, with the usual operators.

numba would keep a running sum of rows in memory. This keeps it in registers, and adds in an order
that no batch size changes. It exists only inside compiled functions.
"""

from __future__ import annotations

import operator
from collections.abc import Callable
from functools import partial, reduce
from itertools import zip_longest
from typing import Any, Final, Protocol

import numpy as np
import numpy.typing as npt
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model

from golfwidget.kernel.simd.compiler import Context, NumbaType, Signature, add_typing
from golfwidget.kernel.simd.llvm import Builder, Value, call_intrinsic
from golfwidget.kernel.simd.structs import ALIGNMENT

WIDTH: Final = 96
"""Numbers in a row: twelve of AVX2's sixteen registers."""

Matrix = npt.NDArray[np.float32]
"""A contiguous array of rows of WIDTH."""

# LLVM takes apart a vector whose length is not a power of two, so a row is several that are.
_LENGTH: Final = 16
_PARTS: Final = range(WIDTH // _LENGTH)
_VECTOR: Final = ir.VectorType(ir.FloatType(), _LENGTH)
_ROW: Final = ir.ArrayType(_VECTOR, len(_PARTS))
_INDICES: Final = ir.VectorType(ir.IntType(32), _LENGTH)
_ZEROS: Final = ir.Constant(_VECTOR, None)


class Floats(Protocol):
    """What type checkers know of a row. A plain number may stand on the right."""

    def __add__(self, other: Floats | float) -> Floats: ...
    def __sub__(self, other: Floats | float) -> Floats: ...
    def __mul__(self, other: Floats | float) -> Floats: ...
    def __truediv__(self, other: Floats | float) -> Floats: ...


def aligned(weights: Matrix) -> Matrix:
    """Copy weights to where no vector load straddles two cache lines."""
    spare = np.empty(weights.size + ALIGNMENT, np.float32)
    copy = spare[-spare.ctypes.data % ALIGNMENT // spare.itemsize :][: weights.size]
    copy[:] = weights.ravel()
    return copy.reshape(weights.shape)


class _FloatsType(types.Type):  # type: ignore[misc]
    pass


@register_model(_FloatsType)
class _FloatsModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: object, floats: _FloatsType) -> None:
        super().__init__(manager, floats, _ROW)


_FLOATS: Final = _FloatsType("Floats")


def _register(function: object, emit: Callable[..., Value], result: NumbaType) -> None:
    """Have `emit` write each call. A row reaches it as vectors, and `matrix[i]` as a pointer."""
    takes_arrays = function.__module__ == __name__  # An operator on arrays stays numpy's.

    def generic(self: object, arguments: tuple[NumbaType, ...], keywords: object) -> Signature:
        operands = tuple(map(types.unliteral, arguments))
        is_ours = operands[0] == _FLOATS or (takes_arrays and operands[0] == types.float32[:, ::1])
        return result(*operands) if is_ours else None

    def lower(context: Context, builder: Builder, signature: Signature, values: Value) -> Value:
        given, operands = list(zip(values, signature.args, strict=True)), []
        if signature.args[0] != _FLOATS:
            (matrix, kind), index, *given = given
            data = context.make_array(kind)(context, builder, matrix).data
            rows = builder.bitcast(data, _ROW.as_pointer())
            operands.append(builder.gep(rows, [context.cast(builder, *index, types.int64)]))
        operands += [_in_parts(context, builder, *each) for each in given]
        made = emit(builder, *operands)
        if result == _FLOATS:
            return cgutils.pack_array(builder, made)
        return context.get_dummy_value() if result == types.none else made

    add_typing(function, generic)
    for first in (_FloatsType, types.Array) if takes_arrays else (_FloatsType,):
        lower_builtin(function, first, types.VarArg(types.Any))(lower)


def _function(emit: Callable[..., Value], result: NumbaType = _FLOATS) -> Callable[..., Any]:
    def only_compiled(*operands: object) -> None:
        raise TypeError("Floats exist only inside compiled functions.")

    _register(only_compiled, emit, result)
    return only_compiled


def _in_parts(context: Context, builder: Builder, value: Value, kind: NumbaType) -> list[Value]:
    if kind == _FLOATS:
        return [builder.extract_value(value, part) for part in _PARTS]
    number = context.cast(builder, value, kind, types.float32)
    first = builder.insert_element(_ZEROS, number, ir.IntType(32)(0))
    return [builder.shuffle_vector(first, _ZEROS, _INDICES(None))] * len(_PARTS)


def _part_by_part(emit: Callable[..., Value]) -> Callable[..., Value]:
    return lambda builder, *rows: [emit(builder, *parts) for parts in zip(*rows, strict=True)]


def _arithmetic(instruction: str) -> Callable[..., Value]:
    # "contract" lets a product and a sum become one instruction.
    return lambda builder, *pair: getattr(builder, instruction)(*pair, flags=["contract"])


def _read(builder: Builder, address: Value) -> list[Value]:
    return [builder.load(cgutils.gep(builder, address, 0, part), align=4) for part in _PARTS]


def _write(builder: Builder, address: Value, row: list[Value]) -> None:
    for part in _PARTS:
        builder.store(row[part], cgutils.gep(builder, address, 0, part), align=4)


def _sqrt(builder: Builder, part: Value) -> Value:
    return call_intrinsic(builder, f"llvm.sqrt.v{_LENGTH}f32", part)


def _where_positive(builder: Builder, test: Value, part: Value) -> Value:
    return builder.select(builder.fcmp_ordered(">", test, _ZEROS), part, _ZEROS)


def _total(builder: Builder, row: list[Value]) -> Value:
    sums = reduce(partial(_arithmetic("fadd"), builder), row)
    kind = ir.FunctionType(ir.FloatType(), [ir.FloatType(), _VECTOR])
    name = f"llvm.vector.reduce.fadd.v{_LENGTH}f32"
    add_up = cgutils.get_or_insert_function(builder.module, kind, name)
    return builder.call(add_up, [ir.FloatType()(-0.0), sums], fastmath=["reassoc"])


def _dots(count: int, builder: Builder, address: Value, right: list[Value]) -> list[Value]:
    """Emit the dot products with `count` rows, as the first numbers of a row.

    Each step adds the halves of two vectors at once. That takes a third of the instructions needed
    to add up each vector on its own.
    """
    add, multiply = partial(_arithmetic("fadd"), builder), _part_by_part(_arithmetic("fmul"))
    rows = (_read(builder, cgutils.gep(builder, address, at)) for at in range(count))
    sums, half = [reduce(add, multiply(builder, row, right)) for row in rows], _LENGTH
    while half := half // 2:
        lower = [at for at in range(2 * _LENGTH) if not at & half]
        halves = _INDICES(lower), _INDICES([at + half for at in lower])
        pairs = zip_longest(sums[::2], sums[1::2], fillvalue=_ZEROS)
        sums = [add(*(builder.shuffle_vector(*pair, each) for each in halves)) for pair in pairs]
    return sums + [_ZEROS] * (len(_PARTS) - len(sums))


def _register_operators() -> None:
    codes = {"add": "fadd", "iadd": "fadd", "sub": "fsub", "mul": "fmul", "truediv": "fdiv"}
    for name, code in codes.items():
        _register(getattr(operator, name), _part_by_part(_arithmetic(code)), _FLOATS)


_register_operators()

read: Callable[[Matrix, int], Floats] = _function(_read)
write: Callable[[Matrix, int, Floats | float], None] = _function(_write, types.none)
sqrt: Callable[[Floats], Floats] = _function(_part_by_part(_sqrt))
total: Callable[[Floats], float] = _function(_total, types.float32)

where_positive: Callable[[Floats, Floats], Floats] = _function(_part_by_part(_where_positive))
"""The second row where the first is above 0, and 0 elsewhere."""


def dots(count: int) -> Callable[[Matrix, int, Floats], Floats]:
    """Make a function for a row's dot products with `count` rows of a matrix, from a given one."""
    return _function(partial(_dots, count))
