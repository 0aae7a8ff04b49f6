"""The `golfwidget` command."""

import argparse
import os
import sys
import time
from collections.abc import Sequence
from pathlib import Path

from golfwidget import __version__
from golfwidget._notebooks import RECEIPT, copy_notebooks, originals

DEFAULT_FOLDER = "golf-notebooks"
COMMANDS = ("open", "copy", "compile")


def main(arguments: Sequence[str] | None = None) -> None:
    """Carry out a command line."""
    parser = _parser()
    words = list(sys.argv[1:] if arguments is None else arguments)
    if words and words[0].startswith("-") and set(words).isdisjoint(COMMANDS):
        words.insert(0, "open")  # Or the 8890 of `--port 8890` would be read as the command.
    options, for_jupyter = parser.parse_known_args(words)
    if for_jupyter and options.command != "open":
        parser.error(f"{options.command} does not take {' '.join(for_jupyter)}")
    if options.command == "compile":
        _compile_kernel()
        return
    folder = (options.folder or _default_folder()).expanduser().resolve()
    try:
        _hand_out(folder)
    except OSError as error:
        sys.exit(f"Could not copy the notebooks: {error}. Choose another place with --folder.")
    if options.command == "open":
        _open_jupyterlab(folder, for_jupyter)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="golfwidget",
        description="Play the card game Golf in JupyterLab.",
        epilog="Other options go to JupyterLab, such as --no-browser or --port 8890.",
        allow_abbrev=False,
    )
    parser.add_argument(
        "command",
        nargs="?",
        choices=COMMANDS,
        default="open",
        help="open: copy the notebooks and start JupyterLab on them (the default); "
        "copy: only copy them; compile: compile the Oracle ahead of time",
    )
    parser.add_argument(
        "--folder",
        type=Path,
        help=f"where the notebooks go (default: {DEFAULT_FOLDER}); an edited one is never replaced",
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    return parser


def _default_folder() -> Path:
    """Someone who is inside their notebook folder does not want a second one in it."""
    return Path() if Path(RECEIPT).exists() else Path(DEFAULT_FOLDER)


def _hand_out(folder: Path) -> None:
    if folder == originals():
        return
    for name, outcome in copy_notebooks(originals(), folder).items():
        if outcome != "current":
            print(f"{'kept your' if outcome == 'kept' else outcome} {name}")
    print(f"The notebooks are in {folder}", flush=True)


def _open_jupyterlab(folder: Path, options: list[str]) -> None:
    from jupyterlab.labapp import LabApp

    # A "python3" kernel that was registered from another environment would not have golfwidget.
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")
    settings = [
        f"--ServerApp.root_dir={folder}",
        "--LabApp.default_url=/lab/tree/play.ipynb",
        "--ServerApp.allow_root=True",  # In a container there is often no other user.
    ]
    LabApp.launch_instance([*settings, *options])  # type: ignore[no-untyped-call]


def _compile_kernel() -> None:
    from golfwidget.kernel.warmup import compile_everything

    print("Compiling the Oracle for every set of rules.", flush=True)
    began = time.monotonic()
    compile_everything()
    print(f"Ready after {time.monotonic() - began:.0f} s.")
