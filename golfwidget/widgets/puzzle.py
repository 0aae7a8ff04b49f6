"""Puzzles and quizzes, and the widget that shows them. Its page is js/puzzle/."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Final, Literal, NamedTuple, TypedDict, Unpack, overload
from weakref import WeakSet

import traitlets

from golfwidget.advice import presenter
from golfwidget.advice.explanation import describe
from golfwidget.advice.oracle import Advice, answer
from golfwidget.advice.presenter import AdviceView
from golfwidget.advice.question import OracleKeywords, OracleOptions, Question
from golfwidget.coach.decisions import THEMES, Attempt, Decision, Theme, is_last_turn
from golfwidget.coach.grading import Grade, GradedDecision, lowercased
from golfwidget.coach.puzzle_search import DIFFICULTIES, Difficulty, find_puzzles
from golfwidget.display.sheet import Part, Words
from golfwidget.display.widget import bundle
from golfwidget.engine.arguments import items, listed, one_of, quoted, whole_number
from golfwidget.engine.errors import ArgumentError, IllegalMoveError, PositionError
from golfwidget.engine.moves import MoveLike
from golfwidget.engine.picture import position_drawing
from golfwidget.engine.position import Position
from golfwidget.engine.rules import Rules, check_rules
from golfwidget.widgets.base import Request, read_request
from golfwidget.widgets.board import (
    BoardView,
    Motion,
    MoveButton,
    Unseen,
    board_view,
    move_buttons,
    unseen_view,
)
from golfwidget.widgets.saved_work import SavingWidget, digest, mark_answered
from golfwidget.widgets.scheduler import Job
from golfwidget.widgets.wording import HelpSection, choices, counted, how_to_play, last_turn, whole

# One lock serves all puzzles, since a puzzle may be on the page both alone and in a quiz.
_LOCK: Final = threading.RLock()
_MOST_PUZZLES: Final = 100
_VERDICTS: Final = {"best": "Right", "fine": "Close", "inaccuracy": "An inaccuracy"}
_MOTIONS: Final[dict[str, Motion]] = {"take": ("pile", "hand"), "dump": ("hand", "pile")}


class PuzzleState(TypedDict):
    """The puzzle on the table. Nothing of its `solution` exists before the move.

    `grades` has an entry for each puzzle of a quiz, which is empty until its move is graded.
    """

    index: int
    grades: list[str]
    score: str
    question: str
    goal: str
    unseen: list[Unseen]
    rules: list[HelpSection]
    board: BoardView
    motions: list[Motion]  # of half a move, which can be taken back
    turn_line: tuple[str, str]
    buttons: list[MoveButton]
    played: str | None
    failure: str
    solution: AdviceView | None


class PuzzleStep(Request, tag="step"):
    """Goes to a puzzle, moves in it, takes back half of its move, or clears every puzzle's move.

    Going to a puzzle also asks the Oracle again, if it failed.
    """

    index: int
    step: Literal["go", "move", "undo", "restart"]
    move: str


class Solution(NamedTuple):
    """The Oracle's advice on a puzzle, the grade of the move that was made, and both in words."""

    advice: Advice
    graded: GradedDecision
    view: AdviceView


class _ShownAsWidget:
    """Makes its widget only when it is first shown, so that it costs nothing until then."""

    _puzzles: Sequence[Puzzle]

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
        keywords: as for `gw.oracle`.

    Attributes:
        theme, difficulty: what `gw.puzzles` found it to be, or else None.
    """

    def __init__(
        self,
        position: Position,
        question: str | None = None,
        *,
        note: str | None = None,
        **keywords: Unpack[OracleKeywords],
    ) -> None:
        keywords.setdefault("seed", 0)
        self.oracle_question = Question(position, OracleOptions(**keywords))
        if len(position.options) < 2:
            raise PositionError(f"This is no puzzle: the only move is {position.options[0]!r}.")
        self.position, self.by = position, self.oracle_question.by
        self.question = _read_text("question", question) or "What is your best move?"
        self.note = _read_text("note", note)
        self.theme: Theme | None = None
        self.difficulty: Difficulty | None = None
        self.shown_in: WeakSet[PuzzleWidget] = WeakSet()
        self._puzzles = [self]
        self.restart()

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
        return self.judge().graded.grade if self.played else None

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

    def restart(self) -> None:
        """Take back the move, and forget the answer."""
        self.attempt = Attempt(self.position)
        self.solution: Solution | None = None

    def judge(self, progress: bool = False) -> Solution:
        """Ask the Oracle about the move. It is never asked earlier, so no answer can slip out."""
        attempt, solution = self.attempt, self.solution
        if attempt.played is None:
            raise IllegalMoveError(
                "Make your move first: on the puzzle's cards, or with puzzle.play('draw')."
            )
        if solution is None:
            solution = _solve(self, attempt.played, progress)
            with _LOCK:
                if self.attempt is attempt:  # The puzzle may have been restarted meanwhile.
                    self.solution = solution
                    self.refresh()
        return solution

    def refresh(self) -> None:
        """Bring every widget that shows this puzzle up to date."""
        for widget in self.shown_in:
            widget.refresh()

    def __repr__(self) -> str:
        grade = f", {self.solution.graded.grade}" if self.solution else ""
        return f"<Puzzle: played {self.played}{grade}>" if self.played else "<Puzzle: your move>"


class Quiz(_ShownAsWidget, Sequence[Puzzle]):
    """Shows puzzles one at a time, with a running score. It is also a sequence of its `Puzzle`s.

    Args:
        puzzles: `Puzzle`s, or positions to make them of.
    """

    def __init__(self, puzzles: Iterable[Puzzle | Position]) -> None:
        given = items("puzzles", puzzles)
        if not given:
            raise ArgumentError("A quiz needs at least one puzzle.")
        self._puzzles = [each if isinstance(each, Puzzle) else Puzzle(each) for each in given]  # type: ignore[arg-type]

    @property
    def score(self) -> int:
        """How many have been solved."""
        return sum(bool(puzzle.solved) for puzzle in self)

    @overload
    def __getitem__(self, index: int) -> Puzzle: ...
    @overload
    def __getitem__(self, index: slice) -> Quiz: ...
    def __getitem__(self, index: int | slice) -> Puzzle | Quiz:
        return Quiz(self._puzzles[index]) if isinstance(index, slice) else self._puzzles[index]

    def __len__(self) -> int:
        return len(self._puzzles)

    def __repr__(self) -> str:
        grades = [each.solution.graded.grade for each in self if each.solution]
        score = f": {grades.count('best')} of {len(grades)} right" if grades else ""
        return f"<Quiz of {counted(len(self), 'puzzle')}{score}>"


def puzzles(
    rules: Rules | None = None,
    n: int = 10,
    *,
    theme: Theme | None = None,
    difficulty: Difficulty | None = None,
    **keywords: Unpack[OracleKeywords],
) -> Quiz:
    """Find positions from real play in which one move is clearly best, and often not obvious.

    >>> quiz = puzzles(n=2, seed="Ana", theme="take or draw")
    >>> len(quiz), quiz[0].position.moves
    (2, ['draw', 'take'])

    Args:
        rules: the default is Card Golf.
        n: how many, up to 100.
        theme: the kind of decision. The default is a mix.
        difficulty: the default is a mix, with the easiest first.
        keywords: as for `gw.oracle`. The `opponents` also play the holes that are searched, and
            one `seed`, which may be any text, gives one quiz on any machine.
    """
    options = OracleOptions(**keywords)
    found = find_puzzles(
        Rules.card_golf() if rules is None else check_rules(rules),
        options,
        whole_number("n", n, 1, _MOST_PUZZLES),
        None if theme is None else one_of("theme", theme, THEMES),
        None if difficulty is None else one_of("difficulty", difficulty, DIFFICULTIES),
    )
    return Quiz(puzzle_of(*each) for each in found)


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
        self._failure = ""
        super().__init__(_LOCK)
        self._worker = self._jobs.worker("Oracle", self._fail)
        with self._lock:
            for puzzle in puzzles:
                puzzle.shown_in.add(self)
            self._go_to_first_unplayed()
            self.refresh()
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
        state = PuzzleState(
            index=self._index,
            grades=self._grades(),
            score=self._score(),
            question=puzzle.question,
            goal=f"{_goal(puzzle)} {_opponents(puzzle)}".strip(),
            unseen=unseen_view(puzzle.position),
            rules=how_to_play(position.rules),
            board=board,
            motions=[_MOTIONS[first_half]] if first_half else [],
            turn_line=_turn_line(puzzle),
            buttons=[] if puzzle.played else move_buttons(position),
            played=puzzle.played,
            failure=self._failure,
            solution=puzzle.solution.view if puzzle.solution else None,
        )
        self._view = dict(state)

    def _handle(self, message: object) -> None:
        request = read_request(message, PuzzleStep)
        if request.index not in range(len(self._puzzles)):
            raise ArgumentError(f"There is no puzzle {request.index + 1}.")
        self._index, self._failure = request.index, ""
        puzzle = self._puzzles[self._index]
        match request.step:
            case "move":
                puzzle.attempt.play(request.move)
            case "undo":
                puzzle.attempt.first_half = None
            case "restart":
                for each in self._puzzles:
                    each.restart()
        for widget in {widget for each in self._puzzles for widget in each.shown_in}:
            widget.refresh()
        self._wake()

    def _restore(self, _section: str, name: str, value: object) -> None:
        self._saved_as[name].attempt.play(str(value))
        self._go_to_first_unplayed()
        self._saved_as[name].refresh()

    def _go_to_first_unplayed(self) -> None:
        self._index = next((at for at, each in enumerate(self._puzzles) if not each.played), 0)
        self._wake()

    def _wake(self) -> None:
        if any(each.played and not each.solution for each in self._puzzles):
            self._worker.start(self._judge)

    def _judge(self, _job: Job) -> None:
        for puzzle in self._puzzles:
            if puzzle.played:
                puzzle.judge()

    def _fail(self, reason: str) -> None:
        self._failure = reason
        self.refresh()

    def _grades(self) -> list[str]:
        return [each.solution.graded.grade if each.solution else "" for each in self._puzzles]

    def _score(self) -> str:
        grades = self._grades()
        right, graded = grades.count("best"), len(grades) - grades.count("")
        if len(grades) == 1 or not graded:
            return ""
        return f"{'Final score' if all(grades) else 'Score'}: {right} of {graded}"

    def _picture(self) -> list[Part]:
        with self._lock:
            is_quiz = len(self._puzzles) > 1
            parts: list[Part] = [Words(self._score(), "heading")]
            for number, puzzle in enumerate(self._puzzles, start=1):
                question = f"Puzzle {number}. " * is_quiz + puzzle.question
                parts += [Words(question, "heading"), Words(_goal(puzzle))]
                parts.append(position_drawing(puzzle.position))
                parts.append(Words(" ".join(_turn_line(puzzle)) if puzzle.played else ""))
                if is_quiz and (solution := puzzle.solution):  # Charts are too slow for each.
                    verdict = "{standing}. {headline}".format_map(solution.view)
                    parts += [Words(verdict, "heading"), Words(solution.graded.why)]
            alone = None if is_quiz else self._puzzles[0].solution
        return parts + presenter.picture(alone.view) if alone else parts

    def __repr__(self) -> str:
        return self._text()


def _solve(puzzle: Puzzle, played: str, progress: bool) -> Solution:
    advice, names = answer(puzzle.oracle_question, progress), _names(puzzle.position)
    graded = GradedDecision(Decision(puzzle.position, played), advice, names=names)
    sound = advice.notes(names)[:1] if advice.sound_move and not graded.is_sound else []
    notes = list(filter(None, [graded.excuse, *sound, puzzle.note]))
    view = presenter.present(advice, names, played=played, notes=notes)
    verdict = _VERDICTS.get(graded.grade, f"A {graded.grade}")
    view["standing"] = " · ".join(filter(None, [verdict, puzzle.theme, puzzle.difficulty]))
    if not graded.is_first_choice:
        which = "Better" if graded.cost.size else "The Oracle’s choice"
        view["headline"] = f"{which}: {graded.best_words}"
    return Solution(advice, graded, view)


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
        raise ArgumentError(f"{name} must be text in quotes, not {quoted(value)}.")
    return " ".join((value or "").split())
