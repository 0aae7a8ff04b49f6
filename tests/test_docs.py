"""The examples in the README and the manual run, each page from top to bottom.

A `python` block is executed; a `pycon` block is a doctest, so its output is compared too.
"""

import doctest
import re
import sys
import types
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLE = re.compile(r"^```(python|pycon)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
LINK = re.compile(r"\]\((?!\w+:)([^)#\s]+)[^)]*\)")


def text_of(page):
    return page.read_text(encoding="utf-8")


def check_session(session, namespace, page, line):
    test = doctest.DocTestParser().get_doctest(session, namespace, page.name, str(page), line)
    test.globs = namespace
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    report = []
    assert not runner.run(test, out=report.append, clear_globs=False).failed, "".join(report)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if EXAMPLE.search(text_of(page))], ids=lambda page: page.name
)
def test_examples_run(page, tmp_path, monkeypatch):
    from ipywidgets import Widget

    # As in a notebook, what the examples define lives in __main__.
    notebook = types.ModuleType("__main__")
    monkeypatch.setitem(sys.modules, "__main__", notebook)
    monkeypatch.chdir(tmp_path)
    text = text_of(page)
    try:
        for example in EXAMPLE.finditer(text):
            language, code = example.groups()
            line = text.count("\n", 0, example.start(2))
            if language == "pycon":
                check_session(code, vars(notebook), page, line)
            else:
                # The padding makes a traceback point at the page's own line.
                exec(compile("\n" * line + code, str(page), "exec"), vars(notebook))
    finally:
        Widget.close_all()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", text_of(page), flags=re.DOTALL)
    assert [link for link in LINK.findall(prose) if not (page.parent / link).exists()] == []
