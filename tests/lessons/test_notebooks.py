"""What nbval cannot see in the lessons: their shape, what they hold back, and their samplers."""

import ast
import importlib.util
import re
import symtable
from collections import Counter
from types import SimpleNamespace

import pytest
from IPython.core.inputtransformer2 import TransformerManager
from ipywidgets import Widget

import golfwidget as gw
from golfwidget.lessons import EXERCISES
from golfwidget.lessons.boxes import AnswerBox, Prediction
from golfwidget.lessons.exercise import Feedback
from golfwidget.lessons.reading import read_number
from tests.lessons.notebooks import LESSONS, MODEL_SOLUTIONS, all_cells, cells, run, setup, sources

each_lesson = pytest.mark.parametrize("lesson", sorted(LESSONS))
BLANK = "..."


@pytest.fixture(autouse=True)
def close_widgets():
    yield
    Widget.close_all()


def test_every_question_is_asked_once_in_its_lesson():
    asked = [
        name
        for lesson in sorted(LESSONS)
        for source in sources(lesson)
        for name in re.findall(rf'^ask\("({lesson}\D\d?)"\)$', source)
    ]
    assert asked == list(EXERCISES)


def test_every_lesson_starts_with_one_cell_that_installs_from_a_named_source(monkeypatch):
    first_cells = (next(c for c in all_cells(n) if c.cell_type == "code") for n in LESSONS)
    (cell,) = {cell.source for cell in first_cells}

    def installs(source):
        magics = []
        shell = SimpleNamespace(run_line_magic=lambda *words: magics.append(" ".join(words)))
        code = TransformerManager().transform_cell(cell.replace('= ""', f"= {source!r}"))
        exec(code, {"get_ipython": lambda: shell})
        return magics

    assert installs("golf.whl") == []
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
    assert installs("golf.whl") == ['pip install --quiet "{SOURCE}"']
    for source in ("", "golfwidget"):
        with pytest.raises(ImportError, match="Ask your teacher"):
            installs(source)


@each_lesson
def test_a_lesson_goes_from_its_rules_to_exercises(lesson):
    first, *others = sources(lesson, "markdown")
    assert first.startswith(f"# {lesson} · ")
    assert "**The rules here.**" in first
    headings = " ".join(text.splitlines()[0] for text in others if text.startswith("## "))
    assert re.search("Predict and simulate.*Derive.*At the table.*Exercises", headings)
    assert "Your simulation" in headings
    assert sum(BLANK in source for source in sources(lesson)) == 1
    whole = "\n".join(cell.source for cell in cells(lesson))
    assert re.search(r"## At the table.*gw\.Puzzle\(.*## Exercises", whole, re.DOTALL)
    assert lesson + 1 not in LESSONS or f"({LESSONS[lesson + 1].name})" in whole


@each_lesson
def test_no_name_is_bound_in_two_cells_and_nothing_is_asserted(lesson):
    bindings = Counter()
    for source in sources(lesson):
        assert not any(isinstance(node, ast.Assert) for node in ast.walk(ast.parse(source)))
        names = symtable.symtable(source, "cell", "exec").get_symbols()
        bound = {one.get_name() for one in names if one.is_assigned() or one.is_imported()}
        # From Python 3.12, a comprehension's own variables are listed with the cell's.
        loops = [node for node in ast.walk(ast.parse(source)) if type(node) is ast.comprehension]
        own = {at.id for loop in loops for at in ast.walk(loop.target) if type(at) is ast.Name}
        bindings.update(bound - own)
    assert [name for name, count in bindings.items() if count > 1] == []


@each_lesson
def test_running_every_cell_gives_nothing_away(lesson):
    """Each cell is given the first cell's names alone, so the order cannot matter."""
    names = setup(lesson)
    for source in sources(lesson)[1:]:
        shown = run(source, dict(names))
        if isinstance(shown, gw.Sampler):
            assert shown._view["waits_for"] == ("trial" if BLANK in source else "prediction")
            assert shown.trials == 0
        elif isinstance(shown, gw.Puzzle):
            assert shown.played is None
        elif isinstance(shown, AnswerBox):
            assert shown.text == ""
        else:
            assert isinstance(shown, Feedback)
            assert shown.verdict == "unanswered"
        assert "print(" not in source


def answer(shown):
    """Do what a student would with a cell's output."""
    if isinstance(shown, gw.Sampler):
        shown._start_again(seed=1, trials=0)
        shown.predict(0.5).run(2_000)
    elif isinstance(shown, gw.Puzzle):
        shown.widget.refresh()  # It has to be on the page.
        shown.play("draw" if shown.position.drawn is None else "dump")
    elif isinstance(shown, Prediction):
        shown.enter(shown._field.choices[0])
    elif isinstance(shown, AnswerBox):
        assert shown.enter(EXERCISES[shown._field.name].answer).feedback


def exact_marks(sampler):
    return [
        float(read_number(mark["text"]))
        for mark in sampler._view["marks"]
        if mark["label"] == "Exact" and mark["line"]
    ]


def assert_not_given_away(name, samplers):
    """No exact value in view is the answer, or its complement."""
    values = [value for sampler in samplers for value in exact_marks(sampler)]
    # Taking a chance that has been derived from 1 is the whole of step 1.3.
    values += [1 - value for value in values if name != "1.3"]
    assert not any(EXERCISES[name].check(value) for value in values)


@each_lesson
def test_a_student_who_answers_sees_everything_and_meets_each_exact_line(lesson):
    names, samplers = setup(lesson), []
    for source in sources(lesson)[1:]:
        shown = run(source.replace(BLANK, MODEL_SOLUTIONS[lesson]), dict(names))
        assert not isinstance(shown, Feedback | None)
        if isinstance(shown, AnswerBox) and shown._field.name in EXERCISES:
            assert_not_given_away(shown._field.name, samplers)
        answer(shown)
        if isinstance(shown, gw.Sampler) and shown._exact:
            samplers.append(shown)
            # Five standard errors, which any seed would meet.
            assert abs(shown.estimate - shown._exact[""]) < 2.5 * shown.margin
    assert samplers
    assert all(exact_marks(sampler) for sampler in samplers)


@each_lesson
def test_a_lesson_is_saved_unanswered_and_without_widgets_or_bulk(lesson):
    assert "vnd.jupyter.widget" not in LESSONS[lesson].read_text(encoding="utf-8")
    assert LESSONS[lesson].stat().st_size < 200_000
    for cell in [cell for cell in cells(lesson) if cell.cell_type == "code"][1:]:
        (output,) = cell.outputs
        text = output.data["text/plain"]
        assert re.search("none yet>|no trials yet>|^<Puzzle|and this will appear", text)
        assert ("image/png" in output.data) == text.startswith(("<Sampler", "<Puzzle"))
