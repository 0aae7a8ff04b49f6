"""The package as users get it."""

import os
import re
import subprocess
import sys
import zipfile
from collections import Counter
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

import golfwidget

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The contents of a freshly built wheel, outside the checkout."""
    folder = tmp_path_factory.mktemp("wheel")
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(folder), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder / "site-packages")
    return folder / "site-packages"


def python(installed, folder, *arguments):
    """Run Python with the wheel in front of the checkout, and no Node or other program in reach."""
    environment = {**os.environ, "PYTHONPATH": str(installed), "PATH": ""}
    return subprocess.check_output(
        [sys.executable, *arguments], cwd=folder, env=environment, text=True
    )


def files(folder, pattern="*"):
    paths = (path.relative_to(folder) for path in folder.rglob(pattern) if path.is_file())
    return {path for path in paths if not any(part.startswith(".") for part in path.parts)}


def test_the_wheel_carries_the_front_end_and_the_type_marker(installed):
    assert files(installed / "golfwidget/static") == files(ROOT / "golfwidget/static") != set()
    assert (installed / "golfwidget/py.typed").exists()


def test_the_installed_command_hands_out_every_notebook(installed, tmp_path):
    python(installed, tmp_path, "-m", "golfwidget", "copy")
    assert files(tmp_path / "golf-notebooks") == files(ROOT / "notebooks", "*.ipynb")
    assert (tmp_path / "golf-notebooks/play.ipynb").exists()


def test_the_installed_package_lays_a_table(installed, tmp_path):
    code = "import golfwidget as gw; gw.Golf().close(); print(gw.__file__)"
    assert Path(python(installed, tmp_path, "-c", code).strip()).is_relative_to(installed)


def test_importing_the_package_loads_nothing_slow(installed, tmp_path):
    loaded = python(installed, tmp_path, "-c", "import golfwidget, sys; print(*sys.modules)")
    assert {"altair", "numba", "pandas"}.isdisjoint(loaded.split())


def test_every_public_name_can_be_imported():
    assert {"Golf", "Rules", "oracle", "lessons"} <= set(golfwidget.__all__)
    assert all(getattr(golfwidget, name) for name in golfwidget.__all__)


def test_an_unknown_name_is_an_attribute_error():
    with pytest.raises(AttributeError, match="Gofl"):
        _ = golfwidget.Gofl


def test_no_two_classes_share_a_name():
    sources = (path.read_text("utf-8") for path in (ROOT / "golfwidget").rglob("*.py"))
    names = Counter(name for text in sources for name in re.findall(r"(?m)^class (\w+)", text))
    assert [name for name, count in names.items() if count > 1] == []
