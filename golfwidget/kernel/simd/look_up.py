"""Reading a table at each lane's own index: the one operation written by CPU."""

from collections.abc import Iterable

from llvmlite import ir

from golfwidget.kernel.simd.cpu import HAS_AVX2, HAS_AVX512, REGISTER_LANES, WIDTH
from golfwidget.kernel.simd.emit import Builder, Value, bits_of, call_intrinsic


def look_up(builder: Builder, table: Value, index: Value, entries: int = 16) -> Value:
    """Emit `table[index]`, for indexes below `entries`. It is a scalar if the index is one."""
    if not bits_of(index):
        return builder.sext(builder.extract_element(table, index), ir.IntType(64))
    permute = _by_words if HAS_AVX512 else _by_bytes if HAS_AVX2 else _lane_by_lane
    low, high = (permute(builder, table, half, entries) for half in _registers(builder, index))
    return _pick(builder, low, high, range(WIDTH))


def _pick(builder: Builder, first: Value, second: Value, lanes: Iterable[int]) -> Value:
    picks = list(lanes)
    order = ir.Constant(ir.VectorType(ir.IntType(32), len(picks)), picks)
    return builder.shuffle_vector(first, second, order)


def _registers(builder: Builder, value: Value) -> list[Value]:
    starts = range(0, WIDTH, REGISTER_LANES)
    return [_pick(builder, value, value, range(at, at + REGISTER_LANES)) for at in starts]


def _each(index: Value, number: int) -> Value:
    return ir.Constant(index.type, [number] * REGISTER_LANES)


def _by_words(builder: Builder, table: Value, index: Value, entries: int) -> Value:
    low, high = _registers(builder, table)
    if entries <= REGISTER_LANES:
        return call_intrinsic(builder, "llvm.x86.avx512.permvar.hi.512", low, index)
    return call_intrinsic(builder, "llvm.x86.avx512.vpermi2var.hi.512", low, index, high)


def _by_bytes(builder: Builder, table: Value, index: Value, entries: int) -> Value:
    """AVX2 shuffles only bytes, within 16 of them, so the table is read eight entries at a time."""
    as_bytes = ir.VectorType(ir.IntType(8), 2 * REGISTER_LANES)
    doubled = builder.mul(builder.and_(index, _each(index, 7)), _each(index, 0x0202))
    pairs = builder.bitcast(builder.add(doubled, _each(index, 0x0100)), as_bytes)

    def read(start: int) -> Value:
        part = _pick(builder, table, table, 2 * [*range(start, start + 8)])
        bytes_ = builder.bitcast(part, as_bytes)
        shuffled = call_intrinsic(builder, "llvm.x86.avx2.pshuf.b", bytes_, pairs)
        return builder.bitcast(shuffled, index.type)

    found = read(0)
    for start in range(8, entries, 8):
        is_later = builder.icmp_signed(">=", index, _each(index, start))
        found = builder.select(is_later, read(start), found)
    return found


def _lane_by_lane(builder: Builder, table: Value, index: Value, entries: int) -> Value:
    index = builder.and_(index, _each(index, entries - 1))
    table, found = _pick(builder, table, table, range(entries)), ir.Constant(index.type, None)
    for lane in map(ir.IntType(32), range(REGISTER_LANES)):
        entry = builder.extract_element(table, builder.extract_element(index, lane))
        found = builder.insert_element(found, entry, lane)
    return found
