"""A table's one adviser, whom the Oracle's panel, the tutor and the review all ask."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Final, Literal, TypeAlias, TypedDict

from golfwidget.advice.question import CHAMPION, OracleOptions, Question
from golfwidget.engine.errors import GolfError
from golfwidget.engine.game import Game
from golfwidget.engine.players import BUILT_IN_BOTS, read_bot
from golfwidget.engine.position import Position

if TYPE_CHECKING:
    from golfwidget.advice.oracle import Advice

_USUAL: Final = ""  # in a menu: leave the choice of bots to the Oracle
_OWN_CODE: Final = "python"  # in the opponents' menu: play a user's function out

SettingName: TypeAlias = Literal["by", "opponents", "you"]


class Menu(TypedDict):
    """The chosen value, and each value on offer with its label."""

    value: str
    offered: list[tuple[str, str]]


class Adviser:
    """Keeps the Oracle's options and, for one match, the answers and moves that it has given."""

    def __init__(self) -> None:
        self.options = OracleOptions(seed=0)  # so that asking twice gives one answer
        self._game: Game | None = None
        self._is_a_match = False
        self._answers: dict[tuple[Position, OracleOptions], Advice] = {}
        self._recommended: defaultdict[Hashable, set[str]] = defaultdict(set)

    def follow(self, game: Game) -> None:
        """Start afresh if this is another match."""
        if game is not self._game:
            self._game, self._answers, self._recommended = game, {}, defaultdict(set)
            position = game.position
            self._is_a_match = game.hole > 1 or position.holes_left > 0 or any(position.totals)
            for name, menu in self.menus().items():
                if menu["value"] not in dict(menu["offered"]):
                    self.choose(name, menu["offered"][0][0])

    def menus(self) -> dict[SettingName, Menu]:
        """Return the options that the panel can change, with what may be chosen instead."""
        bots = {name: f"the {name} bot" for name in BUILT_IN_BOTS if read_bot(name).in_kernel}
        bots[CHAMPION] = "champion (best, slower)"
        goals = {"net": "Points", "win": "This hole"}
        if self._is_a_match:
            goals["match"] = "The match"
        seated = {_USUAL: "those at the table"}
        players = self._game.players if self._game else ()
        if any(each.is_function and not each.in_kernel for each in players):
            seated[_OWN_CODE] = "your own code (slow)"
        options = self.options
        opponents = _OWN_CODE if options.python else str(options.opponents or _USUAL)
        yourself = {_USUAL: "a bot to suit the table"} | bots
        return {
            "by": Menu(value=options.by, offered=list(goals.items())),
            "opponents": Menu(value=opponents, offered=list((seated | bots).items())),
            "you": Menu(value=str(options.you or _USUAL), offered=list(yourself.items())),
        }

    def choose(self, name: SettingName, value: str) -> bool:
        """Change an option, if the value is on its menu. Returns whether it has changed."""
        menu = self.menus()[name]
        if value == menu["value"] or value not in dict(menu["offered"]):
            return False
        changes: dict[str, Any] = {name: None if value in (_USUAL, _OWN_CODE) else value}
        if name == "opponents":
            changes["python"] = value == _OWN_CODE
        self.options = replace(self.options, **changes)
        return True

    def question(self, position: Position) -> Question:
        """Return what to ask the Oracle about a position of the match."""
        return Question(position, self.options, self._game.players if self._game else None)

    def must_learn(self) -> bool:
        """Whether the champion is to play the holes out, and has yet to learn the rules."""
        if not self._game or CHAMPION not in (self.options.you, self.options.opponents):
            return False
        from golfwidget.training import champion

        with suppress(GolfError):  # A broken `extra` fails again in the playouts, and is shown.
            return not champion.is_learnt(self._game.rules)
        return False

    def known(self, position: Position) -> Advice | None:
        """Return the sharpest advice that has been given here under the present options."""
        return self._answers.get((position, self.options))

    def keep(self, advice: Advice) -> None:
        """Remember advice for `known`, if it is complete."""
        is_whole = len(advice.rows) == len(advice.position.options)
        if is_whole and advice.playouts >= advice.question.usual_playouts:
            self._answers[advice.position, advice.question.options] = advice

    def recommend(self, advice: Advice, second_opinions: Iterable[Advice] = ()) -> None:
        """Note all that the player has been shown as best, so that none of it is marked down."""
        self.keep(advice)
        position = advice.position
        for each in (advice, *second_opinions):
            self._recommended[_situation(position)].update(each.mirrors[each.best])
        if advice.playouts >= advice.question.usual_playouts:
            for kind, use in advice.best_uses.items():
                self._recommended[_situation(position.after_drawing(kind))].add(use)

    def recommended(self, position: Position) -> set[str]:
        """Return the options that the player has been shown as best here."""
        return set(self._recommended[_situation(position)])


def _situation(position: Position) -> Hashable:
    """Return what tells a match's decisions apart, less the suit in hand, which a draw's lacks."""
    held = position.hand and position.rules.kind(position.hand)
    return position.grids, position.pile, position.round, position.stage, position.totals, held
