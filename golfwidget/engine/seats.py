"""Who sits at the table, by name."""

from itertools import count
from typing import Final

from golfwidget.engine.arguments import items, shown
from golfwidget.engine.errors import ArgumentError

MAX_NAME_LENGTH: Final = 200


def default_seats(players: int) -> tuple[str, ...]:
    """You, and the house in every other seat."""
    return ("You", *["house"] * (players - 1))


def seat_label(seat: object) -> str:
    """Return a seat's name: the text itself, or a function's name."""
    if callable(seat):
        named = getattr(seat, "func", seat)  # a functools.partial has no name of its own
        return str(getattr(named, "__name__", type(named).__name__))[:MAX_NAME_LENGTH]
    if isinstance(seat, str) and 0 < len(seat.strip()) <= MAX_NAME_LENGTH:
        return seat.strip()
    raise ArgumentError(
        f"A seat is a name of 1 to {MAX_NAME_LENGTH} characters or a function, not {shown(seat)}."
    )


def seat_labels(seats: object, players: int) -> tuple[str, ...]:
    """Return the names of exactly `players` seats."""
    labels = tuple(map(seat_label, items("seats", seats)))
    if len(labels) != players:
        raise ArgumentError(
            f"The rules are for {players} players, but there are {len(labels)} seat(s). "
            "Give one seat for each player, or change players in the rules."
        )
    return labels


def distinct_names(labels: tuple[str, ...]) -> tuple[str, ...]:
    """Number the names that several seats share.

    >>> distinct_names(("You", "house", "house"))
    ('You', 'house 1', 'house 2')
    """
    names: list[str] = []
    for label in labels:
        numbered = (f"{label} {number}" for number in count(1))
        free = (name for name in numbered if name not in labels and name not in names)
        names.append(label if labels.count(label) == 1 else next(free))
    return tuple(names)
