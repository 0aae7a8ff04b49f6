"""The LLVM instructions behind each operation on lanes.

Every emitter takes a builder and LLVM values. The vectors are generic, so LLVM fits them to the
CPU at hand. Only `_high_product` and `look_up` are written by CPU. Each CPU can pick bytes out of a
small table, and a look-up of any size is built from that.
"""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, Final, NamedTuple

from llvmlite import binding, ir
from numba.core import cgutils
from numba.core.registry import cpu_target

from golfwidget.kernel.simd import lanes
from golfwidget.kernel.simd.lanes import MASK_BITS, NARROW_BITS, SMALL_BITS, WIDE_BITS, WIDTH

Builder = Any
Value = Any
Emitter = Callable[..., Value]

_BYTE: Final = ir.IntType(8)
_PACKED: Final = ir.IntType(WIDTH)  # a mask, as a bit for each lane


def vector_type(bits: int) -> Value:
    """Return the LLVM type of lanes of this many bits; masks have one."""
    return ir.VectorType(ir.IntType(bits), WIDTH)


def bits_of(value: Value) -> int:
    """Return the bits in each lane, or 0 for a scalar."""
    return value.type.element.width if isinstance(value.type, ir.VectorType) else 0


def resize(builder: Builder, value: Value, bits: int) -> Value:
    """Convert lanes or a scalar to lanes of this many bits. True becomes 1."""
    target = vector_type(bits) if bits_of(value) else ir.IntType(bits)
    have = bits_of(value) or value.type.width
    if have > bits:
        value = builder.trunc(value, target)
    elif have < bits:
        value = builder.zext(value, target) if have == 1 else builder.sext(value, target)
    if bits_of(value):
        return value
    empty = ir.Constant(vector_type(bits), ir.Undefined)
    first = builder.insert_element(empty, value, ir.IntType(32)(0))
    return builder.shuffle_vector(first, empty, ir.Constant(vector_type(32), None))


def call_intrinsic(builder: Builder, name: str, *values: Value) -> Value:
    """Call an LLVM intrinsic whose result has the type of its first argument."""
    kind = ir.FunctionType(values[0].type, [value.type for value in values])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), values)


def _matched(builder: Builder, *values: Value, at_least: int = 0) -> list[Value]:
    bits = max(at_least, *map(bits_of, values))
    if bits < SMALL_BITS and not at_least:  # only scalars and masks, which suggest no size
        bits = NARROW_BITS
    return [resize(builder, value, bits) for value in values]


def _arithmetic(instruction: str, at_least: int = 0) -> Emitter:
    return lambda builder, *values: getattr(builder, instruction)(
        *_matched(builder, *values, at_least=at_least)
    )


def _comparison(symbol: str) -> Emitter:
    return lambda builder, *values: builder.icmp_signed(symbol, *_matched(builder, *values))


def _extreme(symbol: str) -> Emitter:
    def emit(builder: Builder, left: Value, right: Value) -> Value:
        left, right = _matched(builder, left, right)
        return builder.select(builder.icmp_signed(symbol, left, right), left, right)

    return emit


def _negate(builder: Builder, value: Value) -> Value:
    return _arithmetic("sub")(builder, ir.IntType(32)(0), value)


def _select(builder: Builder, mask: Value, chosen: Value, other: Value) -> Value:
    return builder.select(mask, *_matched(builder, chosen, other))


def _any_lane(builder: Builder, mask: Value) -> Value:
    return builder.icmp_unsigned("!=", builder.bitcast(mask, _PACKED), _PACKED(0))


def _count_lanes(builder: Builder, mask: Value) -> Value:
    return _as_int(builder, builder.ctpop(builder.bitcast(mask, _PACKED)))


def _first_lane(builder: Builder, mask: Value) -> Value:
    return _as_int(builder, builder.cttz(builder.bitcast(mask, _PACKED), ir.IntType(1)(1)))


def _after_first(builder: Builder, mask: Value) -> Value:
    packed = builder.bitcast(mask, _PACKED)
    return builder.bitcast(builder.and_(packed, builder.sub(packed, _PACKED(1))), mask.type)


def _count_bits(builder: Builder, value: Value) -> Value:
    return call_intrinsic(builder, f"llvm.ctpop.v{WIDTH}i{bits_of(value)}", value)


def _as_int(builder: Builder, number: Value) -> Value:
    return builder.zext(builder.trunc(number, ir.IntType(32)), ir.IntType(64))


def _floor_divide(builder: Builder, left: Value, right: Value) -> Value:
    """Divide through floats, which is exact at these sizes: CPUs have no vector integer divide."""
    left, right = _matched(builder, left, right, at_least=NARROW_BITS)
    bits = bits_of(left)
    real = ir.VectorType(ir.FloatType() if bits == NARROW_BITS else ir.DoubleType(), WIDTH)
    ratio = builder.fdiv(builder.sitofp(left, real), builder.sitofp(right, real))
    floor = call_intrinsic(builder, f"llvm.floor.v{WIDTH}f{2 * bits}", ratio)
    return resize(builder, builder.fptosi(floor, vector_type(WIDE_BITS)), bits)


def _lane_numbers(builder: Builder) -> Value:
    return ir.Constant(vector_type(WIDE_BITS), list(range(WIDTH)))


def _very_low(builder: Builder, like: Value) -> Value:
    return resize(builder, ir.IntType(64)(-3 << (bits_of(like) - 3)), bits_of(like))


class BytePicker(NamedTuple):
    """An instruction that fills a register of `size` bytes from a table of `reach` bytes."""

    intrinsic: str | None  # None picks one byte at a time
    size: int
    reach: int


def byte_pickers(triple: str, features: frozenset[str]) -> tuple[BytePicker, ...]:
    """Return a CPU's instructions, those of the shortest reach first."""
    if triple.startswith(("aarch64", "arm64")):  # NEON is part of the architecture
        return tuple(BytePicker(f"llvm.aarch64.neon.tbl{n}.v16i8", 16, 16 * n) for n in (1, 2))
    if "+avx512bw" in features and WIDTH >= 64:
        near = BytePicker("llvm.x86.avx512.pshuf.b.512", 64, 16)
        far = BytePicker("llvm.x86.avx512.permvar.qi.512", 64, 64)
        return (near, far) if "+avx512vbmi" in features else (near,)
    if "+avx2" in features:
        return (BytePicker("llvm.x86.avx2.pshuf.b", 32, 16),)
    if "+ssse3" in features:
        return (BytePicker("llvm.x86.ssse3.pshuf.b.128", 16, 16),)
    return (BytePicker(None, 16, 16), BytePicker(None, 16, 32))


# What the CPU that numba compiles for can do.
_FEATURES: Final = frozenset(cpu_target.target_context.codegen().magic_tuple()[2].split(","))
PICKERS: Final = byte_pickers(binding.get_process_triple(), _FEATURES)


def _high_product(builder: Builder, left: Value, right: Value) -> Value:
    """Name x86's instruction, since LLVM often fails to recognise it in the plain arithmetic."""
    if "+avx2" not in _FEATURES:
        product = builder.mul(resize(builder, left, WIDE_BITS), resize(builder, right, WIDE_BITS))
        return resize(builder, builder.ashr(product, product.type(16)), NARROW_BITS)
    name, size = ("avx512.pmulh.w.512", 32) if "+avx512bw" in _FEATURES else ("avx2.pmulh.w", 16)
    parts = []
    for at in range(0, WIDTH, size):
        factors = [_pick(builder, each, each, range(at, at + size)) for each in (left, right)]
        parts.append(call_intrinsic(builder, f"llvm.x86.{name}", *factors))
    return _joined(builder, parts)


def look_up(
    builder: Builder,
    table: Value,
    index: Value,
    entries: int = 16,
    pickers: tuple[BytePicker, ...] = PICKERS,
) -> Value:
    """Emit `table[index]`, for indexes below `entries`. It is a scalar if the index is one."""
    if not bits_of(index):
        return builder.sext(builder.extract_element(table, index), ir.IntType(64))
    entry_bytes = bits_of(table) // 8
    index = resize(builder, index, bits_of(table))
    if entry_bytes > 1:  # Entry i is made of bytes 2i and 2i + 1.
        assert entry_bytes == 2, "a table has entries of 8 or 16 bits"
        index = builder.add(builder.mul(index, index.type(0x0202)), index.type(0x0100))
    source = _as_bytes(builder, _pick(builder, table, table, range(entries)))
    index = _as_bytes(builder, index)
    picker = next((each for each in pickers if each.reach >= source.type.count), pickers[-1])
    found = [
        _read(builder, picker, source, _pick(builder, index, index, range(at, at + picker.size)))
        for at in range(0, index.type.count, picker.size)
    ]
    return builder.bitcast(_joined(builder, found), table.type)


def _joined(builder: Builder, parts: list[Value]) -> Value:
    while len(parts) > 1:
        pairs = zip(parts[::2], parts[1::2], strict=True)
        parts = [_pick(builder, low, high, range(2 * low.type.count)) for low, high in pairs]
    return parts[0]


def _read(builder: Builder, picker: BytePicker, source: Value, index: Value) -> Value:
    """Fill one register, going through the table as far at a time as the instruction reaches."""
    found = _read_part(builder, picker, source, 0, index)
    for start in range(picker.reach, source.type.count, picker.reach):
        is_later = builder.icmp_signed(">=", index, index.type(start))
        found = builder.select(is_later, _read_part(builder, picker, source, start, index), found)
    return found


def _read_part(builder: Builder, picker: BytePicker, source: Value, at: int, index: Value) -> Value:
    # x86 wants a short table repeated across its register, and NEON a long one in several.
    span = max(picker.size, picker.reach)
    places = [(at + place % picker.reach) % source.type.count for place in range(span)]
    if picker.intrinsic is None:
        return _one_by_one(builder, _pick(builder, source, source, places), index)
    starts = range(0, span, picker.size)
    operands = [*(_pick(builder, source, source, places[n:][: picker.size]) for n in starts), index]
    return call_intrinsic(builder, picker.intrinsic, *operands)


def _one_by_one(builder: Builder, source: Value, index: Value) -> Value:
    index = builder.and_(index, index.type(source.type.count - 1))
    found = ir.Constant(index.type, None)
    for lane in map(ir.IntType(32), range(index.type.count)):
        entry = builder.extract_element(source, builder.extract_element(index, lane))
        found = builder.insert_element(found, entry, lane)
    return found


def _pick(builder: Builder, first: Value, second: Value, lanes: Iterable[int]) -> Value:
    picks = list(lanes)
    order = ir.Constant(ir.VectorType(ir.IntType(32), len(picks)), picks)
    return builder.shuffle_vector(first, second, order)


def _as_bytes(builder: Builder, value: Value) -> Value:
    return builder.bitcast(value, ir.VectorType(_BYTE, value.type.count * bits_of(value) // 8))


OPERATORS: Final[dict[str, Emitter]] = {
    "add": _arithmetic("add"),
    "sub": _arithmetic("sub"),
    "mul": _arithmetic("mul", at_least=NARROW_BITS),
    "floordiv": _floor_divide,
    "lshift": _arithmetic("shl"),
    "rshift": _arithmetic("ashr"),
    "and": _arithmetic("and_", at_least=MASK_BITS),
    "or": _arithmetic("or_", at_least=MASK_BITS),
    "xor": _arithmetic("xor", at_least=MASK_BITS),
    "lt": _comparison("<"),
    "le": _comparison("<="),
    "gt": _comparison(">"),
    "ge": _comparison(">="),
    "eq": _comparison("=="),
    "ne": _comparison("!="),
    "getitem": look_up,
    "neg": _negate,
    "invert": ir.IRBuilder.not_,
}
FUNCTIONS: Final[dict[Callable[..., object], Emitter]] = {
    lanes.mask: partial(resize, bits=MASK_BITS),
    lanes.small: partial(resize, bits=SMALL_BITS),
    lanes.lanes: partial(resize, bits=NARROW_BITS),
    lanes.widen: partial(resize, bits=WIDE_BITS),
    lanes.very_low: _very_low,
    lanes.lane_numbers: _lane_numbers,
    lanes.where: _select,
    lanes.minimum: _extreme("<"),
    lanes.maximum: _extreme(">"),
    lanes.unsigned_shift: _arithmetic("lshr"),
    lanes.count_bits: _count_bits,
    lanes.high_product: _high_product,
    lanes.shuffled: partial(look_up, entries=WIDTH),
    lanes.count_lanes: _count_lanes,
    lanes.any_lane: _any_lane,
    lanes.first_lane: _first_lane,
    lanes.after_first: _after_first,
}
