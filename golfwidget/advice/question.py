"""What the Oracle is asked: its options, the bots that play the hole out, and the moves to try."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any, Final, Literal, TypeAlias, TypedDict

from golfwidget.engine.arguments import (
    Seed,
    items,
    listed,
    one_of,
    quoted,
    read_seed,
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

Goal = Literal["net", "win", "match"]
GOALS: Final[tuple[Goal, ...]] = ("net", "win", "match")

CHANCE_PER_POINT: Final = 0.03
"""About what one net point does to the chance of winning an even hole of Card Golf."""

SAME_CHANCE: Final = 0.001
"""Chances of winning that differ by less count as equal, and net points then decide."""

MAX_PLAYOUTS: Final = 1_000_000_000
MAX_SAMPLES: Final = 5_000_000
PLAYOUTS_BY_ROUTE: Final = {"compiled": 50_000, "batch": 10_000, "python": 500}
_PLAYOUT_COUNTS: Final = (50_000, 20_000, 10_000, 5_000, 2_000, 1_000, 500)
_BUDGET: Final = 200 * 50_000  # 200 calls on Card Golf against the House, or some seconds

STRONG_BOT: Final = "pro"
"""Plays for anyone whose habits are unknown, since advice against it holds against good players."""

CHAMPION: Final = "champion"
_SIMPLE_BOTS: Final = ("random", "easy", "house", "math")

Opponents: TypeAlias = BotLike | Sequence[BotLike] | None
FollowUp = tuple[Move, ...]
"""The rest of a turn, chosen after a draw or an opening pick has shown a card."""


class OracleKeywords(TypedDict, total=False):
    """The keywords of `gw.oracle` that reviews, puzzles and the editor pass on."""

    playouts: int | None
    seed: Seed
    opponents: Opponents
    you: BotLike | None
    python: bool
    by: Goal
    infer: bool
    threads: int | None


@dataclass(frozen=True)
class OracleOptions:
    """The keywords of `gw.oracle`, checked. The seed is fixed here, so that calls can share it."""

    playouts: int | None = None
    seed: Seed = None
    opponents: Opponents = None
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
        if not (isinstance(self.opponents, str | Player | None) or callable(self.opponents)):
            checked["opponents"] = tuple(items("opponents", self.opponents))

    @property
    def most_playouts(self) -> int:
        """The limit on playouts, which is lower when each has to be kept."""
        return MAX_SAMPLES if self.keep_samples else MAX_PLAYOUTS


class Lineup:
    """The players of each grid, the viewer's first. `pro` stands in for any who cannot play.

    Attributes:
        meant: who really plays, or was asked for.
        bots, names: who plays the hole out, and what each is called.
        in_inference: by whose choices private cards are inferred. They must be compiled.
        in_later_holes: who plays the rest of a match, which is too long for plain Python.
        route: how the playouts are run, which the slowest bot decides.
    """

    def __init__(
        self, position: Position, options: OracleOptions, seated: Sequence[Player] | None
    ) -> None:
        meant = _read_opponents(options.opponents, position, seated or position.players or ())
        is_named, stand_in = options.opponents is not None, read_bot(STRONG_BOT)
        if options.python and not (is_named or seated) and any(each.is_person for each in meant):
            raise ArgumentError(
                "A position names its players, but holds no function to play out. "
                "With python=True, pass yours too: opponents=my_bot."
            )
        you = None if options.you is None else _read_you(options.you)
        python = options.python or (you is not None and is_plain_function(you))

        def plays_itself(player: Player) -> bool:
            if player.built_in == CHAMPION:  # It is slow, and `pro` forecasts it nearly as well.
                return is_named
            return player.in_kernel or (python and is_plain_function(player))

        opponents = [player if plays_itself(player) else stand_in for player in meant]
        is_simple = [bot.bot_name in _SIMPLE_BOTS for bot in opponents]
        you = you or (read_bot("math") if all(is_simple) else stand_in)
        self.has_simple_opponent = any(is_simple)
        self.meant, self.bots = (you, *meant), (you, *opponents)
        self.names = tuple(bot.built_in or bot.label for bot in self.bots)
        self.in_inference = tuple(bot if bot.is_compiled else stand_in for bot in self.bots)
        self.in_later_holes = tuple(bot if bot.in_kernel else stand_in for bot in self.bots)
        self.route = "compiled" if all(bot.is_compiled for bot in self.bots) else "batch"
        if not all(bot.in_kernel for bot in self.bots):
            self.route = "python"

    def replaced_in(self, bots: Sequence[Player]) -> list[int]:
        """Return the grids for which these bots only stand in."""
        return [grid for grid, bot in enumerate(bots) if bot is not self.meant[grid]]


class Question:
    """A position, and how to play it out.

    `seated` has a game's players by seat, since a position knows only the built-in bots.
    """

    def __init__(
        self, position: Position, options: OracleOptions, seated: Sequence[Player] | None = None
    ) -> None:
        check_to_move(position)
        self.position, self.options, self.seated, self.by = position, options, seated, options.by
        self.lineup = Lineup(position, options, seated)

    def only(self, options: Collection[str]) -> Question:
        """Return this question about only these options and their mirror images."""
        fewer, sets = copy(self), self.mirrors.items()
        fewer.mirrors = {first: same for first, same in sets if set(same).intersection(options)}
        fewer.follow_ups = {o: each for o, each in self.follow_ups.items() if o in fewer.mirrors}
        return fewer

    @property
    def playouts(self) -> int:
        """How many playouts each option gets."""
        return self.options.playouts or self.usual_playouts

    @cached_property
    def usual_playouts(self) -> int:
        """How many playouts an option gets unasked. The clock has no say, so a seed repeats."""
        affordable = (count for count in _PLAYOUT_COUNTS if count * self._cost <= _BUDGET)
        return min(PLAYOUTS_BY_ROUTE[self.lineup.route], next(affordable, _PLAYOUT_COUNTS[-1]))

    @property
    def is_quick(self) -> bool:
        """Whether the usual playouts take well under a second."""
        return self.lineup.route == "compiled" and self._cost * self.usual_playouts <= _BUDGET / 10

    @cached_property
    def mirrors(self) -> dict[str, list[str]]:
        """The options in sets of mirror images. Only the first of each set is played out."""
        return self._mirror_images(self.position.options)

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


def is_plain_function(player: Player) -> bool:
    """Whether a player is a user's function that only the engine can play out."""
    return player.is_function and not (player.in_kernel or player.is_missing)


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


def _read_you(you: BotLike) -> Player:
    with suppress(ArgumentError):
        player = read_bot(you)
        if player.in_kernel or is_plain_function(player):
            return player
    names = [repr(name) for name in BUILT_IN_BOTS if read_bot(name).in_kernel]
    raise ArgumentError(f"you must be {listed([*names, 'a bot of your own'])}, not {quoted(you)}.")


def _read_opponents(given: Opponents, position: Position, seated: Sequence[Player]) -> list[Player]:
    """Return who plays each grid after the viewer's."""
    count = position.rules.players - 1
    if given is None and seated:
        return [*seated[position.seat + 1 :], *seated[: position.seat]]
    given = STRONG_BOT if given is None else given
    bots: Sequence[Any] = given if isinstance(given, tuple) else [given] * count
    if len(bots) != count:
        raise ArgumentError(
            f"opponents lists {len(bots)} bot(s), but there are {count} opponent(s). "
            "Give one bot for all of them, or one for each, starting with the next to play."
        )

    def read(seat: BotLike) -> Player:
        # Text that names no bot may be the label of a seat.
        if isinstance(seat, str) and seat.strip().lower() not in BUILT_IN_BOTS:
            seat = next((player for player in seated if player.label == seat), seat)
        return seat if isinstance(seat, Player) else read_bot(seat)

    return list(map(read, bots))
