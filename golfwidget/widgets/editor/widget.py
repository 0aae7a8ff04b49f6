"""The position editor: change cards by clicking, and the Oracle's advice follows."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, Final, cast

import msgspec
import traitlets

from golfwidget.advice import presenter
from golfwidget.advice.oracle import Advice, answer, stream
from golfwidget.advice.presenter import AdviceView
from golfwidget.advice.question import Goal, OracleOptions, Question
from golfwidget.display.host import host
from golfwidget.display.sheet import Part, Words
from golfwidget.display.widget import bundle
from golfwidget.engine.arguments import Seed, whole_number
from golfwidget.engine.cards import RANKS, SUIT_GROUPS, Card, Seen, Slot, read_slot
from golfwidget.engine.errors import PositionError
from golfwidget.engine.game import Game
from golfwidget.engine.picture import position_drawing
from golfwidget.engine.players import BotLike
from golfwidget.engine.position import Position, check_position, trusted_copy
from golfwidget.engine.rules import Rules
from golfwidget.widgets.base import read_request
from golfwidget.widgets.board import board_view, card_view
from golfwidget.widgets.editor.messages import (
    EditorRequest,
    EditorShown,
    EditorSpot,
    EditorState,
    EditSpot,
    KindOnOffer,
    ResetEditor,
    SetPlayouts,
)
from golfwidget.widgets.saved_work import SavingWidget, digest
from golfwidget.widgets.scheduler import Job

_SLIDER_STOPS: Final = (*(step * 10**power for power in range(2, 6) for step in (1, 2, 5)), 10**6)
_SECONDS_BETWEEN_FRAMES: Final = 0.15
_HAND: Final = "hand"
_FLIP: Final = "flip"
_LIES: Final = {
    Seen.FACE_UP: "Face up",
    Seen.BY_OWNER: "Only you know it",
    Seen.BY_ALL: "Face down, but all know it",
}
_BLANKS: Final = {
    "?": "Face down",
    "*": "Only they have seen it",
    "": "No card",
    _FLIP: "Discarded, with a flip to follow",
}


class _CheckedTrait(traitlets.TraitType):  # type: ignore[type-arg]  # not generic in Colab's traitlets
    def __init__(self, check: Callable[[object], object]) -> None:
        super().__init__()
        self._check = check

    def validate(self, _owner: object, value: object) -> object:
        return self._check(value)


def _check_playouts(playouts: object) -> int:
    return whole_number("playouts", playouts, _SLIDER_STOPS[0], _SLIDER_STOPS[-1])


class PositionEditor(SavingWidget):
    """Cards that change at a click, a slider for the playouts, and the Oracle's advice.

    `position` and `playouts` can be read, set and observed from Python. Changes that are made on
    the page are saved with the notebook.

    >>> editor = PositionEditor(Rules.classic(players=2), playouts=1_000)
    >>> editor.position = editor.position.replace(drawn="K")
    >>> editor.position.options[-1]
    'dump'

    Args:
        position: where to start: a position, or rules to deal one by. Default: Card Golf.
        playouts: where the slider starts, from 100 to 1,000,000. Default: as for `gw.oracle`.
        seed: for the Oracle, and for the deal if there is one.
        opponents: as for `gw.oracle`, and so are the remaining keywords.
    """

    _esm, _css = bundle("editor")
    _to_revive = "Run the notebook to change the cards."
    _view = traitlets.Dict().tag(sync=True)

    position = cast("Position", _CheckedTrait(check_position))
    playouts = cast("int", _CheckedTrait(_check_playouts))

    def __init__(
        self,
        position: Position | Rules | None = None,
        *,
        playouts: int | None = None,
        seed: Seed = None,
        opponents: BotLike | Sequence[BotLike] | None = None,
        you: BotLike | None = None,
        python: bool = False,
        by: Goal = "net",
        infer: bool = True,
        threads: int | None = None,
    ) -> None:
        self._options = OracleOptions(
            seed=seed,
            opponents=opponents,
            you=you,
            python=python,
            by=by,
            infer=infer,
            threads=threads,
        )
        self._save_key = digest(position, seed)
        self._advice: Advice | None = None
        self._advice_view: AdviceView | None = None
        self._is_shown = False
        if position is None or isinstance(position, Rules):
            position = _first_turn(Game(position, seed=seed))
        # The bots are checked now, even if there is nothing to decide yet.
        to_move = trusted_copy(check_position(position), turn=0, stage="turn")
        usual = Question(to_move, self._options).playouts
        playouts = _check_playouts(usual if playouts is None else playouts)
        self._start = (position, playouts)
        super().__init__(position=position, playouts=playouts)
        self._worker = self._jobs.worker("Oracle", self._fail)
        self._save("positions", self._save_key, None)
        self._ask()
        self.observe(self._ask, ["position", "playouts"])

    @property
    def advice(self) -> Advice:
        """The Oracle's answer for the position and playouts now set, waited for if need be."""
        with self._lock:
            advice, position, playouts = self._advice, self.position, self.playouts
        if advice is not None and advice.playouts == playouts:
            return advice
        return answer(self._question(position, playouts), progress=True)

    @property
    def _is_edited(self) -> bool:
        return (self.position, self.playouts) != self._start

    def _handle(self, message: Mapping[str, object]) -> None:
        match read_request(message, EditorRequest):
            case EditSpot(spot, choice, lies):
                self.position = edited(self.position, spot, choice, lies)
            case SetPlayouts(playouts):
                self.playouts = playouts
            case ResetEditor():
                self.position, self.playouts = self._start
            case EditorShown():
                if not self._is_shown:
                    self._is_shown = True
                    self._ask()
                return
        work = {"position": self.position.as_dict(), "playouts": self.playouts}
        self._save("positions", self._save_key, work if self._is_edited else None)

    def _restore(self, section: str, name: str, value: object) -> None:
        saved = msgspec.convert(value, _SavedEdits)
        if not self._is_edited:  # What the cell's own code has set comes first.
            self.position = Position(self.position.rules, **saved.position)
            self.playouts = saved.playouts
            self._save(section, name, value)

    def _rest(self) -> None:
        self._is_shown = False

    def _question(self, position: Position, playouts: int) -> Question:
        return Question(position, replace(self._options, playouts=playouts))

    def _ask(self, _change: object = None) -> None:
        """Start the Oracle again. An editor that no page has shown yet costs no playouts."""
        with self._lock:
            if self._advice is not None and self._advice.position != self.position:
                self._advice = self._advice_view = None
            self._publish("Playing out every option…", 0)
            if self._is_shown:
                self._worker.start(partial(self._consult, self.position, self.playouts))

    def _consult(self, position: Position, playouts: int, job: Job) -> None:
        for advice in stream(self._question(position, playouts)):
            if advice.playouts == playouts or job.frame_is_due(_SECONDS_BETWEEN_FRAMES):
                job.report(self._accept, advice, presenter.present(advice))

    def _accept(self, advice: Advice, view: AdviceView) -> None:
        if advice.position == self.position:
            self._advice, self._advice_view = advice, view
            done = advice.playouts / self.playouts
            self._publish("", done if done < 1 else None)

    def _fail(self, reason: str) -> None:
        self._advice = self._advice_view = None
        self._publish(reason, None)

    def _publish(self, status: str, progress: float | None) -> None:
        position, names = self.position, _names(self.position)
        state = EditorState(
            board=board_view(position, names[-position.seat :] + names[: -position.seat]),
            spots=spots(position),
            kinds=kinds_on_offer(position),
            last_turn=_last_turn_note(position),
            is_edited=self._is_edited,
            playouts=self.playouts,
            stops=sorted({*_SLIDER_STOPS, self.playouts}),
            advice=self._advice_view,
            status=status,
            progress=progress,
        )
        self._view = dict(state)

    def _picture(self) -> list[Part]:
        with self._lock:
            position, view = self.position, self._advice_view
        if host() == "unwatched" and position.options:  # No page will ever ask the Oracle.
            view = presenter.present(self.advice)
        advice = presenter.picture(view) if view else []
        return [position_drawing(position), Words(_last_turn_note(position)), *advice]

    def __repr__(self) -> str:
        return "<PositionEditor>"


class _SavedEdits(msgspec.Struct):
    """What a notebook keeps of an editor. `position` is as `Position.as_dict` writes it."""

    position: dict[str, Any]
    playouts: int


def edited(position: Position, spot: str, choice: str, lies: str = Seen.FACE_UP.value) -> Position:
    """Put a kind of card, or a blank, in a spot: `"1:B2"`, `"pile:0"` or `"hand"`."""
    if (offer := spots(position).get(spot)) is None:
        raise PositionError("That card is no longer there. Pick one that is on the table.")
    if choice in dict(offer["blanks"]):
        return _written(position, spot, choice)
    if lies not in dict(offer["ways"]) or choice not in position.rules.kind_counts:
        raise PositionError("That card cannot go there. Pick one of those on offer.")
    kept = _card_at(position, spot) if offer["kind"] == choice else None
    if (card := kept or _unused_card(position, choice)) is None:
        raise PositionError(
            f"Every {_kind_name(choice)} is already on the table. Take one off first."
        )
    return _written(position, spot, str(Slot(card, Seen(lies))))


def spots(position: Position) -> dict[str, EditorSpot]:
    """Describe every place that a card can go, by its id."""
    rules, found = position.rules, {}

    def add(spot: str, place: str, slot: Slot | None, blanks: list[str]) -> None:
        found[spot] = _spot(rules, place, slot, _ways(rules, spot), blanks)

    for at, (owner, grid) in enumerate(zip(_names(position), position.grids, strict=True)):
        blanks = ["?", "*"] if at and rules.has_private_cards else ["?"]
        for name, slot in zip(rules.slots, grid, strict=True):
            add(f"{at}:{name}", f"{owner}’s {name}" if at else name, slot, blanks)
    for at, card in enumerate(position.pile):
        place = "Top discard" if at == len(position.pile) - 1 else f"Discard {at + 1}"
        add(f"pile:{at}", place, Slot(card, Seen.FACE_UP), [""])
    add(f"pile:{len(position.pile)}", "Add a discard", None, [])
    held = position.hand and Slot(position.hand, Seen.FACE_UP)
    blanks = ["", _FLIP] if rules.flip_follows_dump(position.grids[0]) else [""]
    add(_HAND, "Flip due" if position.flip_due else "In hand", held, blanks)
    found[_HAND]["tag"] = "flip due" * position.flip_due
    return found


def kinds_on_offer(position: Position) -> list[KindOnOffer]:
    """List each kind of card, with how many of it are left."""
    examples = {position.rules.kind(card): card for card in position.rules.deck}
    return [
        {
            "kind": kind,
            "card": card_view(_unused_card(position, kind) or examples[kind]),
            "left": left,
            "label": f"{_kind_name(kind)}, {left} left",
        }
        for kind, left in position.unseen.items()
    ]


def _spot(
    rules: Rules, place: str, slot: Slot | None, ways: list[Seen], blanks: list[str]
) -> EditorSpot:
    card, tag = slot and slot.card, ""
    if slot is None:
        state = ["no card"] if blanks else []
    elif card is None:
        state, tag = [_BLANKS[str(slot)].lower()], "they saw" * (slot.seen is Seen.BY_OWNER)
    elif slot.face_up:
        state = [card.name]
    else:
        state = [card.name, _LIES[slot.seen].lower()]
        tag = "all know" if slot.seen is Seen.BY_ALL else "you saw"
    return {
        "place": place,
        "label": ", ".join([place, *state]),
        "tag": tag,
        "kind": rules.kind(card) if card else None,
        "lies": slot.seen.value if slot and card else None,
        "ways": [(way.value, _LIES[way]) for way in ways],
        "blanks": [(blank, _BLANKS[blank]) for blank in blanks],
    }


def _ways(rules: Rules, spot: str) -> list[Seen]:
    """List how a known card can lie in a spot, the usual way first."""
    if not spot[0].isdigit() or not rules.has_private_cards:
        return [Seen.FACE_UP]
    face_down = [Seen.BY_OWNER, Seen.BY_ALL] if spot.startswith("0:") else [Seen.BY_ALL]
    return [Seen.FACE_UP, *face_down] if rules.face_up else [*face_down, Seen.FACE_UP]


def _unused_card(position: Position, kind: str) -> Card | None:
    """Pick a card that is not on the table. Each rank starts at another suit, to look natural."""
    if not position.unseen[kind]:
        return None
    of_kind = Counter(card for card in position.rules.deck if position.rules.kind(card) == kind)
    cards = list(of_kind - Counter(position.known_cards()))
    return cards[RANKS.index(cards[0].rank) % len(cards)]


def _card_at(position: Position, spot: str) -> Card | None:
    owner, _, name = spot.partition(":")
    if owner == "pile":
        return position.pile[int(name)]
    if owner == _HAND:
        return position.hand
    return position.grids[int(owner)][position.rules.slots.index(name)].card


def _written(position: Position, spot: str, text: str) -> Position:
    """Write notation into a spot. The history no longer fits the cards, so it is dropped."""
    changes: dict[str, Any] = {"history": None, "recycled": None}
    if position.rules.ending == "all_up":
        changes |= {"ended_by": None, "hole_over": None}
    owner, _, name = spot.partition(":")
    if owner == _HAND:
        changes |= {"drawn": None, "taken": None, "flip_due": text == _FLIP, "picks_due": None}
        if text != _FLIP:
            changes["taken" if position.taken else "drawn"] = text or None
    elif owner == "pile":
        at = int(name)
        changes["pile"] = [*position.pile[:at], *[text] * bool(text), *position.pile[at + 1 :]]
    else:
        grids = [list(map(str, grid)) for grid in position.grids]
        grids[int(owner)][position.rules.slots.index(name)] = text
        changes["grids"] = grids
        mover = tuple(map(read_slot, grids[position.turn]))
        changes["flip_due"] = position.flip_due and position.rules.flip_follows_dump(mover)
    return position.replace(**changes)


def _last_turn_note(position: Position) -> str:
    """Say why this turn is, or may be, the viewer's last. A click can make it so unnoticed."""
    rules, ender = position.rules, position.ended_by
    if position.stage == "opening" or (position.turn != 0 and not position.hole_over):
        return ""
    if ender is not None:
        has_done = "every card face up" if rules.ending == "all_up" else "knocked"
        cause = f"{_names(position)[ender]} {'has' if ender else 'have'} {has_done}"
        return (
            f"{cause}, so {'the hole is over' if position.hole_over else 'this is your last turn'}."
        )
    if position.hole_over:
        return ""
    if position.round == rules.round_limit:
        return "This is the last round, and so your last turn."
    face_down = sum(not slot.face_up for slot in position.grids[0])
    if rules.ending == "all_up" and face_down <= 1:
        if not face_down:
            return "You have every card face up, so this is your last turn."
        return (
            "You have one card face down. If you replace it or turn it up, this is your last turn."
        )
    return ""


def _names(position: Position) -> list[str]:
    others = range(1, position.rules.players)
    return ["You", *(f"Opponent {at}" if len(others) > 1 else "Opponent" for at in others)]


def _kind_name(kind: str) -> str:
    first, *others = SUIT_GROUPS.get(kind, [Card(kind)])
    return kind.removesuffix("s") if others else first.name


def _first_turn(game: Game) -> Position:
    while game.position.stage == "opening":
        game.play(game.position.moves[0])
    return game.position
