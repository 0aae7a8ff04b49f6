"""Reads the lessons' notebooks, and runs their cells as a kernel would."""

import ast
import linecache
import re
from functools import cache
from pathlib import Path

import nbformat

ROOT = Path(__file__).parents[2]
LESSONS = {
    int(path.name.partition("-")[0]): path for path in (ROOT / "notebooks/lessons").glob("*.ipynb")
}
MODEL_SOLUTIONS = {
    int(lesson): code
    for lesson, code in re.findall(
        r"^\| (\d+) \| `(.+)` \|$", (ROOT / "docs/teaching.md").read_text("utf-8"), re.MULTILINE
    )
}


@cache
def all_cells(lesson):
    return nbformat.read(LESSONS[lesson], 4).cells


def cells(lesson):
    """The cells of the lesson itself, without the one that installs golfwidget."""
    return [cell for cell in all_cells(lesson) if "install" not in cell.metadata.get("tags", ())]


def sources(lesson, kind="code"):
    return [cell.source for cell in cells(lesson) if cell.cell_type == kind]


def run(source, namespace):
    """Run a cell, and return what it shows. As in IPython, its source can be looked up."""
    tree, name = ast.parse(source), f"cell {hash(source)}"
    linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
    last = tree.body.pop().value if isinstance(tree.body[-1], ast.Expr) else None
    exec(compile(tree, name, "exec"), namespace)
    return last and eval(compile(ast.Expression(last), name, "eval"), namespace)


def setup(lesson):
    """The names that a lesson's first cell makes."""
    namespace = {}
    run(sources(lesson)[0], namespace)
    return namespace


def puzzle(lesson):
    (source,) = (each for each in sources(lesson) if "gw.Puzzle(" in each)
    return run(source, setup(lesson))
