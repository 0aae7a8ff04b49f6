"""Turns a `Session` into the state that the table's page draws."""

from collections.abc import Iterator, Sequence
from typing import Final

from golfwidget.engine.cards import Card, rank_name
from golfwidget.engine.game import Game
from golfwidget.engine.hole import Hole
from golfwidget.engine.position import Position
from golfwidget.engine.rules import Rules
from golfwidget.widgets import board
from golfwidget.widgets.session import Session, face_up_only
from golfwidget.widgets.table.messages import (
    ActionButton,
    CallGolf,
    Command,
    GameRequest,
    Hint,
    PlayMove,
    ScorecardView,
    TableState,
)
from golfwidget.widgets.wording import (
    a_card,
    announcement,
    choices,
    counted,
    does,
    how_a_hole_ends,
    how_cards_match,
    is_you,
    last_turn,
    whole,
)

_HOLES_AHEAD: Final = 18
_SCORECARD_MARKS: Final = {"advice", "undo"}
_BOT_IS: Final = {"opening": "Picking cards…", "turn": "Thinking…", "flip": "Turning up a card…"}
_CODE_TO_MEND_EXTRA: Final = (
    'table.game.save("mend.golf.json")\ngw.Golf(gw.Game.load("mend.golf.json", extra=mended))'
)
_ORACLE: Final = "Not sure? The Oracle plays each of your options out, and tells you which is best."


def table_state(
    session: Session, save_error: str | None = None, news: str | None = None
) -> TableState:
    """Return the table as its viewer may see it. It is built from their view and the scores."""
    game = session.game
    known, visible = game.view(session.near_seat), session.visible_position
    has_switch = game.rules.has_private_cards and session.people
    title, details = table_title(game)
    who, what = _prompt(session)
    failure, failure_code = _failure(session)
    return {
        "version": session.version,
        "title": title,
        "details": details,
        "board": _board(session, known, visible),
        "motions": _motions(session, known),
        "who": who,
        "what": what,
        "actions": _actions(session),
        "hints": hints(session.decision, game.hole),
        "said": _said(session, known),
        "waiting": session.waiting,
        "pass_screen": session.shows_pass_screen,
        "failure": failure,
        "failure_code": failure_code,
        "remember": session.remembers if has_switch else None,
        "can_undo": session.can_undo,
        "unseen": board.unseen_view(visible),
        "code": None if session.viewer is None else repr(visible),
        "code_forgets": session.viewer is not None and visible.unseen != known.unseen,
        "scorecard": _scorecard(session),
        "is_decided": bool(game.winners),
        "panel": session.open_panel,
        "save_error": save_error,
        "news": news,
        "learning": session.learnt,
    }


def table_title(game: Game) -> tuple[str, str]:
    """Say which hole and round this is."""
    rules, hole = game.rules, game.holes[-1]
    details = [] if rules.play_to is None else [f"playing to {rules.play_to}"]
    if rules.ending == "rounds" or rules.rounds:
        details.append(f"round {hole.round} of {rules.round_limit}")
    counts_holes = rules.play_to is None and rules.holes > 1
    return f"Hole {game.hole}" + f" of {rules.holes}" * counts_holes, ", ".join(details)


def _board(session: Session, known: Position, visible: Position) -> board.BoardView:
    view = board.board_view(visible, session.names, playable=session.decision is not None)
    for grid, seat in enumerate(view["seats"]):
        if session.viewer_is_peeking or session.viewer_is_leaving:
            seat["to_move"] = grid == 0
        seat["note"] = "" if seat["to_move"] else last_turn(known, grid)
        if not session.shows_pass_screen:
            seat["moment"] = _moment(session, known, grid, seat)
    if session.viewer_is_peeking:
        for drawn, slot in zip(view["seats"][0]["slots"], known.grids[0], strict=True):
            if slot.card and not slot.face_up:
                card = board.card_view(slot.card, bool(known.rules.cards))
                drawn.update({"card": card, "lies": "peeked", "move": None})
    return view


def _moment(
    session: Session, known: Position, grid: int, seat: board.SeatView
) -> board.MomentView | None:
    """Return the most important thing that has just happened to a player, if any."""
    game = session.game
    if seat["seat"] in game.winners:
        return {"text": "Winner!", "tone": "win", "slots": []}
    if grid == known.ended_by:
        call = "Knock!" if game.rules.last_turn else "Golf!"
        text = "Out!" if game.rules.ending == "all_up" else call
        score = board.grid_scores(known)[grid]
        text += f"\nScore {' '.join(score.finish)}" if score.finish else ""
        is_penalty = score.for_finishing > 0
        return {"text": text, "tone": "penalty" if is_penalty else "ending", "slots": []}
    if grid == 0 and session.decision and _last_turn_warning(game, session.names):
        return {"text": "Last turn", "tone": "ending", "slots": []}
    if session.last_change != "move" or known.history[-1].grid != grid:
        return None
    if session.just_left:
        return {"text": "Cleared!", "tone": "match", "slots": session.just_left}
    # The parts are those on the page, so a match of cards that are hidden from it goes unmarked.
    for part in reversed(seat["parts"]):
        slots = [game.rules.slots[at] for at in part["slots"]]
        if part["match"] and known.history[-1].move.slot in slots:
            word = part["match"].capitalize()
            return {"text": f"{word}!", "tone": "match", "slots": part["slots"]}
    return None


def notes_for_viewer(session: Session) -> str:
    """Write the match down, with no card that the page may not show."""
    return session.game.notes(None if session.hides_memory else session.viewer)


def _motions(session: Session, known: Position) -> list[board.Motion]:
    if session.last_change == "deal":
        return board.deal_motions(known.rules)
    return board.motions(known.history[-1]) if session.last_change == "move" else []


def _said(session: Session, known: Position) -> str:
    if session.last_change == "deal":
        return f"Hole {session.game.hole} is dealt."
    if session.last_change != "move":
        return "The move was taken back." if session.last_change == "undo" else ""
    # A peeked or drawn card is private, so it is named only while the viewer can see it.
    last = known.history[-1]
    if last.grid == 0 and last.move.action == "peek" and not session.viewer_is_peeking:
        return ""
    if last.grid == 0 and last.move.action == "draw" and session.viewer is None:
        return f"{session.names[session.near_seat]} drew a card."
    left = sorted({known.rules.slots[at][0] for at in session.just_left})
    leaves = "".join(f" Column {letter} matches, and goes to the discard pile." for letter in left)
    return announcement(known, session.names) + leaves


def _failure(session: Session) -> tuple[str | None, str]:
    if session.scoring_error:
        return f"{session.scoring_error}\nTo carry on with another function:", _CODE_TO_MEND_EXTRA
    if session.bot_error is None:
        return None, ""
    # The bot's own view would show its private cards, so the page gets the public one.
    message = session.bot_error.rpartition("\nIt was given")[0] or session.bot_error
    position = session.game.position
    if position.rules.has_private_cards or position.drawn:
        message += "\nIt was given table.game.position, which is this plus its hidden cards:"
        position = face_up_only(position, with_hand=False)
    else:
        message += "\nIt was given this position:"
    return message, repr(position)


def _scorecard(session: Session) -> ScorecardView:
    game = session.game
    scores = {at: row for at, row in enumerate(game.scores) if at + 1 not in game.made_up}
    # A match played to a score may never reach most of its holes.
    ahead = _HOLES_AHEAD if game.rules.play_to is None else _HOLES_AHEAD // 2
    length = game.hole if game.over else min(game.rules.holes, max(ahead, game.hole))
    return {
        "names": session.names,
        "totals": game.totals if scores else None,
        "holes": [
            {
                "scores": scores.get(at),
                "winners": _lowest(scores[at]) if at in scores else [],
                "finisher": _finisher(game.holes[at]) if at in scores else None,
                "marks": sorted(game.holes[at].marks & _SCORECARD_MARKS) if at < game.hole else [],
                "current": at == game.hole - 1 and not game.over,
            }
            for at in range(length)
        ],
        "leaders": _lowest(game.totals) if scores else [],
    }


def _lowest(points: tuple[int, ...]) -> list[int]:
    return [seat for seat, score in enumerate(points) if score == min(points)]


def _finisher(hole: Hole) -> tuple[int, str, str] | None:
    if (seat := hole.ended_by) is None:
        return None
    score = board.grid_scores(hole.view(seat))[0]
    reason = f"ended the hole{_what_ending_did(score)}"
    return (seat, "".join(score.finish), reason) if score.finish else None


# The turn line and its buttons


def _prompt(session: Session) -> tuple[str, str]:
    """Return whose turn it is, and what can be done."""
    game, names = session.game, session.names
    if game.hole in game.made_up or (game.over and game.made_up):
        return "No score", "The notes do not show every card at the end of a hole."
    if game.hole_over:
        prize = "the match" if game.over else f"hole {game.hole}"
        who, what = _outcome(game.totals if game.over else game.scores[-1], names, prize)
        return who, _who_ended(game, names) + what
    if session.scoring_error:
        return "The hole could not be scored", "The game is as it was."
    if session.bot_error:
        return f"{names[game.turn]} could not move", "The game is as it was."
    near = names[session.near_seat]
    if session.shows_pass_screen:
        return "Your turn" if is_you(near) else f"Pass to {near}", "Everyone else, look away."
    if session.viewer_is_leaving:  # The next person would look up while a card can still be seen.
        wait = "Waiting for the tutor…" if session.bots_held else "Hiding your cards…"
        return _turn_of(near), wait
    if session.memorising and session.viewer_is_peeking:
        return "Remember your cards", "This is your only look at them."
    return _turn_of(names[game.turn]), _last_turn_warning(game, names) + _next_step(session)


def _turn_of(name: str) -> str:
    return "Your turn" if is_you(name) else f"{name}’s turn"


def _next_step(session: Session) -> str:
    hole = session.game.holes[-1]
    if position := session.decision:
        reshuffled = hole.stage == "turn" and hole.reshuffles and len(hole.pile) == 1
        return ("The discards were reshuffled. " if reshuffled else "") + choices(position)
    if session.bots_held:
        return "Waiting for the tutor…"
    if session.awaited is not None:
        return "Changing seats…"
    if session.learnt is not None:
        return "Still learning…"
    may_skip_flip = hole.stage == "flip" and hole.rules.flip == "may"
    return _BOT_IS.get("turn" if may_skip_flip else hole.stage, "Playing a card…")


def _outcome(points: Sequence[int], names: Sequence[str], prize: str) -> tuple[str, str]:
    """Say who won a hole or match, and by how much.

    >>> _outcome([7, -2], ["You", "Ana"], "the hole")
    ('Ana wins the hole', 'The score is −2 to 7.')
    """
    lowest, second, *_ = sorted(points)
    winners = [name for name, score in zip(names, points, strict=True) if score == lowest]
    if len(winners) > 1:
        return f"{does(winners, 'share')} {prize}", f"Level on {counted(lowest, 'point')}."
    headline = f"{does(winners, 'win')} {prize}"
    if len(points) == 2:
        return headline, f"The score is {whole(lowest)} to {whole(second)}."
    return headline, f"Lowest with {whole(lowest)}, against a next best of {whole(second)}."


def _who_ended(game: Game, names: Sequence[str]) -> str:
    """Say who ended the hole, if anyone did, and what that cost or saved them."""
    seat = game.holes[-1].ended_by
    if seat is None:
        return ""
    call = "knocked to end" if game.rules.last_turn else "called golf"
    did = "went out" if game.rules.ending == "all_up" else call
    return f"{names[seat]} {did}{_what_ending_did(board.grid_scores(game.view(seat))[0])}. "


def _what_ending_did(score: board.GridScore) -> str:
    points = score.for_finishing
    if points <= 0:
        return f", which saved {counted(-points, 'point')}" if points else ""
    if list(score.finish) == ["×2"]:
        return f" without beating everyone, which doubled {points} to {score.total}"
    return f" without beating everyone, which cost {counted(points, 'point')}"


def _last_turn_warning(game: Game, names: Sequence[str]) -> str:
    """Say why the turn being played is its player's last, if it is."""
    hole = game.holes[-1]
    if hole.ended_by is not None:
        return f"Last turn: {_who_ended(game, names)}"
    is_last_round = hole.round == game.rules.round_limit and hole.stage != "opening"
    return "Last round. " if is_last_round else ""


def _actions(session: Session) -> list[ActionButton]:
    if session.game.over:
        return [_button("Rematch", "n", Command("rematch"))]
    if session.game.hole_over:
        return [_button("Next hole", "n", Command("next_hole"))]

    buttons = []
    if session.memorising and session.viewer_is_peeking:
        buttons.append(_button("Got it", "n", Command("end_peek")))
    if session.bot_error:
        buttons.append(_button("Ask it again", "n", Command("retry")))
        buttons.append(_button("Let the house move for it", None, Command("house_moves")))
    if session.scoring_error and session.awaited is None:
        buttons.append(_button("Try again", "n", Command("retry")))
    if session.shows_pass_screen:
        name = session.names[session.near_seat]
        label = "Ready" if is_you(name) else f"I am {name}"
        buttons.append(_button(label, "n", Command("sit_down")))
    buttons += [
        _button(each["label"], each["key"], PlayMove(each["move"]), each["hint"])
        for each in (board.move_buttons(session.decision) if session.decision else [])
        if each["move"] != "golf"
    ]
    calls = [_call_button(session, seat) for seat in session.callers]
    return buttons + sorted(calls, key=lambda button: button["key"] is not None)


def _call_button(session: Session, seat: int) -> ActionButton:
    call = board.call_button(session.game.rules)
    # A button with no name on it must belong to the only person, or to the one on the turn line.
    if len(session.people) == 1 or seat == session.viewer == session.awaited:
        return _button(call["label"], call["key"], CallGolf(seat), call["hint"])
    label = f"{does([session.names[seat]], 'call')} golf"
    return _button(label, None, CallGolf(seat), call["hint"])


def _button(label: str, key: str | None, request: GameRequest, hint: str = "") -> ActionButton:
    return {"label": label, "hint": hint, "key": key, "request": request}


# Hints for a newcomer


def hints(decision: Position | None, hole: int) -> list[Hint]:
    """Return the first hole's hints for the viewer's decision, the most important first.

    >>> position = Position(Rules.card_golf(), ["K 9 ? / ? ? ?", "5 ? ? / ? Q ?"], "4", drawn="9")
    >>> hints(position, hole=1)[0]["text"]
    'At B2 the 9 would match your other 9, so the column would score 0.'
    """
    if decision is None or hole > 1:
        return []
    return [Hint(topic=topic, at=at, text=text) for topic, at, text in _hints(decision)]


def _hints(position: Position) -> Iterator[tuple[str, str, str]]:
    rules, hand = position.rules, position.hand
    if position.stage == "opening":
        verb = "look at. You see them only once" if rules.opening == "peek" else "turn up"
        some = f"{counted(rules.opening_cards, 'card')} of yours"
        which = "your cards with a gold edge" if rules.opening_slots else some
        yield "pick", "", f"Click {which} to {verb}."
    elif position.stage == "flip":
        skip = ", or press Turn up nothing" * ("pass" in position.moves)
        yield "flip", "", f"After a discard, click a face-down card to turn it up{skip}."
    elif hand:
        yield from _pair_hint(position, hand)
        otherwise = ", or the discard pile to throw it away" if position.stage == "drawn" else ""
        swap = f"Click a card of yours to swap it in{otherwise}."
        yield position.stage, "", f"{_value_hint(rules, hand)} {swap}"
        if (rules.scoring.patterns or rules.scoring.anywhere) and position.round > 1:
            yield "pair", "", " ".join(["Look for matches.", *how_cards_match(rules)])
    elif position.stage == "turn":
        take = f", or the {rank_name(position.pile[-1])} to take it" if position.pile else ""
        yield "turn", "", f"The lowest score wins. Click the draw pile for a new card{take}."
        if any(move.startswith("flip") for move in position.moves):
            yield "flip-turn", "", "Or click a face-down card: turning it up is a whole turn."
        if position.round > 1:
            yield "ending", "", " ".join(how_a_hole_ends(rules)[:3])
        if position.round > 2:
            yield "oracle", "", _ORACLE


def _value_hint(rules: Rules, card: Card) -> str:
    points = rules.scoring.values.get(rules.kind(card))
    if points is None:
        return f"This {rank_name(card)} is wild: it counts as the rank that suits you best."
    if str(points) == card.rank:
        return "Keep low cards, and lose high ones."
    return f"{a_card(card).capitalize()} counts {whole(points)}."


def _pair_hint(position: Position, hand: Card) -> Iterator[tuple[str, str, str]]:
    """Point at a slot where the card in hand would cancel others, and so lower the score."""
    rules = position.rules
    kinds = [slot.card and rules.kind(slot.card) for slot in position.grids[0]]
    for at, slot in enumerate(rules.slots):
        if f"place {slot}" not in position.moves:
            continue
        after = [*kinds[:at], rules.kind(hand), *kinds[at + 1 :]]
        for part in rules.scoring.explain(after):
            is_natural = all(after[each] in rules.scoring.values for each in part.slots)
            saves = rules.scoring.grid(after) < rules.scoring.grid(kinds)
            if part.cancelled and at in part.slots and is_natural and saves:
                rank = rank_name(hand)
                match = rank if len(part.slots) == 2 else f"{rank}s"
                result = (
                    f"the {board.part_name(part)} would {'leave' if rules.clear else 'score 0'}"
                )
                text = f"At {slot} the {rank} would match your other {match}, so {result}."
                yield "pair", slot, text
                return
