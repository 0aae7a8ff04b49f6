"""Structs of lanes: one annotated class gives Python a numpy dtype, and the kernel its fields.

Machine code reads and writes the fields in place, with no bounds checks. On numpy they are copied
out of that memory when first used, and never written back. On both, assigning to a field converts
the value to the field's size.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from operator import setitem
from typing import Annotated, Any, Final, Protocol, TypeAlias, TypeVar, get_args, get_type_hints

import numpy as np
import numpy.typing as npt

from golfwidget.kernel.simd.lanes import (
    MASK_BITS,
    NARROW_BITS,
    SMALL_BITS,
    WIDE_BITS,
    WIDTH,
    Lanes,
    Operand,
    numpy_width,
    resized,
)

ALIGNMENT: Final = 64

Item = TypeVar("Item")
Memory = npt.NDArray[np.uint8]
Member: TypeAlias = "Layout | np.dtype[Any] | int"
"""The type of a field: a struct or an array, a plain number, or the bits of its lanes."""


class Struct:
    """A class whose annotations are its fields: numbers, lanes, an `Array` or another struct."""


class Array(Protocol[Item]):
    """An array in a struct. Declare it with its length: `Annotated[Array[Lanes], 10]`."""

    def __getitem__(self, index: int) -> Item: ...
    def __setitem__(self, index: int, value: Item) -> None: ...


class ByLane(Array[int], Protocol):
    """Lanes that are also read and written one at a time. Declare it with their bits."""

    all: Lanes


Small = Annotated[Lanes, SMALL_BITS]
Wide = Annotated[Lanes, WIDE_BITS]
StoredMask = Annotated[Lanes, MASK_BITS]  # in memory, a byte of -1 or 0 for each lane


@dataclass(frozen=True, eq=False)
class Layout:
    """How a struct or an array lies in memory."""

    name: str
    dtype: np.dtype[Any]
    fields: dict[str, Member]
    item: Member | None = None


@cache
def layout(declared: object) -> Layout:
    """Lay out a struct class, or an annotated `Array` or `ByLane`."""
    if isinstance(declared, type):
        hints = get_type_hints(declared, include_extras=True)
        fields = {name: _member(hint) for name, hint in hints.items()}
        return Layout(declared.__name__, _struct_dtype(fields), fields)
    kind, size = get_args(declared)
    if kind is ByLane:
        lane = np.dtype(f"int{size}")
        return Layout(f"ByLane{size}", dtype_of(size), {"all": size}, lane)
    item = _member(get_args(kind)[0])
    return Layout("Array", np.dtype((dtype_of(item), (size,))), {}, item)


def dtype_of(member: Member) -> np.dtype[Any]:
    """Return how numpy sees a field's memory."""
    if isinstance(member, int):
        return np.dtype((f"int{max(member, SMALL_BITS)}", (WIDTH,)))
    return member.dtype if isinstance(member, Layout) else member


def _member(hint: object) -> Member:
    if hint in (int, float):
        return np.dtype(np.int64 if hint is int else np.float64)
    kind, bits = get_args(hint) or (hint, NARROW_BITS)
    return int(bits) if kind is Lanes else layout(hint)


def _struct_dtype(fields: dict[str, Member]) -> np.dtype[Any]:
    formats, offsets, end = [dtype_of(member) for member in fields.values()], [], 0
    for dtype in formats:
        offsets.append(end + -end % (ALIGNMENT if dtype.itemsize > 8 else 8))
        end = offsets[-1] + dtype.itemsize
    size = end + -end % ALIGNMENT
    return np.dtype({"names": [*fields], "formats": formats, "offsets": offsets, "itemsize": size})


def allocate(struct: Layout, count: int = 1) -> Memory:
    """Return uninitialised memory for some structs, aligned for vector loads."""
    size = count * struct.dtype.itemsize
    spare = np.empty(size + ALIGNMENT, np.uint8)
    skip = -spare.ctypes.data % ALIGNMENT
    return spare[skip : skip + size]


VIEWERS: Final[dict[object, Layout]] = {}
"""Every function that `viewer` has made, for the compiler."""


def viewer(struct: Layout) -> Callable[[Memory], Any]:
    """Return a kernel function that sees allocated memory as this struct."""

    def view(memory: Memory) -> object:
        return _view(struct, memory)

    VIEWERS[view] = struct
    return view


@contextmanager
def on_numpy(struct: Layout, memory: Memory, width: int) -> Iterator[Any]:
    """See memory as a struct for a block in which vectors have `width` lanes."""
    token = numpy_width.set(width)
    try:
        yield _view(struct, memory)
    finally:
        numpy_width.reset(token)


def _view(struct: Layout, memory: Memory) -> object:
    return _load(struct, memory[: struct.dtype.itemsize].view(struct.dtype)[0])


class _NumpyStruct:
    def __init__(self, struct: Layout, stored: np.void | dict[str, object]) -> None:
        vars(self).update(layout=struct, _stored=stored)

    def __getattr__(self, name: str) -> Any:  # noqa: ANN401 - each field has its declared type
        if name not in self.layout.fields:
            raise AttributeError(f"{self.layout.name} has no field {name}.")
        vars(self)[name] = value = _load(self.layout.fields[name], self._stored[name])
        return value

    def __setattr__(self, name: str, value: Operand) -> None:
        member = self.layout.fields[name]
        if isinstance(member, Layout):
            fill(getattr(self, name), contents(value))
        else:
            self.__dict__[name] = resized(value, member) if isinstance(member, int) else value


class _NumpyByLane(_NumpyStruct):
    def __getitem__(self, lane: int) -> int:
        return int(self.all[lane])


class _NumpyArray(dict[int, Any]):
    def __init__(self, array: Layout, stored: npt.NDArray[Any]) -> None:
        assert array.item is not None
        self.layout, self._item, self._stored = array, array.item, stored

    def __missing__(self, index: int) -> object:
        return self.setdefault(index, _load(self._item, self._stored[index]))

    def __setitem__(self, index: int, value: Operand) -> None:
        if isinstance(self._item, int):
            super().__setitem__(index, resized(value, self._item))
        elif isinstance(self._item, Layout):
            fill(self[index], contents(value))
        else:
            super().__setitem__(index, value)


def _load(member: Member, stored: Any) -> object:  # noqa: ANN401 - numpy's view of any field
    if isinstance(member, int):
        vector = stored < 0 if member == MASK_BITS else stored
        return Lanes(vector[None].repeat(numpy_width.get() // WIDTH, axis=0).ravel(), member)
    if not isinstance(member, Layout):
        return stored.item()
    if member.item is None:
        return _NumpyStruct(member, stored)
    return _NumpyByLane(member, {"all": stored}) if member.fields else _NumpyArray(member, stored)


def _leaves(struct: Any) -> Iterator[tuple[Any, Any]]:  # noqa: ANN401 - a struct or an array
    """Yield the owner and the name or index of every field that holds lanes or a plain number."""
    laid_out = struct.layout
    members = laid_out.fields or dict.fromkeys(range(laid_out.dtype.shape[0]), laid_out.item)
    for key, member in members.items():
        if isinstance(member, Layout):
            yield from _leaves(getattr(struct, key) if laid_out.fields else struct[key])
        else:
            yield struct, key


def contents(struct: object) -> list[Any]:
    """Return all the lanes and plain numbers in a struct or an array on numpy."""
    return [
        getattr(owner, key) if isinstance(key, str) else owner[key]
        for owner, key in _leaves(struct)
    ]


def fill(struct: object, values: Iterable[Operand]) -> None:
    """Overwrite a struct or an array on numpy with values in the order of `contents`."""
    for (owner, key), value in zip(_leaves(struct), values, strict=True):
        (setattr if isinstance(key, str) else setitem)(owner, key, value)
