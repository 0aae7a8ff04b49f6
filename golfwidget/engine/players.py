"""Who plays a seat: a person, a built-in bot or a user's function, whatever it is called."""

from __future__ import annotations

import dis
import inspect
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from functools import partial
from itertools import count
from numbers import Real
from types import FunctionType
from typing import Any, Final, NamedTuple, NoReturn

from golfwidget.engine.arguments import items, listed, shown, tidy
from golfwidget.engine.errors import ArgumentError, BotError
from golfwidget.engine.settings import DEFAULTS, TunedBot, Tuning

MAX_NAME_LENGTH: Final = 200
_FIRST_BOTS: Final = ("random", "easy", "house", "math", "pro", "oracle")
_BLAND_NAMES: Final = ("bot", "player", "play", "choose", "inner", "wrapper", "<lambda>")

Bot = Callable[..., str]


class KernelBot(ABC):
    """A bot that the kernel can seat as it is: a batch bot."""

    @abstractmethod
    def __call__(self, position: Any) -> str:  # noqa: ANN401 - a Position, which imports this
        """Choose a move."""

    def __str__(self) -> str:
        return _name(self)


Twin = str | KernelBot
"""What the kernel seats. Text is the name of a compiled bot."""


class BuiltIn(NamedTuple):
    """A bot that a seat can name. It is `compiled` if the kernel has a twin of that name."""

    choose: Bot
    blurb: str
    compiled: bool = True


ROSTER: Final[dict[str, BuiltIn]] = {}
"""The built-in bots by name. `golfwidget.bots` fills it in as the package is imported."""


@dataclass(frozen=True, init=False, repr=False)
class Player:
    """A label, and the bot that chooses the moves: a name, a function, or None for a person.

    >>> rex = Player("Rex", "pro")
    >>> rex.built_in, rex.twin, Player("Ana").is_person
    ('pro', 'pro', True)
    """

    label: str
    choose: Bot | None = field(hash=False)

    def __init__(self, label: str, bot: str | Bot | Player | None = None) -> None:
        if not isinstance(label, str) or not 0 < len(label.strip()) <= MAX_NAME_LENGTH:
            raise ArgumentError(
                f"A seat is a name of 1 to {MAX_NAME_LENGTH} characters or a function, "
                f"not {shown(label)}."
            )
        choose = bot if bot is None or callable(bot) else read_bot(bot).choose
        vars(self).update(label=label.strip(), choose=_as_tuned(choose))

    @property
    def is_person(self) -> bool:
        """Whether the moves come from the table."""
        return self.choose is None

    @property
    def is_function(self) -> bool:
        """Whether this is a user's function, at hand or missing."""
        return self.choose is not None and self.built_in is None

    @property
    def is_missing(self) -> bool:
        """Whether this was a user's function, of which a file has kept only the label."""
        return self.choose is missing_function

    @property
    def built_in(self) -> str | None:
        """The name of the built-in bot that plays, if one does, with any settings."""
        if isinstance(self.choose, TunedBot):
            return str(self.choose.tuning)
        return next((name for name, bot in ROSTER.items() if bot.choose is self.choose), None)

    @property
    def twin(self) -> Twin | None:
        """What makes the same moves in the kernel, if anything does."""
        if isinstance(self.choose, KernelBot):
            return self.choose
        name = self.built_in
        return None if name in ROSTER and not ROSTER[name].compiled else name

    @property
    def probably_meant(self) -> str | None:
        """The built-in bot of which a person's label looks like a misspelling.

        >>> Player("hosue").probably_meant, Player("Matt").probably_meant
        ('house', None)
        """
        word = self.label.lower()
        needed = 0.75 if self.label == word else 0.87  # A capital suggests somebody's name.
        for name in ROSTER if self.is_person and word not in ROSTER else ():
            if sorted(word) == sorted(name) or SequenceMatcher(None, word, name).ratio() >= needed:
                return name
        return None

    def __repr__(self) -> str:
        bot = "" if self.is_person else f", {self.built_in or self.choose!r}"
        return f"gw.Player({self.label!r}{bot})"


def missing_function(_position: object) -> NoReturn:
    """Hold the seat of a function that was not saved."""
    raise BotError("A saved game does not keep a function. Pass it in again with seats=[...].")


def read_player(seat: object) -> Player:
    """Read a seat: a `Player`, a function, a built-in bot's name, or else a person's.

    >>> read_player("House(guess = 6)"), read_player("Pro").built_in
    (gw.Player('house(guess=6)', 'house(guess=6)'), 'pro')
    """
    if isinstance(seat, Player):
        return seat
    if callable(seat):
        return Player(_label(seat)[:MAX_NAME_LENGTH].strip() or "bot", seat)
    player = read_label(seat)
    if player.label in ROSTER:  # With a capital, a later bot's name is still a person's.
        return Player(player.label, ROSTER[player.label].choose)
    is_call = tidy(player.label).partition("(")[0].strip() in ROSTER
    if is_call and (tuning := Tuning.read(player.label)).given:
        return Player(str(tuning), TunedBot(ROSTER[tuning.bot].choose, tuning))
    return player


def read_label(label: object) -> Player:
    """Read a name as files do: a new bot must not take the seat of a person with its name."""
    person = Player(label)  # type: ignore[arg-type]  # It refuses all but text.
    word = person.label.lower()
    return Player(person.label, ROSTER[word].choose) if word in _FIRST_BOTS else person


def read_bot(seat: object) -> Player:
    """Read a seat that no person may take. A bot's name is labelled in lower case."""
    meant = None
    if (isinstance(seat, str) and seat.strip()) or isinstance(seat, Player) or callable(seat):
        player = read_player(seat.lower() if isinstance(seat, str) else seat)
        if player.choose and not inspect.isclass(player.choose):
            return player
        meant = read_player(seat).probably_meant
    choices = f"Use {listed(map(repr, ROSTER))}, or a function of a Position."
    if isinstance(seat, str) and "(" in seat:
        choices = "Give each setting by name, such as house(guess=5)."
    raise ArgumentError(
        f"{shown(seat)} is not a bot. {f'Did you mean {meant!r}? ' if meant else ''}{choices}"
    )


def read_players(seats: object, players: int) -> tuple[Player, ...]:
    """Read exactly `players` seats."""
    seated = tuple(map(read_player, items("seats", seats)))
    if len(seated) != players:
        raise ArgumentError(
            f"The rules are for {players} players, but there are {len(seated)} seat(s). "
            "Give one seat for each player, or change players in the rules."
        )
    return seated


def default_seats(players: int) -> tuple[str, ...]:
    """You, and the house in every other seat."""
    return ("You", *["house"] * (players - 1))


def distinct_names(labels: Sequence[str]) -> tuple[str, ...]:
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


def _as_tuned(bot: Bot | None) -> Bot | None:
    """Recognise a built-in bot that `partial` has given settings, so that the kernel plays it."""
    if isinstance(bot, partial) and bot.keywords and not bot.args:
        for name in DEFAULTS:
            if ROSTER[name].choose is bot.func:
                return TunedBot(bot.func, Tuning(name).replace(bot.keywords))
    return bot


def _label(bot: object) -> str:
    """Name a function, with the settings that tell it from others made the same way."""
    if isinstance(bot, TunedBot):
        return str(bot.tuning)
    name, settings = _name(bot), dict[str, object]()
    if isinstance(bot, partial):
        settings = {**_closure_settings(bot.func), **bot.keywords}
    elif settings := _closure_settings(bot):
        *makers, _ = getattr(bot, "__qualname__", name).split(".<locals>.")
        if makers and name in _BLAND_NAMES and makers[-1].isidentifier():
            name = makers[-1]
    words = [f"{key}={_setting(value)}" for key, value in settings.items()]
    return f"{name}({', '.join(words)})" if words else name


def _setting(value: object) -> str:
    if type(value) not in (bool, int) and isinstance(value, Real):  # Not "np.float64(0.5)".
        return f"{float(value):.10g}"
    return _name(value) if callable(value) else shown(value)


def _name(bot: object) -> str:
    named = bot.func if isinstance(bot, partial) else bot
    return str(getattr(named, "__name__", type(named).__name__))


def _closure_settings(bot: object) -> dict[str, object]:
    """Return the plain values that a lambda or an inner function was made with."""
    if not isinstance(bot, FunctionType) or "<" not in bot.__qualname__:
        return {}
    code = bot.__code__
    if bot.__name__ != code.co_name:  # Its maker has named it.
        return {}
    values: dict[str, object] = {}
    for name, cell in zip(code.co_freevars, bot.__closure__ or (), strict=True):
        with suppress(ValueError):  # The variable has no value yet.
            values[name] = cell.cell_contents
    values |= {name: each.default for name, each in inspect.signature(bot).parameters.items()}
    counters = {step.argval for step in dis.get_instructions(code) if step.opname == "STORE_DEREF"}
    return {name: v for name, v in values.items() if name not in counters and _is_setting(v)}


def _is_setting(value: object) -> bool:
    if isinstance(value, str):  # Labels are saved and shown, and a longer text may be a secret.
        return value.isalpha() and len(value) <= 8
    return isinstance(value, Real) or any(bot.choose is value for bot in ROSTER.values())
