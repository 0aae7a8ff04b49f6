"""Set golfwidget up in .venv, beside this file, and run it.

    python run.py              open your own copy of the notebooks in JupyterLab
    python run.py test quick   test all that needs no widget, notebook or browser
    python run.py test         test everything
    python run.py lint         run ruff, mypy and import-linter

Further options go to JupyterLab or pytest: `python run.py --no-browser`, `python run.py test -x`.
"""

from __future__ import annotations

import hashlib
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = SCRIPTS / ("python.exe" if os.name == "nt" else "python")
OLDEST_PYTHON = (3, 11)
EXTRAS = ("play", "test", "dev")
WORKING_COPIES = "golf-notebooks"
# A file's tests stay together, because a notebook's cells and a module's fixtures depend on it.
IN_PARALLEL = ("--numprocesses=auto", "--maxprocesses=4", "--dist=loadfile")
QUICK = ("engine", "policies", "kernel", "advice", "coach", "experiments", "odds")
CHECKS = (
    ("-m", "ruff", "check"),
    ("-m", "ruff", "format", "--check"),
    ("-m", "mypy"),
    ("-c", "from importlinter.cli import lint_imports_command as lint; lint()"),
)


def python(*arguments: str, quiet: bool = False) -> int:
    """Run the environment's Python as if it were activated, and return its exit status."""
    environment = {
        **os.environ,
        "PATH": os.pathsep.join([str(SCRIPTS), os.environ.get("PATH", os.defpath)]),
        "VIRTUAL_ENV": str(VENV),
    }
    output = subprocess.DEVNULL if quiet else None
    child = subprocess.Popen(
        [PYTHON, *arguments], cwd=ROOT, env=environment, stdout=output, stderr=output
    )
    # Ctrl+C reaches the child by itself, and JupyterLab asks before it stops.
    signal.signal(signal.SIGINT, lambda *_: None)
    signal.signal(signal.SIGTERM, lambda *_: child.terminate())
    return child.wait()


def create_environment() -> None:
    """Make .venv, unless one is there that works."""
    # Some tools make environments without pip; that is no reason to throw one away.
    ways_to_pip = [("-c", "import pip"), ("-m", "ensurepip")]
    if PYTHON.exists() and any(python(*way, quiet=True) == 0 for way in ways_to_pip):
        return
    print(f"Creating {VENV}", flush=True)
    if subprocess.call([sys.executable, "-m", "venv", "--clear", VENV]) != 0:
        sys.exit(f"Could not create {VENV}. On Debian or Ubuntu, install python3-venv first.")


def install(extra: str) -> None:
    """Install the project, unless this pyproject.toml was installed from this folder before."""
    create_environment()
    wanted = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    # Each extra includes those before it.
    enough = EXTRAS[EXTRAS.index(extra) :]
    receipts = (VENV / f"golfwidget-{name}.installed" for name in enough)
    if any(receipt.exists() and receipt.read_text() == wanted for receipt in receipts):
        return
    print("Installing golfwidget and what it needs. The first time takes minutes.", flush=True)
    target = f".[{extra}]" if extra != "play" else "."
    if python("-m", "pip", "install", "--disable-pip-version-check", "--editable", target) != 0:
        sys.exit("The installation did not finish. docs/install.md lists the usual causes.")
    (VENV / f"golfwidget-{extra}.installed").write_text(wanted)


def test(options: list[str]) -> int:
    """Run the tests on every core."""
    install("test")
    if options[:1] == ["quick"]:
        options = [*(f"tests/{folder}" for folder in QUICK), "-m", "not slow", *options[1:]]
    # Otherwise every worker would compile the kernel for itself.
    return python("-m", "golfwidget", "compile") or python("-m", "pytest", *IN_PARALLEL, *options)


def play(options: list[str]) -> int:
    """Open JupyterLab on working copies of the notebooks, which git ignores."""
    install("play")
    originals, copies = ROOT / "notebooks", ROOT / WORKING_COPIES
    if not copies.exists():
        # Games that were played in the originals carry on in the copies.
        for game in originals.rglob("*.golf.json"):
            copy = copies / game.relative_to(originals)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(game, copy)
    return python("-m", "golfwidget", "open", "--folder", WORKING_COPIES, *options)


def main(arguments: list[str]) -> int:
    """Carry out a command line, and return the exit status."""
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"golfwidget needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    command = arguments[0] if arguments else ""
    if command == "test":
        return test(arguments[1:])
    if command == "lint":
        install("dev")
        return max(abs(python(*check)) for check in CHECKS)
    if command in {"-h", "--help"}:
        print(__doc__)
        return 0
    if command and not command.startswith("-"):
        sys.exit(f"There is no command {command!r}.\n\n{__doc__}")
    return play(arguments)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
