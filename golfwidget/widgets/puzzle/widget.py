"""Puzzles and quizzes, and the widget that shows them. Its page is js/puzzle/."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Final, overload
from weakref import WeakSet

import traitlets

from golfwidget.advice.explanation import Narrator, describe, label
from golfwidget.advice.oracle import Advice, answer
from golfwidget.advice.presenter import AdviceView
from golfwidget.advice.question import Goal, OracleOptions, Question
from golfwidget.coach.decisions import THEMES, Attempt, Decision, Theme, is_last_turn
from golfwidget.coach.grading import Grade, GradedDecision, lowercased
from golfwidget.coach.puzzle_search import DIFFICULTIES, Difficulty, PuzzleSearch
from golfwidget.display.sheet import Columns, Part, Words
from golfwidget.display.widget import bundle
from golfwidget.engine.arguments import Seed, items, listed, one_of, read_seed, shown, whole_number
from golfwidget.engine.errors import ArgumentError, IllegalMoveError, PositionError
from golfwidget.engine.moves import MoveLike
from golfwidget.engine.picture import position_drawing
from golfwidget.engine.players import BotLike
from golfwidget.engine.position import Position
from golfwidget.engine.rules import Rules, check_rules
from golfwidget.widgets.base import read_request
from golfwidget.widgets.board import Motion, board_view, move_buttons, unseen_view
from golfwidget.widgets.puzzle.messages import PuzzleMove, PuzzleRequest, PuzzleState, PuzzleStep
from golfwidget.widgets.saved_work import SavingWidget, digest, mark_answered
from golfwidget.widgets.scheduler import Job
from golfwidget.widgets.wording import choices, counted, how_to_play, last_turn, whole

# One lock serves all puzzles, since a puzzle may be on the page both alone and in a quiz.
_LOCK: Final = threading.RLock()
_MOST_PUZZLES: Final = 100
_VERDICTS: Final = {"best": "Right", "fine": "Close", "inaccuracy": "An inaccuracy"}
_MOTIONS: Final[dict[str, Motion]] = {"take": ("pile", "hand"), "dump": ("hand", "pile")}


class _ShownAsWidget:
    """Makes its widget only when it is first shown, so that it costs nothing until then."""

    @property
    def _puzzles(self) -> Sequence[Puzzle]:
        raise NotImplementedError

    @cached_property
    def widget(self) -> PuzzleWidget:
        """What a cell shows, for putting in a box."""
        return PuzzleWidget(self._puzzles, self.__repr__)

    def _display_(self) -> PuzzleWidget:
        """Return the object to show. marimo calls this."""
        return self.widget

    def _ipython_display_(self) -> None:
        from IPython.display import display

        display(self.widget)  # type: ignore[no-untyped-call]


class Puzzle(_ShownAsWidget):
    """Shows the cards, takes a move on them, and only then shows what the Oracle thinks.

    >>> import golfwidget as gw
    >>> position = gw.Position(gw.Rules.card_golf(), ["K 9 ? / ? ? ?", "5 ? ? / ? Q ?"], pile="9")
    >>> puzzle = Puzzle(position, "Is a 9 ever worth taking?")
    >>> puzzle.play("draw")
    >>> puzzle.solved, puzzle.advice.best
    (False, 'take B2')

    Args:
        position: what the player to move knows.
        question: your own words, in place of "What is your best move?".
        note: your own words for after the move.
        playouts, seed, opponents, you, python, by: as for `gw.oracle`.

    Attributes:
        theme, difficulty: what `gw.puzzles` found it to be, or else None.
    """

    def __init__(
        self,
        position: Position,
        question: str | None = None,
        *,
        note: str | None = None,
        playouts: int | None = None,
        seed: Seed = 0,
        opponents: BotLike | Sequence[BotLike] | None = None,
        you: BotLike | None = None,
        python: bool = False,
        by: Goal = "net",
    ) -> None:
        options = OracleOptions(playouts, seed, opponents, you, python, by)
        self.oracle_question = Question(position, options)
        if len(position.options) < 2:
            raise PositionError(f"This is no puzzle: the only move is {position.options[0]!r}.")
        self.position, self.by = position, options.by
        self.question = _read_text("question", question) or "What is your best move?"
        self.note = _read_text("note", note)
        self.theme: Theme | None = None
        self.difficulty: Difficulty | None = None
        self.attempt = Attempt(position)
        self.graded: GradedDecision | None = None
        self.solution: AdviceView | None = None
        self.shown_in: WeakSet[PuzzleWidget] = WeakSet()

    @property
    def played(self) -> str | None:
        """The option that was played, such as `"take B2"`, or None so far."""
        return self.attempt.played

    @property
    def advice(self) -> Advice:
        """The Oracle's answer, once the move has been made."""
        return self.judge().advice

    @property
    def grade(self) -> Grade | None:
        """The coach's word for the move, from `"best"` to `"blunder"`, or None so far."""
        return self.judge().grade if self.played else None

    @property
    def solved(self) -> bool | None:
        """Whether the move's grade is `"best"`, or None so far."""
        return self.grade == "best" if self.played else None

    def play(self, move: MoveLike) -> None:
        """Make the move from Python. There is only one try."""
        with _LOCK:
            self.attempt.play(move)
            self.refresh()
        if self.played:
            self.judge(progress=True)

    def judge(self, progress: bool = False) -> GradedDecision:
        """Ask the Oracle about the move. It is never asked earlier, so no answer can slip out."""
        attempt, graded = self.attempt, self.graded
        if attempt.played is None:
            raise IllegalMoveError(
                "Make your move first: on the puzzle's cards, or with puzzle.play('draw')."
            )
        if graded is None:
            advice = answer(self.oracle_question, progress)
            graded = GradedDecision(Decision(self.position, attempt.played), advice)
            solution = _solution(self, graded)
            with _LOCK:
                if self.attempt is attempt:  # The puzzle may have been restarted meanwhile.
                    self.graded, self.solution = graded, solution
                    self.refresh()
        return graded

    def refresh(self) -> None:
        """Bring every widget that shows this puzzle up to date."""
        for widget in self.shown_in:
            widget.refresh()

    @property
    def _puzzles(self) -> Sequence[Puzzle]:
        return [self]

    def __repr__(self) -> str:
        if self.graded is None:
            return f"<Puzzle: played {self.played}>" if self.played else "<Puzzle: your move>"
        return f"<Puzzle: played {self.played}, {self.graded.grade}>"


class Quiz(_ShownAsWidget, Sequence[Puzzle]):
    """Shows puzzles one at a time, with a running score. It is also a sequence of its `Puzzle`s.

    Args:
        puzzles: `Puzzle`s, or positions to make them of.
    """

    def __init__(self, puzzles: Iterable[Puzzle | Position]) -> None:
        given = items("puzzles", puzzles)
        if not given:
            raise ArgumentError("A quiz needs at least one puzzle.")
        self._items = [each if isinstance(each, Puzzle) else Puzzle(each) for each in given]  # type: ignore[arg-type]

    @property
    def score(self) -> int:
        """How many have been solved."""
        return sum(bool(puzzle.solved) for puzzle in self)

    @overload
    def __getitem__(self, index: int) -> Puzzle: ...
    @overload
    def __getitem__(self, index: slice) -> Quiz: ...
    def __getitem__(self, index: int | slice) -> Puzzle | Quiz:
        return Quiz(self._items[index]) if isinstance(index, slice) else self._items[index]

    def __len__(self) -> int:
        return len(self._items)

    @property
    def _puzzles(self) -> Sequence[Puzzle]:
        return self._items

    def __repr__(self) -> str:
        grades = [each.graded.grade for each in self if each.graded]
        score = f": {grades.count('best')} of {len(grades)} right" if grades else ""
        return f"<Quiz of {counted(len(self), 'puzzle')}{score}>"


def puzzles(
    rules: Rules | None = None,
    n: int = 10,
    *,
    seed: Seed = None,
    theme: Theme | None = None,
    difficulty: Difficulty | None = None,
    opponents: BotLike | Sequence[BotLike] | None = None,
    you: BotLike | None = None,
    by: Goal = "net",
) -> Quiz:
    """Find positions from real play in which one move is clearly best, and often not obvious.

    >>> quiz = puzzles(n=2, seed="Ana", theme="take or draw")
    >>> len(quiz), quiz[0].position.moves
    (2, ['draw', 'take'])

    Args:
        rules: the default is Card Golf.
        n: how many, up to 100.
        seed: a number or any text. One seed gives one quiz, on any machine.
        theme: the kind of decision. The default is a mix.
        difficulty: the default is a mix, with the easiest first.
        opponents: as for `gw.oracle`. They also play the holes that are searched.
        you: as for `gw.oracle`.
        by: as for `gw.oracle`.
    """
    options = OracleOptions(seed=0, opponents=opponents, you=you, by=by)
    search = PuzzleSearch(
        Rules.card_golf() if rules is None else check_rules(rules),
        options,
        read_seed(seed),
        None if theme is None else one_of("theme", theme, THEMES),
        None if difficulty is None else one_of("difficulty", difficulty, DIFFICULTIES),
    )
    return Quiz(
        puzzle_of(Question(each.position, options), each.theme, each.difficulty)
        for each in search.find(whole_number("n", n, 1, _MOST_PUZZLES))
    )


def puzzle_of(
    question: Question, theme: Theme, difficulty: Difficulty | None = None, note: str = ""
) -> Puzzle:
    """Return a puzzle that the Oracle answers just as it does this question."""
    puzzle = Puzzle(question.position, note=note, by=question.by)
    puzzle.oracle_question, puzzle.theme, puzzle.difficulty = question, theme, difficulty
    return puzzle


class PuzzleWidget(SavingWidget):
    """Shows one of `puzzles` at a time. `text` gives the words that stand for it in a file."""

    _esm, _css = bundle("puzzle")
    _to_revive = "Run the notebook to play."
    _view = traitlets.Dict().tag(sync=True)

    def __init__(self, puzzles: Sequence[Puzzle], text: Callable[[], str]) -> None:
        self._puzzles, self._text = puzzles, text
        self._saved_as = {
            digest(at, each.question, str(each.position)): each for at, each in enumerate(puzzles)
        }
        self._index, self._failure = 0, ""
        super().__init__(_LOCK)
        self._worker = self._jobs.worker("Oracle", self._fail)
        with self._lock:
            for puzzle in puzzles:
                puzzle.shown_in.add(self)
            self._index = self._next_unplayed() or 0
            self.refresh()
            self._wake()
        self._jobs.warm_up(puzzles[self._index].position.rules)

    def refresh(self) -> None:
        """Send the page the puzzle as it stands."""
        for name, each in self._saved_as.items():
            self._save("puzzles", name, each.played)
            if each.played:
                mark_answered(each.question)
        puzzle = self._puzzles[self._index]
        position, first_half = puzzle.attempt.position, puzzle.attempt.first_half
        board = board_view(position, _names(position), playable=not puzzle.played)
        for grid, seat in enumerate(board["seats"][1:], start=1):
            seat["note"] = last_turn(puzzle.position, grid)
        who, prompt = _turn_line(puzzle)
        is_waiting = puzzle.played and not puzzle.solution
        state = PuzzleState(
            index=self._index,
            grades=self._grades(),
            score=self._score(),
            upcoming=self._next_unplayed() if puzzle.solution else None,
            question=puzzle.question,
            goal=f"{_goal(puzzle)} {_opponents(puzzle)}".strip(),
            unseen=unseen_view(puzzle.position),
            rules=how_to_play(position.rules),
            board=board,
            motions=[_MOTIONS[first_half]] if first_half else [],
            who=who,
            prompt=prompt,
            buttons=[] if puzzle.played else move_buttons(position),
            can_undo=first_half is not None,
            played=puzzle.played,
            status=(self._failure or "Playing out every option…") if is_waiting else "",
            has_failed=bool(self._failure),
            solution=puzzle.solution,
        )
        self._view = dict(state)

    def _handle(self, message: object) -> None:
        request = read_request(message, PuzzleRequest)
        if request.index not in range(len(self._puzzles)):
            raise ArgumentError(f"There is no puzzle {request.index + 1}.")
        self._index, self._failure = request.index, ""
        changed = [self._puzzles[self._index]]
        match request:
            case PuzzleMove(move=move):
                changed[0].attempt.play(move)
            case PuzzleStep(step="undo"):
                changed[0].attempt.first_half = None
            case PuzzleStep(step="restart"):
                changed = list(self._puzzles)
                for puzzle in changed:
                    puzzle.attempt = Attempt(puzzle.position)
                    puzzle.graded = puzzle.solution = None
        for widget in {widget for puzzle in changed for widget in puzzle.shown_in}:
            widget.refresh()
        self._wake()

    def _restore(self, _section: str, name: str, value: object) -> None:
        puzzle = self._saved_as[name]
        puzzle.attempt.play(str(value))
        self._index = self._next_unplayed() or 0
        puzzle.refresh()
        self._wake()

    def _wake(self) -> None:
        if any(each.played and not each.graded for each in self._puzzles):
            self._worker.start(self._judge)

    def _judge(self, _job: Job) -> None:
        for puzzle in self._puzzles:
            if puzzle.played:
                puzzle.judge()

    def _fail(self, reason: str) -> None:
        self._failure = reason
        self.refresh()

    def _grades(self) -> list[str]:
        return [each.graded.grade if each.graded else "" for each in self._puzzles]

    def _score(self) -> str:
        grades = self._grades()
        right, graded = grades.count("best"), len(grades) - grades.count("")
        if len(grades) == 1 or not graded:
            return ""
        return f"{'Final score' if all(grades) else 'Score'}: {right} of {graded}"

    def _next_unplayed(self) -> int | None:
        order = [*range(self._index, len(self._puzzles)), *range(self._index)]
        return next((at for at in order if not self._puzzles[at].played), None)

    def _picture(self) -> list[Part]:
        from golfwidget.advice import presenter

        parts: list[Part] = []
        with self._lock:
            is_quiz = len(self._puzzles) > 1
            if is_quiz:
                parts += [Words(self._score(), "heading"), _results(self._puzzles)]
            for number, puzzle in enumerate(self._puzzles, start=1):
                question = f"Puzzle {number}. " * is_quiz + puzzle.question
                parts += [Words(question, "heading"), Words(_goal(puzzle))]
                parts.append(position_drawing(puzzle.position))
                if puzzle.played:
                    parts.append(Words(" ".join(_turn_line(puzzle))))
                if puzzle.solution and is_quiz:  # Charts are too slow to draw for each.
                    parts += _verdict(puzzle.solution)
            alone = None if is_quiz else self._puzzles[0].solution
        return parts + presenter.picture(alone) if alone else parts

    def __repr__(self) -> str:
        return self._text()


def _solution(puzzle: Puzzle, graded: GradedDecision) -> AdviceView:
    """Return the Oracle's advice under the move's grade. Looking for a sound move plays again."""
    from golfwidget.advice import presenter  # It imports Altair, which is slow.

    advice, names = graded.advice, _names(puzzle.position)
    sound = advice.notes(names)[:1] if advice.sound_move and not graded.is_sound else []
    notes = [graded.excuse(Narrator(advice, names)), *sound, puzzle.note]
    view = presenter.present(
        advice, names, played=graded.decision.played, notes=[*filter(None, notes)]
    )
    verdict = _VERDICTS.get(graded.grade, f"A {graded.grade}")
    view["standing"] = " · ".join(filter(None, [verdict, puzzle.theme, puzzle.difficulty]))
    if not graded.is_first_choice:
        which = "Better" if graded.cost.size else "The Oracle’s choice"
        view["headline"] = f"{which}: {lowercased(describe(advice.best, puzzle.position))}"
    return view


def _verdict(solution: AdviceView) -> list[Words]:
    reasons = {each["option"]: each["reason"] for each in solution["options"]}
    return [
        Words("{standing}. {headline}".format_map(solution), "heading"),
        Words("{lead} {sentence}".format_map(reasons[solution["compared"]])),
    ]


def _results(puzzles: Sequence[Puzzle]) -> Columns:
    rows = []
    for number, puzzle in enumerate(puzzles, start=1):
        if graded := puzzle.graded:
            moves = (
                label([each], puzzle.position) for each in (graded.decision.played, graded.best)
            )
            rows.append([number, *moves, graded.grade])
    return Columns(["Puzzle", "Played", "Best", "Grade"], rows)


def _turn_line(puzzle: Puzzle) -> tuple[str, str]:
    """Return the line under the cards: a word or two, and the rest."""
    position = puzzle.attempt.position
    if puzzle.played:
        return "You chose to", f"{lowercased(describe(puzzle.played, position))}."
    if not is_last_turn(position):
        is_limited = position.rules.ending == "rounds" and position.stage != "opening"
        when = f"Round {position.round} of {position.rules.round_limit}"
        return when if is_limited else "Your turn", choices(position)
    if position.ended_by is None:
        return "Last round", choices(position)
    ender = _names(position)[(position.seat + position.ended_by) % position.rules.players]
    how = "went out" if position.rules.ending == "all_up" else "knocked to end"
    return "Last turn", f"{ender} {how}. {choices(position)}"


def _goal(puzzle: Puzzle) -> str:
    position = puzzle.position
    rival = "your opponent’s" if position.rules.players == 2 else "your best opponent’s"
    if puzzle.by == "net":
        return f"Play for net points: your score less {rival}. Lower is better."
    if puzzle.by == "win":
        return "Play to win this hole: the best chance of finishing alone with the fewest points."
    left = f"{counted(position.holes_left, 'hole')} to play after this one"
    totals = f"{whole(position.totals[0])} and {rival} {whole(min(position.totals[1:]))}"
    when = f"with {left}" if position.holes_left else "and this is the last hole"
    return f"Play to win the match. Your total is {totals}, {when}."


def _opponents(puzzle: Puzzle) -> str:
    """Say how the others will play, which can change the answer."""
    position, bots = puzzle.position, puzzle.oracle_question.lineup.names[1:]
    if is_last_turn(position):
        return ""
    who = "Your opponent plays" if len(bots) == 1 else "Your opponents play"
    return f"{who} like {listed([f'the {bot} bot' for bot in dict.fromkeys(bots)], 'and')}."


def _names(position: Position) -> list[str]:
    """Return the names by seat. Whoever sat in the viewer's, it is now "You"."""
    seats = sorted(board_view(position)["seats"], key=lambda seat: seat["seat"])
    others = ["Opponent" if seat["name"] == "You" else seat["name"] for seat in seats]
    return ["You" if seat == position.seat else name for seat, name in enumerate(others)]


def _read_text(name: str, value: str | None) -> str:
    if value is not None and not isinstance(value, str):
        raise ArgumentError(f"{name} must be text in quotes, not {shown(value)}.")
    return " ".join((value or "").split())
