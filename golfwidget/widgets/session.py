"""A game in progress at one screen: whom it waits for, who is looking, and when the bots move."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from typing import Final, Literal

from golfwidget.advice.question import CHAMPION
from golfwidget.engine.cards import SECRET_SLOT, UNSEEN_SLOT, Seen, Slot
from golfwidget.engine.errors import RulesError
from golfwidget.engine.game import Game, hooks
from golfwidget.engine.hole import Hole
from golfwidget.engine.moves import read_option
from golfwidget.engine.players import Player
from golfwidget.engine.position import Position, trusted_copy
from golfwidget.engine.rules import Rules
from golfwidget.policies.basic import house
from golfwidget.widgets.scheduler import Action, Job, Jobs
from golfwidget.widgets.wording import table_names

# Pauses, as multiples of the pace. A person needs time to watch their own card land.
_PAUSE_BEFORE_HANDOVER: Final = 1.5
_PAUSE_AFTER_DEAL: Final = 2.0
_PAUSE_WHILE_A_COLUMN_LEAVES: Final = 1.5
_PAUSE_WITH_MANY_PLAYERS: Final = 0.75


class Session:
    """What `Golf` draws, and what its panels read and act on. Hold `lock` to use it.

    A request from the page, and whatever a job reports, already run under that lock.

    Attributes:
        game: the match in play. A rematch or a new game replaces it.
        jobs: where slow work goes.
        version: a number that grows whenever the game changes, and at no other time.
        viewer: the person at the screen, or None while it is being passed on.
        near_seat: the seat that is drawn at the near side of the table.
        just_left: the slots that left the mover's grid with the last move.
        learnt: how far the champion has got with new rules, from 0 to 1, while it learns them.
        open_panel: the name of the panel that is showing beside the cards, if any.
        publish: sends a panel's state to the page, given the panel's name.
    """

    def __init__(
        self,
        game: Game,
        pace: float,
        jobs: Jobs,
        on_change: Action,
        publish: Callable[[str, Mapping[str, object]], None],
    ) -> None:
        self.lock, self.jobs, self.publish = jobs.lock, jobs, publish
        self._pace, self._on_change = pace, on_change
        self.version = 0
        self.open_panel: str | None = None
        self._bot_worker = jobs.worker("bot", self._bot_failed)
        self._handover = jobs.worker("table", lambda _: None)
        self._is_paused = False
        self._begin(game)

    def _begin(self, game: Game) -> None:
        self.game = game
        self.last_change: Literal["deal", "move", "undo", "resume"]
        self.last_change = "resume" if game.holes[-1].plays else "deal"
        self.last_human_version = self.version
        self.bot_error: str | None = None
        self.scoring_error: str | None = None  # raised by the rules' own function, `extra`
        self.bots_held = self._is_undoing = self._bot_is_moving = False
        self.viewer: int | None = None
        self.near_seat = next(seat for seat in (self.awaited, *self.people, 0) if seat is not None)
        self._unsubscribe: Action = hooks(game).subscribe(self._game_changed)
        self._moves_seen = (game.hole, len(game.holes[-1].plays))
        self._gone_slots = _gone_slots(game)
        self.just_left: list[int] = []
        self.learnt: float | None = None
        self._seeded_bots: dict[tuple[int, int], Player] = {}
        self._follow_up_move: str | None = None

    # Who is playing, and whom the game waits for

    @property
    def names(self) -> tuple[str, ...]:
        """The name that is shown for each seat."""
        return table_names(self.game.players)

    @property
    def people(self) -> tuple[int, ...]:
        """The seats that no bot plays."""
        return tuple(seat for seat, player in enumerate(self.game.players) if player.is_person)

    @property
    def peeker(self) -> int | None:
        """The person whose opening peek is on show. A mark on the hole says when it is over."""
        seat = self._last_to_peek
        return None if f"looked:{seat}" in self.game.holes[-1].marks else seat

    @property
    def memorising(self) -> bool:
        """Whether play waits for the peeker, who has picked all their cards, to press Got it."""
        is_picking = self.game.holes[-1].stage == "opening" and self.game.turn == self.peeker
        return self.peeker is not None and not is_picking

    @property
    def awaited(self) -> int | None:
        """The person whom play waits for."""
        seat = self.peeker if self.memorising else self.game.turn
        return seat if seat in self.people and not self.game.hole_over else None

    @property
    def waiting(self) -> bool:
        """Whether the table is about to change by itself."""
        return self._bot_worker.busy or self._handover.busy

    # What the person at the screen may see and do

    @property
    def decision(self) -> Position | None:
        """The viewer's position, if they have a move to make."""
        is_to_move = self.viewer is not None and self.viewer == self.awaited
        return self.game.position if is_to_move and not self.memorising else None

    @property
    def has_secrets(self) -> bool:
        """Whether one person can know a card that another person may not."""
        return len(self.people) > 1 and self.game.rules.has_private_cards

    @property
    def shows_pass_screen(self) -> bool:
        """Whether the cards are covered until the next person says that they are there."""
        return self.viewer is None and self.awaited is not None

    @property
    def viewer_is_leaving(self) -> bool:
        """Whether the viewer's turn is over, and their private cards are being hidden."""
        is_done = self.viewer not in (None, self.awaited) and not self.game.hole_over
        return is_done and self.has_secrets

    @property
    def viewer_is_peeking(self) -> bool:
        """Whether the viewer is being shown the cards that they picked to look at."""
        return self.viewer is not None and self.viewer == self.peeker

    @property
    def remembers(self) -> bool:
        """Whether the viewer has Remember for me on. It is saved as a mark on the first hole."""
        return (
            self.viewer is not None
            and _remember_mark(self.names[self.viewer]) in self.game.holes[0].marks
        )

    @property
    def hides_memory(self) -> bool:
        """Whether face-down cards that the viewer once saw must stay off the page."""
        is_shown = self.remembers and not self.viewer_is_leaving
        return self.game.rules.has_private_cards and not self.game.hole_over and not is_shown

    @property
    def visible_position(self) -> Position:
        """The position with only the cards that may be sent to the page."""
        known = self.game.view(self.near_seat)
        if self.hides_memory or self.viewer is None:
            return face_up_only(known, with_hand=self.viewer is not None)
        return known

    @property
    def can_undo(self) -> bool:
        """Whether a person has made a move since the last one that is final.

        A move is final if it showed cards that would be secret again without it: an opening pick,
        the move that ends a hole, and a person's draw where other people may not see the card.
        """
        hole = self.game.holes[-1]
        plays = [play for play in hole.plays[_opening_picks(hole) :] if play.seat in self.people]
        return (
            bool(plays) and not hole.over and not (self.has_secrets and plays[-1].option == "draw")
        )

    @property
    def callers(self) -> list[int]:
        """The people who may call golf now."""
        if self.game.rules.ending != "call":
            return []
        seats = self.people
        if self.game.rules.last_turn:
            seats = (self.game.turn,) if self.decision else ()
        return [seat for seat in seats if "golf" in self.game.view(seat).moves]

    # What players and panels do

    def play(self, move: str, seat: int | None = None) -> None:
        """Make a move, unless it would end a hole that the rules' `extra` fails to score."""
        try:
            self.game.play(move, seat)
        except RulesError as error:
            self.scoring_error = str(error)
            self._advance()

    def take_back(self) -> None:
        """Undo a person's last decision, unless it is final, and the bots' moves since."""
        if not self.can_undo:
            return
        self._is_undoing = True
        try:
            mover = None
            while mover not in self.people or (self._is_mid_decision and self.can_undo):
                mover = self.game.holes[-1].plays[-1].seat
                self.game.undo()
        finally:
            self._is_undoing = False
        self._game_changed()

    def sit_down(self) -> None:
        """Take away the pass screen, for the person whom play waits for."""
        if self.shows_pass_screen:
            self.viewer = self.near_seat
            self._on_change()

    def end_peek(self) -> None:
        """Turn the peeked cards back down, for good."""
        if self.memorising and self.viewer_is_peeking:
            self.game.holes[-1].marks.add(f"looked:{self.peeker}")
            self._advance()

    def set_remember(self, on: bool) -> None:
        """Switch Remember for me, for the viewer."""
        if self.viewer is not None:
            marks = self.game.holes[0].marks
            (marks.add if on else marks.discard)(_remember_mark(self.names[self.viewer]))
            self._on_change()

    def retry(self, *, by_house: bool = False) -> None:
        """After a bot's move has failed, ask it again, or let the house make this one move."""
        if (self.bot_error or self.scoring_error) and self.awaited is None:
            self.bot_error = self.scoring_error = None
            if by_house:
                self._play_for_bot(house(self.game.position))
            else:
                self._advance()

    def show_panel(self, name: str | None) -> None:
        """Bring a panel into view, or with None close the one that is open."""
        self.open_panel = name
        self._on_change()

    def mark_advised(self) -> None:
        """Note on the scorecard that there was advice in this hole."""
        if "advice" not in self.game.holes[-1].marks:
            self.game.holes[-1].marks.add("advice")
            self._on_change()

    def hold_bots(self, held: bool) -> None:
        """Keep the bots waiting, until they are released or the game next changes."""
        if held != self.bots_held:
            self.bots_held = held
            self._advance()

    # Starting and stopping

    def run(self) -> None:
        """Start play, or go on after `pause`."""
        self._is_paused = False
        self._advance()

    def pause(self) -> None:
        """Stop the bots while the table is off the page. Another table may have the game by now."""
        self._is_paused, self.bots_held, self.open_panel = True, False, None
        self._advance()

    def replace_game(self, game: Game) -> None:
        """Start a game that nothing else uses yet."""
        self.close()
        keep_settings(self.game, game)
        # Cells change the game under its own lock, so sharing that one rules out a deadlock.
        hooks(game).lock = hooks(self.game).lock
        self.version += 1
        self._begin(game)
        self._advance()

    def close(self) -> None:
        """Let go of the game, which can still be played from a cell."""
        self._bot_worker.cancel()
        self._unsubscribe()
        self._unsubscribe = lambda: None

    @property
    def _last_mover(self) -> int | None:
        return self.game.holes[-1].plays[-1].seat if self.last_change == "move" else None

    @property
    def _last_to_peek(self) -> int | None:
        last = self.game.holes[-1].plays[-1:]
        is_peek = last and last[0].option.startswith("peek") and last[0].seat in self.people
        return last[0].seat if is_peek else None

    @property
    def _is_mid_decision(self) -> bool:
        """Taking and placing are one decision, and so are discarding and flipping."""
        return self.game.holes[-1].stage in ("taken", "flip")

    def _game_changed(self) -> None:
        """Follow a move, whether it came from the page, a bot or a cell."""
        if self._is_undoing:
            return
        hole = self.game.holes[-1]
        before, self._moves_seen = self._moves_seen, (self.game.hole, len(hole.plays))
        self.last_change = "undo" if self._moves_seen < before else "move" if hole.plays else "deal"
        if self.last_change == "undo":
            hole.marks.add("undo")
            if self.has_secrets:  # Anybody may have asked for it, and be looking.
                self.viewer = None
        else:  # A peek that was undone from a cell, and is made again, is shown again.
            hole.marks.discard(f"looked:{self._last_to_peek}")
        gone_before, self._gone_slots = self._gone_slots, _gone_slots(self.game)
        left = self._gone_slots - gone_before if self.last_change == "move" else ()
        self.just_left = sorted(slot for _seat, slot in left)
        self.version += 1
        if not self._bot_is_moving:
            self.last_human_version, self._follow_up_move = self.version, None
        self.bot_error, self.scoring_error, self.bots_held = None, None, False
        self._advance()

    def _advance(self) -> None:
        """Schedule what comes next, a bot's move or a change of viewer, and report the change."""
        self._bot_worker.cancel()
        self._handover.cancel()
        self.learnt = None
        is_stopped = self.bots_held or self._is_paused
        is_stuck = self.bot_error or self.scoring_error
        if not (is_stopped or is_stuck or self.game.hole_over) and self.awaited is None:
            self._schedule_bot()

        if self.people and (self.game.hole_over or not self.has_secrets):
            self.viewer = self.near_seat
        if self.viewer_is_leaving and self._last_mover != self.viewer:
            self.viewer = None  # There is no card of theirs to watch land.
        if self.viewer is None:
            self._turn_table()
        elif not is_stopped and (self.viewer_is_leaving or self.awaited not in (None, self.viewer)):
            self._handover.start(lambda _: self._hand_over, self._seconds(_PAUSE_BEFORE_HANDOVER))
        self._on_change()

    def _turn_table(self) -> None:
        if self.awaited is not None:
            self.near_seat = self.awaited

    def _hand_over(self) -> None:
        self._turn_table()
        self.viewer = None if self.has_secrets else self.near_seat
        self._on_change()

    def _schedule_bot(self) -> None:
        game, follow_up, seeded = self.game, self._follow_up_move, self._seeded_bots
        bot, position, key = game.players[game.turn], game.position, (game.hole, game.turn)

        def think(job: Job) -> Action:
            if bot.built_in == CHAMPION:
                learn_champion(game.rules, job, self._show_learning)
            if key not in seeded:
                seeded[key] = bot.seeded(game.seed, *key)
            return partial(self._play_for_bot, follow_up or seeded[key].move(position))

        pause = _PAUSE_WITH_MANY_PLAYERS if game.rules.players > 3 else 1.0
        if self.last_change == "deal":
            pause = _PAUSE_AFTER_DEAL
        elif position.stage == "opening":
            pause /= 3
        if self.has_secrets and self._last_mover in self.people:
            pause += _PAUSE_BEFORE_HANDOVER
        self._bot_worker.start(think, self._seconds(pause))

    def _seconds(self, pause: float) -> float:
        return self._pace * (pause + _PAUSE_WHILE_A_COLUMN_LEAVES * bool(self.just_left))

    def _show_learning(self, share: float) -> None:
        self.learnt = share
        self._on_change()

    def _play_for_bot(self, option: str) -> None:
        """Play an option such as "take B2" one move at a time, so that each can be seen."""
        move, *rest = map(str, read_option(option))
        self._follow_up_move = rest[0] if rest else None
        self._bot_is_moving = True
        try:
            self.play(move)
        finally:
            self._bot_is_moving = False

    def _bot_failed(self, message: str) -> None:
        self.bot_error = message
        self._advance()


def learn_champion(rules: Rules, job: Job, show_progress: Callable[[float], None]) -> None:
    """Within a job, load the champion or have it learn these rules, and report the share done."""
    from golfwidget.training import champion

    def on_progress(share: float) -> None:
        if job.frame_is_due(0.5):
            job.report(show_progress, share)

    if not champion.is_learnt(rules):
        job.report(show_progress, 0.0)
    champion.player_for(rules, on_progress=on_progress)


def keep_settings(earlier: Game, game: Game) -> None:
    """Let the people who play on in another match keep Remember for me, by name."""
    game.holes[0].marks |= earlier.holes[0].marks & set(
        map(_remember_mark, table_names(game.players))
    )


def _remember_mark(name: str) -> str:
    return f"remember:{name}"


def face_up_only(position: Position, *, with_hand: bool = True) -> Position:
    """Return what an onlooker who has just arrived can see: no face-down card, and no history.

    >>> position = Position(Rules.classic(players=2), ["(7) ? / ? [K]", "* [4] / ? ?"], pile="9")
    >>> face_up_only(position).as_dict()["grids"]
    ['? ? / ? ?', '* * / ? ?']
    """

    def forgotten(slot: Slot, grid: int) -> Slot:
        if slot.face_up:
            return slot
        return UNSEEN_SLOT if grid == 0 or slot.seen is Seen.BY_NOBODY else SECRET_SLOT

    grids = tuple(
        tuple(forgotten(slot, at) for slot in grid) for at, grid in enumerate(position.grids)
    )
    hand = position.hand if with_hand or position.stage == "taken" else None
    return trusted_copy(position, grids=grids, hand=hand, history=(), recycled=None)


def _gone_slots(game: Game) -> set[tuple[int, int]]:
    grids = enumerate(game.holes[-1].grids)
    return {(seat, at) for seat, grid in grids for at, slot in enumerate(grid) if slot.is_gone}


def _opening_picks(hole: Hole) -> int:
    """Return how many of a hole's first plays pick cards to turn up or peek at."""
    rules, deal = hole.rules, hole.deal
    if rules.opening == "dealt" or (deal.start and deal.start.stage != "opening"):
        return 0
    picked = (sum(slot.seen is not Seen.BY_NOBODY for slot in grid) for grid in deal.grids)
    return sum(max(0, rules.opening_cards - count) for count in picked)
