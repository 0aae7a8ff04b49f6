"""MOVED: goes when the last widget reads its requests with `base.read_request`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cache
from types import UnionType
from typing import (
    TYPE_CHECKING,
    Literal,
    TypedDict,
    TypeGuard,
    TypeVar,
    Union,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

from golfwidget.engine.errors import ArgumentError

if TYPE_CHECKING:
    from typing_extensions import TypeForm

Message = TypeVar("Message")


def checked(message: object, shape: TypeForm[Message]) -> Message:
    """Return a message from the page as the type that it should have, or refuse it."""
    if fits(message, shape):
        return message
    raise ArgumentError("The page sent a request that this widget does not know. Reload the page.")


def fits(value: object, shape: TypeForm[Message]) -> TypeGuard[Message]:
    """Whether a value, as JSON would carry it, has a type. A TypedDict may have further keys."""
    return _fits(value, shape)


def _fits(value: object, shape: object) -> bool:
    origin, parts = get_origin(shape), get_args(shape)
    if origin in (Union, UnionType):
        return any(_fits(value, part) for part in parts)
    if origin is Literal:
        return any(type(value) is type(part) and value == part for part in parts)
    if is_typeddict(shape):
        return isinstance(value, dict) and all(
            _fits(value[key], part) if key in value else not is_required
            for key, (part, is_required) in fields_of(shape).items()
        )
    if origin in (dict, Mapping):
        return isinstance(value, dict) and all(
            _fits(key, parts[0]) and _fits(item, parts[1]) for key, item in value.items()
        )
    if origin in (list, Sequence, tuple):
        if not isinstance(value, list | tuple):
            return False
        each = parts if origin is tuple and ... not in parts else parts[:1] * len(value)
        return len(each) == len(value) and all(map(_fits, value, each))
    if isinstance(value, bool):
        return shape in (bool, object)
    return isinstance(shape, type) and isinstance(value, int | float if shape is float else shape)


@cache
def fields_of(shape: type) -> dict[str, tuple[object, bool]]:
    """Return each key of a TypedDict with its type, and whether it is required."""
    # `__required_keys__` does not see a NotRequired under postponed annotations.
    marked = get_type_hints(shape, include_extras=True)
    return {key: (part, marked[key] == part) for key, part in get_type_hints(shape).items()}
