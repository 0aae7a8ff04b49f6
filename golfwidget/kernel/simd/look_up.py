"""Reading a table of 16 entries at each lane's own index: the one operation written by CPU."""

from collections.abc import Iterable

from llvmlite import ir

from golfwidget.kernel.simd.cpu import HAS_AVX2, HAS_AVX512, REGISTER_LANES, WIDTH
from golfwidget.kernel.simd.emit import Builder, Value, bits_of, call_intrinsic


def look_up(builder: Builder, table: Value, index: Value) -> Value:
    """Emit `table[index]`, which is a scalar if the index is one."""
    if not bits_of(index):
        return builder.sext(builder.extract_element(table, index), ir.IntType(64))
    permute = _by_words if HAS_AVX512 else _by_bytes if HAS_AVX2 else _lane_by_lane
    table = _pick(builder, table, table, range(REGISTER_LANES))
    low, high = (
        permute(builder, table, _pick(builder, index, index, range(start, start + REGISTER_LANES)))
        for start in (0, REGISTER_LANES)
    )
    return _pick(builder, low, high, range(WIDTH))


def _pick(builder: Builder, first: Value, second: Value, lanes: Iterable[int]) -> Value:
    picks = list(lanes)
    order = ir.Constant(ir.VectorType(ir.IntType(32), len(picks)), picks)
    return builder.shuffle_vector(first, second, order)


def _each(index: Value, number: int) -> Value:
    return ir.Constant(index.type, [number] * REGISTER_LANES)


def _by_words(builder: Builder, table: Value, index: Value) -> Value:
    return call_intrinsic(builder, "llvm.x86.avx512.permvar.hi.512", table, index)


def _by_bytes(builder: Builder, table: Value, index: Value) -> Value:
    """AVX2 shuffles only bytes, within 16 of them, so each half of the table is read apart."""
    as_bytes = ir.VectorType(ir.IntType(8), 2 * REGISTER_LANES)
    doubled = builder.mul(builder.and_(index, _each(index, 7)), _each(index, 0x0202))
    pairs = builder.bitcast(builder.add(doubled, _each(index, 0x0100)), as_bytes)

    def read(entries: range) -> Value:
        half = builder.bitcast(_pick(builder, table, table, [*entries, *entries]), as_bytes)
        found = call_intrinsic(builder, "llvm.x86.avx2.pshuf.b", half, pairs)
        return builder.bitcast(found, table.type)

    is_high = builder.icmp_signed(">", index, _each(index, 7))
    return builder.select(is_high, read(range(8, 16)), read(range(8)))


def _lane_by_lane(builder: Builder, table: Value, index: Value) -> Value:
    index, found = builder.and_(index, _each(index, 15)), ir.Constant(table.type, ir.Undefined)
    for lane in map(ir.IntType(32), range(REGISTER_LANES)):
        entry = builder.extract_element(table, builder.extract_element(index, lane))
        found = builder.insert_element(found, entry, lane)
    return found
