"""Hand out the notebooks that ship with the package, without undoing anyone's work."""

import hashlib
import json
from pathlib import Path
from typing import Literal

# Lists each notebook as it was handed out, which tells an old copy from an edited one.
RECEIPT = ".golfwidget.json"

Outcome = Literal["copied", "updated", "current", "kept"]


def originals() -> Path:
    """Find the notebooks: inside an installed package, or beside it in a checkout."""
    package = Path(__file__).resolve().parent
    installed = package / "notebooks"
    return installed if installed.is_dir() else package.parent / "notebooks"


def copy_notebooks(source: Path, folder: Path) -> dict[str, Outcome]:
    """Copy every notebook that is missing or out of date, and say what became of each."""
    receipt = _read_receipt(folder)
    handed_out = dict(receipt)
    outcomes: dict[str, Outcome] = {}
    for original in sorted(source.rglob("*.ipynb")):
        relative = original.relative_to(source)
        if any(part.startswith(".") for part in relative.parts):
            continue
        name, copy, content = relative.as_posix(), folder / relative, _unrun(original)
        outcomes[name] = _outcome(copy, content, receipt.get(name))
        if outcomes[name] in {"copied", "updated"}:
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(content)
        if outcomes[name] != "kept":
            handed_out[name] = _digest(content)
    if handed_out != receipt:
        (folder / RECEIPT).write_text(json.dumps(handed_out, indent=2), encoding="utf-8")
    return outcomes


def _unrun(original: Path) -> bytes:
    """Leave out the saved outputs, which would give away a lesson's answers."""
    notebook = json.loads(original.read_bytes())
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
    return (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode()


def _outcome(copy: Path, content: bytes, digest_handed_out: object) -> Outcome:
    if not copy.exists():
        return "copied"
    present = copy.read_bytes()
    if present == content:
        return "current"
    return "updated" if _digest(present) == digest_handed_out else "kept"


def _read_receipt(folder: Path) -> dict[str, object]:
    """Without a readable receipt, every notebook that differs counts as edited."""
    try:
        receipt = json.loads((folder / RECEIPT).read_bytes())
    except (OSError, ValueError):
        return {}
    return receipt if isinstance(receipt, dict) else {}


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
