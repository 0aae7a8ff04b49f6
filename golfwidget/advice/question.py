"""What the Oracle is asked: its options, the bots that play the hole out, and the moves to try."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any, Final, Literal, Self

from golfwidget.engine.arguments import (
    Seed,
    items,
    listed,
    one_of,
    read_seed,
    shown,
    switch,
    whole_number,
)
from golfwidget.engine.cards import SECRET_SLOT
from golfwidget.engine.errors import ArgumentError
from golfwidget.engine.moves import Move, read_option
from golfwidget.engine.players import BUILT_IN_BOTS, BotLike, Player, read_bot
from golfwidget.engine.position import Position, trusted_copy
from golfwidget.kernel.threads import thread_count
from golfwidget.policies.basic import check_to_move, mirror_key

MAX_PLAYOUTS: Final = 1_000_000_000
MAX_SAMPLES: Final = 5_000_000

Goal = Literal["net", "win", "match"]
GOALS: Final[tuple[Goal, ...]] = ("net", "win", "match")

Route = Literal["compiled", "batch", "python"]
PLAYOUTS_BY_ROUTE: Final[dict[Route, int]] = {"compiled": 50_000, "batch": 10_000, "python": 500}
_PLAYOUT_COUNTS: Final = (50_000, 20_000, 10_000, 5_000, 2_000, 1_000, 500)
_BUDGET: Final = 200 * 50_000  # 200 calls on Card Golf against the House, or some seconds

STRONG_BOT: Final = "pro"
"""Plays for anyone whose habits are unknown, since advice against it holds against good players."""

CHAMPION: Final = "champion"
_SIMPLE_BOTS: Final = ("random", "easy", "house", "math")

FollowUp = tuple[Move, ...]
"""The rest of a turn, chosen after a draw or an opening pick has shown a card."""


@dataclass(frozen=True)
class OracleOptions:
    """The keywords of `gw.oracle`, checked. The seed is fixed here, so that calls can share it."""

    playouts: int | None = None
    seed: Seed = None
    opponents: BotLike | Sequence[BotLike] | None = None
    you: BotLike | None = None
    python: bool = False
    by: Goal = "net"
    infer: bool = True
    threads: int | None = None
    keep_samples: bool = False

    def __post_init__(self) -> None:
        checked = vars(self)
        for name in ("python", "infer", "keep_samples"):
            checked[name] = switch(name, checked[name])
        checked.update(seed=read_seed(self.seed), by=one_of("by", self.by, GOALS))
        if self.threads is not None:
            checked["threads"] = thread_count(self.threads)
        if self.playouts is not None:
            checked["playouts"] = whole_number("playouts", self.playouts, 1, self.most_playouts)
        if not (self.opponents is None or _is_one_bot(self.opponents)):
            checked["opponents"] = tuple(items("opponents", self.opponents))

    @property
    def most_playouts(self) -> int:
        """The limit on playouts, which is lower when each has to be kept."""
        return MAX_SAMPLES if self.keep_samples else MAX_PLAYOUTS


@dataclass(frozen=True)
class Lineup:
    """Who is `meant` to play each grid, the viewer's first, and the `bots` that play it out."""

    meant: tuple[Player, ...]
    bots: tuple[Player, ...]

    @classmethod
    def choose(
        cls, position: Position, options: OracleOptions, seated: Sequence[Player] | None
    ) -> Self:
        """Let every bot that can play as itself, and `pro` for all other players."""
        meant = _read_opponents(options.opponents, position, seated or position.players or ())
        is_named = options.opponents is not None
        has_only_names = not is_named and not seated
        if options.python and has_only_names and any(player.is_person for player in meant):
            raise ArgumentError(
                "A position names its players, but holds no function to play out. "
                "With python=True, pass yours too: opponents=my_bot."
            )
        you = None if options.you is None else _read_you(options.you)
        python = options.python or bool(you and _is_plain_function(you))

        def playing(player: Player) -> Player:
            # The champion is slow, and `pro` forecasts its games nearly as well.
            is_quick_enough = player.in_kernel and (is_named or player.built_in != CHAMPION)
            plays = is_quick_enough or (python and _is_plain_function(player))
            return player if plays else read_bot(STRONG_BOT)

        opponents = tuple(map(playing, meant))
        you = you or read_bot("math" if all(map(_is_simple, opponents)) else STRONG_BOT)
        return cls((you, *meant), (you, *opponents))

    @property
    def route(self) -> Route:
        """How the playouts are run, which the slowest bot decides."""
        if not all(bot.in_kernel for bot in self.bots):
            return "python"
        return "compiled" if all(bot.is_compiled for bot in self.bots) else "batch"

    @property
    def names(self) -> tuple[str, ...]:
        """What each bot is called."""
        return tuple(bot.built_in or bot.label for bot in self.bots)

    @property
    def stood_in(self) -> list[int]:
        """The grids that are played by another than their own player."""
        return [grid for grid, bot in enumerate(self.bots) if bot is not self.meant[grid]]

    @property
    def has_unasked_function(self) -> bool:
        """Whether `python=True` would have a user's own function play."""
        return any(_is_plain_function(self.meant[grid]) for grid in self.stood_in)

    @property
    def has_champion(self) -> bool:
        """Whether the champion plays, who may first have to learn the rules."""
        return any(bot.built_in == CHAMPION for bot in self.bots)

    @property
    def has_simple_opponent(self) -> bool:
        """Whether the advice could owe something to a simple bot's habits."""
        return any(map(_is_simple, self.bots[1:]))

    @property
    def likes_threads(self) -> bool:
        """Whether more threads would help. They do nothing for a user's Python."""
        return all(bot.likes_threads for bot in self.bots)

    @property
    def in_later_holes(self) -> tuple[Player, ...]:
        """The bots for the rest of a match, which is too long for plain Python."""
        return tuple(bot if bot.in_kernel else read_bot(STRONG_BOT) for bot in self.bots)

    @property
    def in_inference(self) -> tuple[Player, ...]:
        """The bots by whose choices private cards are inferred, which must be compiled."""
        return tuple(bot if bot.is_compiled else read_bot(STRONG_BOT) for bot in self.bots)

    @property
    def doubted(self) -> list[int]:
        """The grids whose past moves were not made by their bot `in_inference`."""
        return [grid for grid, bot in enumerate(self.in_inference) if bot is not self.meant[grid]]


class Question:
    """A position, and how to play it out.

    `seated` has a game's players by seat, since a position knows only the built-in bots. `among`
    leaves out all other options but their mirror images.
    """

    def __init__(
        self,
        position: Position,
        options: OracleOptions,
        seated: Sequence[Player] | None = None,
        among: Iterable[str] | None = None,
    ) -> None:
        check_to_move(position)
        self.position, self.options, self.by = position, options, options.by
        self.seated = seated
        self.lineup = Lineup.choose(position, options, self.seated)
        self._among = set(position.options if among is None else among)

    @property
    def playouts(self) -> int:
        """How many playouts each option gets."""
        return self.options.playouts or self.usual_playouts

    @cached_property
    def usual_playouts(self) -> int:
        """How many playouts an option gets unasked. The clock has no say, so a seed repeats."""
        most = PLAYOUTS_BY_ROUTE[self.lineup.route]
        affordable = (count for count in _PLAYOUT_COUNTS if count * self._cost <= _BUDGET)
        return min(most, next(affordable, _PLAYOUT_COUNTS[-1]))

    @property
    def is_quick(self) -> bool:
        """Whether the usual playouts take well under a second."""
        is_cheap = self._cost * self.usual_playouts <= _BUDGET / 10
        return is_cheap and self.lineup.route == "compiled"

    @cached_property
    def mirrors(self) -> dict[str, list[str]]:
        """The options in sets of mirror images. Only the first of each set is played out."""
        sets = self._mirror_images(self.position.options).items()
        return {first: same for first, same in sets if self._among.intersection(same)}

    @cached_property
    def follow_ups(self) -> dict[str, list[FollowUp]]:
        """For each option that shows a card in mid-turn, the different ways to finish the turn."""
        position = self.position
        if position.picks_due > 1:
            return {option: _later_picks(position, option) for option in self.mirrors}
        if "draw" not in self.mirrors:
            return {}
        held = position.after_drawing(next(kind for kind, n in position.unseen.items() if n))
        return {"draw": list(map(read_option, dumps_first(self._mirror_images(held.options))))}

    @cached_property
    def _cost(self) -> float:
        """The time for one playout of every option, where Card Golf against the House takes 1."""
        from golfwidget.kernel.rule_data import playout_cost

        rules, bots = self.position.rules, [bot.built_in or "" for bot in self.lineup.in_inference]
        return playout_cost(rules, bots) * (len(rules.slots) + 1) / 7

    @cached_property
    def _slot_keys(self) -> dict[str | None, object]:
        slots = enumerate(self.position.rules.slots)
        return {name: mirror_key(self.position, [at]) for at, name in slots}

    def _mirror_images(self, options: Iterable[str]) -> dict[str, list[str]]:
        alike: dict[object, list[str]] = {}
        for option in options:
            moves = read_option(option)
            key = moves[0].action, self._slot_keys.get(moves[-1].slot)
            alike.setdefault(key, []).append(option)
        return {same[0]: same for same in alike.values()}


def dumps_first(options: Iterable[str]) -> list[str]:
    """Order options for a tie, in which a dump is plainer advice than a swap of like for like."""
    return sorted(options, key=lambda option: not option.startswith("dump"))


def _later_picks(position: Position, option: str) -> list[FollowUp]:
    """List the ways to make all the other picks, one for each set of mirror images."""
    own, *rivals = position.grids
    at = position.rules.slots.index(read_option(option)[0].slot)
    # No slot of the viewer's own is a `*`, so this keeps the first pick apart from all others.
    marked = (*own[:at], SECRET_SLOT, *own[at + 1 :])
    after = trusted_copy(position, grids=(marked, *rivals))
    others = [read_option(other)[0] for other in position.options if other != option]
    alike: dict[object, FollowUp] = {}
    for picks in combinations(others, position.picks_due - 1):
        slots = [position.rules.slots.index(pick.slot) for pick in picks]
        alike.setdefault(mirror_key(after, slots), picks)
    return list(alike.values())


def _is_one_bot(value: object) -> bool:
    return isinstance(value, str | Player) or callable(value)


def _is_plain_function(bot: Player) -> bool:
    return bot.is_function and not (bot.in_kernel or bot.is_missing)


def _is_simple(bot: Player) -> bool:
    return bot.bot_name in _SIMPLE_BOTS


def _read_you(you: BotLike) -> Player:
    with suppress(ArgumentError):
        player = read_bot(you)
        if player.in_kernel or _is_plain_function(player):
            return player
    names = [repr(name) for name in BUILT_IN_BOTS if read_bot(name).in_kernel]
    raise ArgumentError(f"you must be {listed([*names, 'a bot of your own'])}, not {shown(you)}.")


def _read_opponents(
    opponents: BotLike | Sequence[BotLike] | None, position: Position, seated: Sequence[Player]
) -> list[Player]:
    """Return who plays each grid after the viewer's."""
    count = position.rules.players - 1
    if opponents is None and seated:
        return [*seated[position.seat + 1 :], *seated[: position.seat]]
    opponents = STRONG_BOT if opponents is None else opponents
    given: list[Any] = (
        [opponents] * count if _is_one_bot(opponents) else items("opponents", opponents)
    )
    if len(given) != count:
        raise ArgumentError(
            f"opponents lists {len(given)} bot(s), but there are {count} opponent(s). "
            "Give one bot for all of them, or one for each, starting with the next to play."
        )

    def read(seat: BotLike) -> Player:
        # Text that names no bot may be the label of a seat.
        if isinstance(seat, str) and seat.strip().lower() not in BUILT_IN_BOTS:
            seat = next((player for player in seated if player.label == seat), seat)
        return seat if isinstance(seat, Player) else read_bot(seat)

    return list(map(read, given))
