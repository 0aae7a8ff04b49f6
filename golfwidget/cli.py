"""The `golfwidget` command, which hands out notebooks and homework, and undoes nobody's work."""

import argparse
import json
import os
import re
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory
from typing import Final, Literal

from golfwidget import __version__
from golfwidget.engine.errors import GolfError
from golfwidget.engine.files import from_json, read_file, to_json, write_file

DEFAULT_FOLDER: Final = "golf-notebooks"
# Lists each notebook as it was handed out, which tells an old copy from an edited one.
RECEIPT: Final = ".golfwidget.json"

CopyOutcome = Literal["copied", "updated", "current", "kept"]


def main(arguments: Sequence[str] | None = None) -> None:
    """Carry out a command line."""
    words = list(sys.argv[1:] if arguments is None else arguments)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words.insert(0, "open")
    parser = _parser()
    options, others = parser.parse_known_args(words)
    if others and words[0] != "open":
        parser.error(f"{words[0]} does not take {' '.join(others)}")
    options.for_jupyter = others
    try:
        options.run(options)
    except GolfError as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"Could not finish: {error}.")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="golfwidget",
        description="Play the card game Golf in JupyterLab.",
        epilog="With no command it opens JupyterLab, and passes on options such as --port 8890.",
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(title="commands")

    def command(name: str, run: Callable[..., object], does: str) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=does, description=does, allow_abbrev=False)
        added.set_defaults(run=run)
        return added

    launch = command("open", _open, "copy the notebooks, and start JupyterLab on them")
    copy = command("copy", _copy, "only copy the notebooks; an edited one is never replaced")
    command("compile", _compile, "compile the Oracle ahead of time")
    homework = command("homework", _homework, "write a notebook for each student, and a key")
    mark = command("mark", _mark, "mark homework without running it, and write up the scores")

    homework.add_argument("roster", type=_path, help="a CSV file of students, or a list of names")
    homework.add_argument("--lessons", nargs="+", help="such as 1-3,7 (default: all)")
    homework.add_argument(
        "--folder", type=_path, default="golf-homework", help="its place and title (%(default)s)"
    )
    mark.add_argument("hand_ins", type=_path, help="the folder or zip file of notebooks")
    mark.add_argument("--key", type=_path, help="the homework's folder (default: look nearby)")
    mark.add_argument("--roster", type=_path, help="a fresh export to make upload.csv from")
    mark.add_argument("--column", help="the heading of the scores in upload.csv, new or existing")
    for each in (homework, mark):
        each.add_argument(
            "--name-columns", nargs="+", default=[], metavar="HEADING", help="where the names are"
        )
    for each in (launch, copy):
        each.add_argument("--folder", type=_path, help=f"where they go ({DEFAULT_FOLDER})")
    for each in (launch, copy, homework):
        each.add_argument("--source", type=_source, help="a git URL or a wheel, for Colab")
    return parser


def _path(text: str) -> Path:
    return Path(text).expanduser()


def _source(text: str) -> str:
    """Refuse a bare name: the project is not on PyPI, so that would install a stranger's code."""
    if not re.fullmatch(r"[a-z+]+://[\w./:@%+~=?&#-]+|\w[\w./ +-]*\.whl|/[\w./ +-]+\.whl", text):
        raise argparse.ArgumentTypeError("give a git URL such as git+https://…, or a .whl file")
    is_repository = text.startswith("http") and not re.search(r"\.(whl|zip|tar\.gz)\b", text)
    return f"git+{text}" if is_repository else text


def _say(*lines: str) -> None:
    """Print on any console or pipe. What a student typed must not act on the terminal."""
    encoding = sys.stdout.encoding or "utf-8"
    for line in lines:
        plain = "".join(c if c.isprintable() else " " for c in line)
        print(plain.encode(encoding, "backslashreplace").decode(encoding), flush=True)


def _homework(options: argparse.Namespace) -> None:
    from golfwidget.homework.key import FOR_STUDENTS, FOR_TEACHER, KEY_FILE, open_homework
    from golfwidget.homework.notebooks import write_notebooks
    from golfwidget.homework.reports import key_page
    from golfwidget.homework.roster import read_roster

    notes: list[str] = []
    roster, students = read_roster(options.roster, notes, options.name_columns)
    key = open_homework(options.folder, options.lessons and " ".join(options.lessons))
    key.source = options.source or key.source
    key.add(roster, students, notes)
    # The key comes first, so that no notebook ever exists without its answers.
    (options.folder / FOR_TEACHER).mkdir(parents=True, exist_ok=True)
    key.write(options.folder / FOR_TEACHER / KEY_FILE)
    write_file(options.folder / FOR_TEACHER / "key.html", key_page(key).encode())
    written = write_notebooks(key, options.folder / FOR_STUDENTS)
    if len(written) < len(key.sheets):
        notes += [f"Wrote {sheet.file}" for sheet in written]
    if not key.source:
        notes.append("With no --source, the notebooks run only where golfwidget is installed.")
    _say(
        *notes,
        f"Students: {len(key.sheets)}. Questions each: {key.total}.",
        f"Give each their own notebook from {options.folder / FOR_STUDENTS}",
        f"Keep {options.folder / FOR_TEACHER} to yourself. Read key.html; marking needs key.json.",
    )


def _mark(options: argparse.Namespace) -> None:
    from golfwidget.homework.key import progress
    from golfwidget.homework.marking import Marking, find_key
    from golfwidget.homework.notebooks import collect
    from golfwidget.homework.reports import write_reports
    from golfwidget.homework.roster import read_roster

    hand_ins = list(progress(collect(options.hand_ins), "Reading"))
    path, key = find_key(options.key, options.hand_ins, hand_ins)
    if options.roster:
        notes: list[str] = []
        roster, students = read_roster(options.roster, notes, options.name_columns)
        newcomers = key.link(students, notes)
        key.use_roster(roster)
        _say(*notes, *(f"{student.name} was not set this homework." for student in newcomers))
    marking = Marking(key, hand_ins)
    for kind, sheet, text in marking.notes:
        _say(f"{kind:<10} {f'{key.name_of(sheet)}: ' if sheet else ''}{text}")
    scores = [copy.score for copy in marking.counted.values()]
    average = f" The mean score is {mean(scores):.1f} of {key.total}." if scores else ""
    _say(f"Marked {len(scores)} of {len(key.sheets)}.{average}")
    _say(*write_reports(marking, path.parent, options.column))


def _compile(_: argparse.Namespace) -> None:
    from golfwidget.kernel.playouts import compile_everything

    _say("Compiling the Oracle for every set of rules.")
    began = time.monotonic()
    compile_everything()
    _say(f"Ready after {time.monotonic() - began:.0f} s.")


def _open(options: argparse.Namespace) -> None:
    from golfwidget.kernel.playouts import start_compiling

    folder = _copy(options)
    start_compiling()  # It runs in another process while JupyterLab loads.
    # A "python3" kernel that was registered from another environment would not have golfwidget.
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")
    settings = [
        f"--ServerApp.root_dir={folder}",
        "--LabApp.default_url=/lab/tree/play.ipynb",
        "--ServerApp.allow_root=True",  # In a container there is often no other user.
    ]
    with TemporaryDirectory(prefix="golfwidget-") as temporary:
        _keep_clear_of_table(Path(temporary))
        from jupyterlab.labapp import LabApp  # It reads the environment as it is imported.

        LabApp.launch_instance([*settings, *options.for_jupyter])  # type: ignore[no-untyped-call]


def _keep_clear_of_table(folder: Path) -> None:
    """Have this one JupyterLab start with no question about news, and its file browser shut.

    The first is only a default, which a user's own choice overrides. None of their files changes.
    """
    from jupyterlab_server.workspaces_handler import WorkspacesManager

    defaults = {"@jupyterlab/apputils-extension:notification": {"fetchNews": "false"}}
    (folder / "labconfig").mkdir()
    write_file(folder / "labconfig" / "default_setting_overrides.json", to_json(defaults))
    layout = {"layout-restorer:data": {"left": {"collapsed": True}}}
    workspace = json.dumps({"data": layout, "metadata": {"id": "default"}})
    WorkspacesManager(str(folder)).save("default", workspace)
    searched = [*filter(None, [os.environ.get("JUPYTER_CONFIG_PATH")]), str(folder)]
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(searched)
    os.environ["JUPYTERLAB_WORKSPACES_DIR"] = str(folder)


def _copy(options: argparse.Namespace) -> Path:
    # Someone who is inside their notebook folder does not want a second one in it.
    folder = Path(options.folder or ("." if Path(RECEIPT).exists() else DEFAULT_FOLDER)).resolve()
    if folder == originals():
        return folder
    try:
        outcomes = copy_notebooks(originals(), folder, options.source)
    except (OSError, GolfError) as error:
        sys.exit(f"Could not copy the notebooks ({error}). Choose another place with --folder.")
    for name, outcome in outcomes.items():
        if outcome != "current":
            _say(f"{'kept your' if outcome == 'kept' else outcome} {name}")
    _say(f"The notebooks are in {folder}")
    return folder


def originals() -> Path:
    """Find the notebooks: inside an installed package, or beside it in a checkout."""
    package = Path(__file__).resolve().parent
    installed = package / "notebooks"
    return installed if installed.is_dir() else package.parent / "notebooks"


def copy_notebooks(notebooks: Path, folder: Path, source: str = "") -> dict[str, CopyOutcome]:
    """Copy every notebook that is missing or out of date, and say what became of each."""
    receipt: dict[str, str] = {}  # Without a readable one, whatever differs counts as edited.
    with suppress(GolfError):
        receipt = from_json(read_file(folder / RECEIPT), dict[str, str])
    handed_out = receipt | ({"source": source} if source else {})  # It outlasts an upgrade.
    outcomes: dict[str, CopyOutcome] = {}
    for original in sorted(notebooks.rglob("*.ipynb")):
        name = original.relative_to(notebooks).as_posix()
        if "/." in f"/{name}":
            continue
        copy, content = folder / name, _to_hand_out(original, handed_out.get("source", ""))
        present = sha256(copy.read_bytes()).hexdigest() if copy.exists() else None
        if present == (fresh := sha256(content).hexdigest()):
            outcomes[name], handed_out[name] = "current", fresh
        elif present in (None, receipt.get(name)):
            copy.parent.mkdir(parents=True, exist_ok=True)
            write_file(copy, content)
            outcomes[name], handed_out[name] = "updated" if present else "copied", fresh
        else:
            outcomes[name] = "kept"
    if handed_out != receipt:
        write_file(folder / RECEIPT, to_json(handed_out))
    return outcomes


def _to_hand_out(original: Path, source: str) -> bytes:
    """Leave out the outputs, which would give a lesson away, and fill in the cell that installs."""
    notebook = json.loads(original.read_bytes())
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            code = "".join(cell["source"]).replace('SOURCE = ""', f'SOURCE = "{source}"')
            cell.update(source=code.splitlines(keepends=True), outputs=[], execution_count=None)
    return (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode()
