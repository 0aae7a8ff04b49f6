"""Who plays a seat: a person, a built-in bot or a user's function. Each is a `Player`."""

from __future__ import annotations

import dis
import inspect
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from functools import cached_property, partial
from itertools import count
from numbers import Real
from types import FunctionType
from typing import Any, Final, NoReturn, Protocol, TypeAlias

from golfwidget.engine.arguments import (
    items,
    listed,
    lowercased,
    quoted,
    refuse_unknown,
    whole_number,
)
from golfwidget.engine.errors import ArgumentError, BotError, GolfError
from golfwidget.engine.moves import Move, write_option

MAX_NAME_LENGTH: Final = 200

SETTING_RANGES: Final = {"guess": (-25, 25), "takes_at": (0, 50), "tempo": (-10, 10)}
"""The built-in bots' settings, in whole points. Within these the kernel's prices fit 16 bits."""

_NAME_WITH_SETTINGS: Final = re.compile(r"([a-z]+) *(?:\(( *\w+ *=.*)\))?")
_GENERIC_NAMES: Final = ("bot", "player", "play", "choose", "inner", "wrapper", "<lambda>")

Bot: TypeAlias = Callable[..., str]
"""A function from a `Position` to a move. A batch bot can be called like one too."""


@dataclass(frozen=True)
class BuiltInBot:
    """A bot that a seat can name. Its function's keyword-only arguments are its settings."""

    function: Bot
    description: str
    is_compiled: bool = False  # The kernel has its own copy, which makes the same moves.


BUILT_IN_BOTS: Final[dict[str, BuiltInBot]] = {}
"""By name. `golfwidget.bots` fills this in, so that the engine need not import any bot."""


class _Decision(Protocol):
    """A `Position`, which cannot be imported here because it names its players."""

    def check(self, option: str) -> tuple[Move, ...]: ...


@dataclass(frozen=True, init=False, repr=False)
class Player:
    """A label, and the bot that chooses the moves. Without a bot it is a person.

    The bot is a built-in one's name, a function, or another `Player` to take it from.

    >>> import golfwidget as gw
    >>> rex = Player("Rex", "house(guess=7)")
    >>> rex.built_in, rex.is_compiled, Player("Ana").is_person
    ('house(guess=7)', True, True)
    >>> rex.move(gw.Position(gw.Rules(), ["K 9 ? / ? ? ?", "5 ? ? / ? Q ?"], pile="2"))
    'take'
    """

    label: str
    bot: Bot | None = field(hash=False)
    settings: Mapping[str, int] = field(hash=False)  # those given to a built-in bot
    _keywords: Mapping[str, object] = field(compare=False)  # the settings, and any `rng`

    def __init__(self, label: str, bot: BotLike | None = None) -> None:
        if not isinstance(label, str) or not 0 < len(label.strip()) <= MAX_NAME_LENGTH:
            raise ArgumentError(
                f"A seat is a name of 1 to {MAX_NAME_LENGTH} characters or a function, "
                f"not {quoted(label)}."
            )
        if bot is None or callable(bot):
            function, settings = _split_settings(bot)
        else:
            source = read_bot(bot)
            function, settings = source.bot, source.settings
        vars(self).update(label=label.strip(), bot=function, settings=settings, _keywords=settings)

    @property
    def is_person(self) -> bool:
        """Whether the moves come from the table."""
        return self.bot is None

    @property
    def is_function(self) -> bool:
        """Whether the bot is a user's own, even if it is missing."""
        return self.bot is not None and self.bot_name is None

    @property
    def is_missing(self) -> bool:
        """Whether this was a user's function, of which a file has kept only the label."""
        return self.bot is missing_function

    @property
    def is_compiled(self) -> bool:
        """Whether the kernel has its own copy of the bot, and so needs no Python to play it."""
        return self.bot_name is not None and BUILT_IN_BOTS[self.bot_name].is_compiled

    @property
    def is_batch(self) -> bool:
        """Whether the bot chooses for many holes at once."""
        return getattr(type(self.bot), "is_batch", False)

    @property
    def in_kernel(self) -> bool:
        """Whether the kernel can seat this player: as a compiled bot, or as a batch bot."""
        return self.is_compiled or self.is_batch

    @property
    def likes_threads(self) -> bool:
        """Whether playing on several threads is both safe and faster."""
        return self.in_kernel and getattr(self.bot, "likes_threads", True)

    @cached_property
    def bot_name(self) -> str | None:
        """The name of the built-in bot that plays, if one does, such as `"house"`."""
        return _built_in_name(self.bot)

    @property
    def built_in(self) -> str | None:
        """The same with any settings, such as `"house(guess=7)"`."""
        return self.bot_name and _as_call(self.bot_name, self.settings)

    @property
    def defaults(self) -> Mapping[str, int]:
        """The settings that a built-in bot has, each at its default."""
        return _defaults(self.bot) if self.bot_name else {}

    def setting(self, name: str) -> int:
        """Return a setting as given, or else its default; 0 for one that this bot lacks."""
        return self.settings.get(name, self.defaults.get(name, 0))

    def with_settings(self, settings: Mapping[str, object]) -> Player:
        """Return a built-in bot with these settings too. A label that the user chose is kept.

        >>> read_bot("house(guess=7)").with_settings({"takes_at": 2}).label
        'house(guess=7, takes_at=2)'
        """
        assert self.bot_name is not None, "only a built-in bot has settings"
        tuned = _tuned(self.bot_name, {**self.settings, **settings})
        return tuned if self.label.lower() == self.built_in else Player(self.label, tuned)

    def seeded(self, seed: int, hole: int, seat: int) -> Player:
        """Return this player for one hole, with its own random stream if the bot takes `rng`."""
        if not self._takes_rng:
            return self
        import numpy as np

        copy, rng = Player(self.label, self), np.random.default_rng([hole, seat, seed])
        vars(copy)["_keywords"] = {**self.settings, "rng": rng}
        return copy

    def move(self, position: _Decision) -> str:
        """Return the bot's move or option, checked and in standard notation."""
        return write_option(self.checked_moves(position))

    def checked_moves(self, position: _Decision) -> tuple[Move, ...]:
        """Ask the bot. Whatever goes wrong is a `BotError` that names it and the position."""
        assert self.bot is not None, "a person's moves come from the table"
        try:
            choice = self.bot(position, **self._keywords)
        except KeyboardInterrupt:
            raise
        except SystemExit as error:
            raise bot_error(self.label, f"called sys.exit({error.code!r}).", position) from error
        except BaseException as error:
            if isinstance(error, BotError) and self.is_batch:
                raise  # It already names the bot and the position.
            what = f"raised {type(error).__name__}: {error}"
            raise bot_error(self.label, what, position) from error
        try:
            return position.check(choice)
        except GolfError as error:
            raise bot_error(self.label, f"chose an illegal move: {error}", position) from None

    @property
    def probably_meant(self) -> str | None:
        """The built-in bot of which a person's label looks like a misspelling.

        >>> Player("hosue").probably_meant, Player("Matt").probably_meant
        ('house', None)
        """
        word = self.label.lower()
        needed = 0.75 if self.label == word else 0.87  # A capital suggests somebody's name.
        for name in BUILT_IN_BOTS if self.is_person and word not in BUILT_IN_BOTS else ():
            if sorted(word) == sorted(name) or SequenceMatcher(None, word, name).ratio() >= needed:
                return name
        return None

    @cached_property
    def _takes_rng(self) -> bool:
        with suppress(ValueError):  # Some of Python's own callables have no signature.
            return self.bot is not None and "rng" in inspect.signature(self.bot).parameters
        return False

    def __repr__(self) -> str:
        bot = "" if self.is_person else f", {self.built_in or self.bot!r}"
        return f"gw.Player({self.label!r}{bot})"


PlayerLike: TypeAlias = str | Bot | Player
"""A seat as users give it: a person's name, a built-in bot's name, a function or a `Player`."""

BotLike: TypeAlias = PlayerLike
"""The same, where no person may sit."""


def missing_function(_position: object) -> NoReturn:
    """Hold the seat of a function that was not saved."""
    raise BotError("A saved game does not keep a function. Pass it in again with seats=[...].")


def bot_error(name: str, what: str, position: object) -> BotError:
    """Say what a bot did wrong, and end with the position, ready to paste."""
    return BotError(f"The bot {name} {what}\nIt was given this position:\n{position!r}")


def read_seats(
    seats: Iterable[PlayerLike] | BotLike, count: int | None = None, *, bots_only: bool = False
) -> tuple[Player, ...]:
    """Read the seats of a table for `count` players, or for as many as are given.

    With `bots_only`, one bot stands for a list of one, and the last bot fills any empty seats.

    >>> [player.label for player in read_seats(["pro", "house"], 3, bots_only=True)]
    ['pro', 'house', 'house']
    """
    is_lone = bots_only and (isinstance(seats, str | Player) or callable(seats))
    given: list[Any] = [seats] if is_lone else items("seats", seats)
    if bots_only and not given:
        raise ArgumentError("seats is empty. Give one or more bots, such as ['math', 'house'].")
    players = tuple(map(read_bot if bots_only else read_player, given))
    if count is None:
        return players
    if bots_only:
        players += players[-1:] * (count - len(players))
    if len(players) != count:
        raise ArgumentError(
            f"The rules are for {count} players, but there are {len(players)} seats. "
            "Give one seat for each player, or change players in the rules."
        )
    return players


def read_player(seat: PlayerLike) -> Player:
    """Read one seat. Text is a built-in bot if it names one, in any letter case, or else a person.

    >>> read_player("House(guess = 6)"), read_player("Champion").built_in
    (gw.Player('house(guess=6)', 'house(guess=6)'), 'champion')
    """
    if isinstance(seat, Player):
        return seat
    if callable(seat):
        return Player(function_label(seat)[:MAX_NAME_LENGTH].strip() or "bot", seat)
    person = Player(seat)
    written = _NAME_WITH_SETTINGS.fullmatch(lowercased(seat))
    if written is None or written[1] not in BUILT_IN_BOTS:
        return person
    if written[2] is None:
        return Player(person.label, BUILT_IN_BOTS[written[1]].function)
    pairs = (part.partition("=") for part in written[2].split(",") if part.strip())
    return _tuned(written[1], {key.strip(): _number(text) for key, _, text in pairs})


def read_bot(seat: BotLike) -> Player:
    """Read a seat that no person may take. A bot's name is labelled in lower case."""
    meant = None
    if (isinstance(seat, str) and seat.strip()) or isinstance(seat, Player) or callable(seat):
        player = read_player(seat.lower() if isinstance(seat, str) else seat)
        if player.bot is not None and not inspect.isclass(player.bot):
            return player
        meant = read_player(seat).probably_meant
    choices = f"Use {listed(map(repr, BUILT_IN_BOTS))}, or a function of a Position."
    if isinstance(seat, str) and "(" in seat:
        choices = "Give each setting by name, such as house(guess=5)."
    raise ArgumentError(
        f"{quoted(seat)} is not a bot. {f'Did you mean {meant!r}? ' if meant else ''}{choices}"
    )


def read_setting(name: str, value: object) -> int:
    """Check the value of a built-in bot's setting."""
    low, high = SETTING_RANGES[name]
    if type(value) is int and low <= value <= high:  # A shortcut, since a bot asks at every move.
        return value
    return whole_number(name, value, low, high)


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


def _built_in_name(function: object) -> str | None:
    return next((name for name, bot in BUILT_IN_BOTS.items() if bot.function is function), None)


def _defaults(function: object) -> Mapping[str, int]:
    return getattr(function, "__kwdefaults__", None) or {}


def _split_settings(bot: Bot | None) -> tuple[Bot | None, Mapping[str, int]]:
    """Take apart a `partial` of a built-in or batch bot, so that the kernel can play it."""
    if isinstance(bot, partial) and getattr(type(bot.func), "is_batch", False):
        return bot.func.with_arguments(*bot.args, **bot.keywords), {}  # type: ignore[attr-defined]
    if isinstance(bot, partial) and bot.keywords and not bot.args:
        name, known, given = _built_in_name(bot.func), _defaults(bot.func), bot.keywords
        if name and known:
            refuse_unknown(f"The bot {name}", given, known)
            return bot.func, {key: read_setting(key, given[key]) for key in known if key in given}
    return bot, {}


def _tuned(name: str, settings: Mapping[str, object]) -> Player:
    function = BUILT_IN_BOTS[name].function
    if settings and not _defaults(function):
        tunable = [other for other, bot in BUILT_IN_BOTS.items() if _defaults(bot.function)]
        raise ArgumentError(f"The bot {name} has no settings. Only {listed(tunable, 'and')} have.")
    return read_player(partial(function, **settings) if settings else function)


def _number(text: str) -> float | str:
    try:
        return float(text) if "." in text else int(text)
    except ValueError:
        return text.strip()


def _as_call(name: str, settings: Mapping[str, object]) -> str:
    arguments = ", ".join(f"{key}={_value_label(value)}" for key, value in settings.items())
    return f"{name}({arguments})" if arguments else name


def _value_label(value: object) -> str:
    if type(value) not in (bool, int) and isinstance(value, Real):  # Not "np.float64(0.5)".
        return f"{float(value):.10g}"
    return function_name(value) if callable(value) else quoted(value)


def function_name(function: object) -> str:
    """Return the name of a function, of the one inside a `partial`, or of an object's class."""
    named = function.func if isinstance(function, partial) else function
    return str(getattr(named, "__name__", type(named).__name__))


def function_label(bot: Callable[..., Any]) -> str:
    """Name a function, with the values that tell it from others made the same way."""
    name, (_, settings) = function_name(bot), _split_settings(bot)
    if isinstance(bot, partial):
        return _as_call(name, settings or {**_closure_values(bot.func), **bot.keywords})
    if values := _closure_values(bot):
        *makers, _ = getattr(bot, "__qualname__", name).split(".<locals>.")
        if makers and name in _GENERIC_NAMES and makers[-1].isidentifier():
            name = makers[-1]  # `picky(limit=3)` says more than `bot(limit=3)`.
    return _as_call(name, values)


def _closure_values(bot: object) -> dict[str, object]:
    """Return the plain values that a lambda or an inner function was made with."""
    if not isinstance(bot, FunctionType) or "<" not in bot.__qualname__:
        return {}
    code = bot.__code__
    if bot.__name__ != code.co_name:  # Whoever made it has given it a name.
        return {}
    values: dict[str, object] = {}
    for name, cell in zip(code.co_freevars, bot.__closure__ or (), strict=True):
        with suppress(ValueError):  # The variable has no value yet.
            values[name] = cell.cell_contents
    values |= {name: each.default for name, each in inspect.signature(bot).parameters.items()}
    counters = {step.argval for step in dis.get_instructions(code) if step.opname == "STORE_DEREF"}
    return {name: v for name, v in values.items() if name not in counters and _suits_label(v)}


def _suits_label(value: object) -> bool:
    if isinstance(value, str):  # Labels are saved and shown, and a longer text may be a secret.
        return value.isalpha() and len(value) <= 8
    return isinstance(value, Real) or _built_in_name(value) is not None
