"""Run the lessons, and save them with the outputs that the tests compare.

    python scripts/refresh_lessons.py [NOTEBOOK ...]

Widgets and live charts are left out: they are bulky, and mean nothing without their kernel.
"""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

LESSONS = Path(__file__).parent.parent / "notebooks" / "lessons"
KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}


def refresh(path: Path) -> None:
    """Run one notebook and write it back."""
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(notebook, record_timing=False).execute()
    notebook.metadata = {"kernelspec": KERNEL, "language_info": {"name": "python"}}
    for cell in notebook.cells:
        if "nbval-ignore-output" in cell.metadata.get("tags", ()):
            cell.outputs = []
        for output in cell.get("outputs", ()):
            if "data" in output:
                output.data = {
                    kind: text for kind, text in output.data.items() if _lasts(kind, text)
                }
    nbformat.write(notebook, path)


def _lasts(kind: str, content: str) -> bool:
    return kind == "text/plain" or (kind == "text/html" and "<golf-chart" not in content)


if __name__ == "__main__":
    for lesson in map(Path, sys.argv[1:] or sorted(LESSONS.glob("*.ipynb"))):
        refresh(lesson)
        print(f"{lesson.name}: {lesson.stat().st_size // 1000} kB")
