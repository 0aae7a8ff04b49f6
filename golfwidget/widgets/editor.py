"""The position editor: change cards by clicking, and the Oracle's advice follows."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, Final, Literal, TypeAlias, TypedDict, Unpack, cast

import msgspec
import traitlets

from golfwidget.advice import presenter
from golfwidget.advice.oracle import Advice, answer, stream
from golfwidget.advice.question import OracleKeywords, OracleOptions, Question
from golfwidget.coach.decisions import is_last_turn
from golfwidget.display.host import host
from golfwidget.display.sheet import Part, Words
from golfwidget.display.widget import bundle
from golfwidget.engine.arguments import whole_number
from golfwidget.engine.cards import Card, Seen, Slot, read_slot
from golfwidget.engine.errors import PositionError
from golfwidget.engine.game import Game
from golfwidget.engine.picture import position_drawing
from golfwidget.engine.position import Position, check_position, trusted_copy
from golfwidget.engine.rules import Rules
from golfwidget.widgets.base import Request, read_request
from golfwidget.widgets.board import BoardView, CardView, Unseen, board_view, card_view, unseen_view
from golfwidget.widgets.saved_work import SavingWidget, digest
from golfwidget.widgets.scheduler import Job

_SLIDER_STOPS: Final = (*(step * 10**power for power in range(2, 6) for step in (1, 2, 5)), 10**6)
_SECONDS_BETWEEN_FRAMES: Final = 0.15
_HAND: Final = "hand"
_FLIP: Final = "flip"
_GONE: Final = "."
_LIES: Final = {
    Seen.FACE_UP: "Face up",
    Seen.BY_OWNER: "Only you know it",
    Seen.BY_ALL: "Face down, but all know it",
}
_TAGS: Final = {"*": "they saw", "(": "you saw", "[": "all know"}  # by how a slot is written
_BLANKS: Final = {
    "?": "Face down",
    "*": "Only they have seen it",
    _GONE: "Column has left",
    "": "No card",
    _FLIP: "Discarded, with a flip to follow",
}


class EditorSpot(TypedDict):
    """A place for a card, and what may go in it. Each choice is a value and its label."""

    place: str
    text: str  # what is there, in the notation
    label: str  # the place and its card, for a screen reader
    tag: str  # who has seen a face-down card
    kind: str | None
    lies: str | None
    ways: list[tuple[str, str]]  # how a card can lie here
    blanks: list[tuple[str, str]]  # the choices that are not a card


class EditorState(TypedDict):
    """The whole editor. `advice` is null until there is some for this very position."""

    board: BoardView
    spots: dict[str, EditorSpot]  # by an id such as "1:B2", "pile:0" or "hand"
    kinds: list[tuple[CardView, Unseen]]  # a card of each kind, and how many are left
    last_turn: str
    is_edited: bool
    playouts: int
    stops: list[int]
    advice: presenter.AdviceView | None
    status: str
    progress: float | None


class EditSpot(Request, tag="edit"):
    """Put a kind of card, or a blank, in a spot."""

    spot: str
    choice: str
    lies: str


class SetPlayouts(Request, tag="playouts"):
    """Move the slider."""

    playouts: int


class TellEditor(Request, tag="tell"):
    """Says that a page has drawn the editor, or asks for what the cell gave it at the start."""

    news: Literal["shown", "reset"]


EditorRequest: TypeAlias = EditSpot | SetPlayouts | TellEditor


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
        keywords: as for `gw.oracle`. The slider starts at `playouts`, from 100 to 1,000,000, and
            `seed` also settles the deal if there is one.
    """

    _esm, _css = bundle("editor")
    _to_revive = "Run the notebook to change the cards."
    _view = traitlets.Dict().tag(sync=True)

    position = cast("Position", _CheckedTrait(check_position))
    playouts = cast("int", _CheckedTrait(_check_playouts))

    def __init__(
        self, position: Position | Rules | None = None, **keywords: Unpack[OracleKeywords]
    ) -> None:
        playouts, seed = keywords.pop("playouts", None), keywords.get("seed")
        self._options = OracleOptions(**keywords)
        self._save_key = digest(position, seed)
        self._advice: Advice | None = None
        self._advice_view: presenter.AdviceView | None = None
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
            case TellEditor("reset"):
                self.position, self.playouts = self._start
            case TellEditor("shown"):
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

    def _accept(self, advice: Advice, view: presenter.AdviceView) -> None:
        if advice.position == self.position:
            self._advice, self._advice_view = advice, view
            done = advice.playouts / self.playouts
            self._publish("", done if done < 1 else None)

    def _fail(self, reason: str) -> None:
        self._advice = self._advice_view = None
        self._publish(reason, None)

    def _publish(self, status: str, progress: float | None) -> None:
        position, names, rules = self.position, _names(self.position), self.position.rules
        examples = {rules.kind_of[card]: card_view(card, bool(rules.cards)) for card in rules.deck}
        state = EditorState(
            board=board_view(position, names[-position.seat :] + names[: -position.seat]),
            spots=spots(position),
            kinds=[(examples[each["kind"]], each) for each in unseen_view(position)],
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
    offers = spots(position)
    if (offer := offers.get(spot)) is None:
        raise PositionError("That card is no longer there. Pick one that is on the table.")
    if choice not in dict(offer["blanks"]):
        if lies not in dict(offer["ways"]) or choice not in position.unseen:
            raise PositionError("That card cannot go there. Pick one of those on offer.")
        kept = read_slot(offer["text"]).card if offer["kind"] == choice else None
        if (card := kept or _unused_card(position, choice)) is None:
            raise PositionError("Every such card is already on the table. Take one off first.")
        choice = str(Slot(card, Seen(lies)))
    texts = {name: each["text"] for name, each in offers.items()}
    if _GONE in (choice, offer["text"]):  # A column leaves whole, and comes back face down.
        column = [name for name in texts if name[:-1] == spot[:-1]]
        texts |= dict.fromkeys(column, _GONE if choice == _GONE else "?")
    return _rewritten(position, texts | {spot: choice})


def spots(position: Position) -> dict[str, EditorSpot]:
    """Describe every place that a card can go, by its id."""
    rules, found = position.rules, {}
    for at, (owner, grid) in enumerate(zip(_names(position), position.grids, strict=True)):
        ways, blanks = [Seen.FACE_UP], ["?", *[_GONE] * rules.clear]
        if rules.has_private_cards:
            face_down = [Seen.BY_ALL] if at else [Seen.BY_OWNER, Seen.BY_ALL]
            ways = ways + face_down if rules.face_up else face_down + ways  # the usual way first
            blanks += ["*"] if at else []
        for name, slot in zip(rules.slots, grid, strict=True):
            place = f"{owner}’s {name}" if at else name
            found[f"{at}:{name}"] = _spot(rules, place, str(slot), blanks, ways)
    for at, card in enumerate(position.pile):
        place = "Top discard" if at == len(position.pile) - 1 else f"Discard {at + 1}"
        found[f"pile:{at}"] = _spot(rules, place, str(card), [""])
    found[f"pile:{len(position.pile)}"] = _spot(rules, "Add a discard", "", [])
    held = _FLIP if position.flip_due else str(position.hand or "")
    blanks = ["", *[_FLIP] * rules.flip_follows_dump(position.grids[0])]
    return found | {_HAND: _spot(rules, "In hand", held, blanks)}


def _spot(
    rules: Rules, place: str, text: str, blanks: list[str], ways: Sequence[Seen] = (Seen.FACE_UP,)
) -> EditorSpot:
    card, seen = (None, None) if text in _BLANKS else read_slot(text)
    if card and seen:
        state = card.name if seen is Seen.FACE_UP else f"{card.name}, {_LIES[seen].lower()}"
    else:
        state = _BLANKS[text].lower()
    return {
        "place": place,
        "text": text,
        "label": f"{place}, {state}" if blanks else place,
        "tag": _TAGS.get(text[:1], "flip due" * (text == _FLIP)),
        "kind": card and rules.kind(card),
        "lies": seen and seen.value,
        "ways": [(way.value, _LIES[way]) for way in ways],
        "blanks": [(blank, _BLANKS[blank]) for blank in blanks],
    }


def _unused_card(position: Position, kind: str) -> Card | None:
    """Pick a card that is not on the table. Each kind starts at another suit, to look natural."""
    if not position.unseen[kind]:
        return None
    rules = position.rules
    of_kind = Counter(card for card in rules.deck if rules.kind_of[card] == kind)
    cards = list(of_kind - Counter(position.known_cards()))
    return cards[rules.kinds.index(kind) % len(cards)]


def _rewritten(position: Position, texts: Mapping[str, str]) -> Position:
    """Write notation into every spot. The history no longer fits the cards, so it is dropped."""
    rules, held = position.rules, texts[_HAND]
    grids = [[texts[f"{at}:{name}"] for name in rules.slots] for at in range(rules.players)]
    pile = [text for name, text in texts.items() if name.startswith("pile") and text]
    changes: dict[str, Any] = {"grids": grids, "pile": pile, "history": None, "recycled": None}
    if rules.ending == "all_up":
        changes |= {"ended_by": None, "hole_over": None}
    may_flip = rules.flip_follows_dump(rules.read_grid(grids[position.turn]))
    changes["flip_due"] = held == _FLIP and may_flip
    if held != str(position.hand or ""):
        changes |= {"drawn": None, "taken": None, "picks_due": None}
        changes["taken" if position.taken else "drawn"] = None if held in _BLANKS else held
    return position.replace(**changes)


def _last_turn_note(position: Position) -> str:
    """Say why this turn is, or may be, the viewer's last. A click can make it so unnoticed."""
    ender, goes_out = position.ended_by, position.rules.ending == "all_up"
    outcome = "the hole is over" if position.hole_over else "this is your last turn"
    if ender is not None and (position.hole_over or position.turn == 0):
        has_done = "every card face up" if goes_out else "knocked"
        return f"{_names(position)[ender]} {'has' if ender else 'have'} {has_done}, so {outcome}."
    if position.stage in ("opening", "over") or position.turn != 0:
        return ""
    if is_last_turn(position):
        return f"This is the last round, so {outcome}."
    face_down = sum(not slot.face_up for slot in position.grids[0])
    if not goes_out or face_down > 1:
        return ""
    if face_down:
        return f"You have one card face down. If you replace it or turn it up, {outcome}."
    return f"You have every card face up, so {outcome}."


def _names(position: Position) -> list[str]:
    others = range(1, position.rules.players)
    return ["You", *(f"Opponent {at}" if len(others) > 1 else "Opponent" for at in others)]


def _first_turn(game: Game) -> Position:
    while game.position.stage == "opening":
        game.play(game.position.moves[0])
    return game.position
