"""Write the widgets' messages, which are declared in Python, as TypeScript types.

`TARGETS` names the file in js/ that each module becomes. A module's TypedDicts and msgspec Structs
are written, and the names that it annotates with `TypeAlias`.
"""

import inspect
import json
import os
from collections.abc import Mapping, Sequence
from importlib import import_module
from pathlib import Path
from types import ModuleType, NoneType, UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

from msgspec import Struct

ROOT = Path(__file__).resolve().parent.parent
TARGETS = {
    "golfwidget.advice.presenter": "oracle/view.ts",
    "golfwidget.widgets.base": "messages.ts",
    "golfwidget.widgets.board": "board/view.ts",
    "golfwidget.widgets.coach_panel": "coach/messages.ts",
    "golfwidget.widgets.editor": "editor/messages.ts",
    "golfwidget.widgets.oracle_panel": "oracle/messages.ts",
    "golfwidget.widgets.past_games": "past/messages.ts",
    "golfwidget.widgets.puzzle": "puzzle/messages.ts",
    "golfwidget.widgets.table.messages": "table/messages.ts",
    "golfwidget.lessons.boxes": "answer/messages.ts",
    "golfwidget.lessons.sampler": "sampler/messages.ts",
}
PLAIN = {
    str: "string",
    int: "number",
    float: "number",
    bool: "boolean",
    NoneType: "null",
    object: "unknown",
}


def is_message(shape: object) -> bool:
    """Whether a type is written as an interface. A Struct that others extend is only a base."""
    is_struct = isinstance(shape, type) and issubclass(shape, Struct)
    return is_typeddict(shape) or (is_struct and not shape.__subclasses__())


def fields_of(shape: type) -> dict[str, object]:
    """Return the type of each key, with "?" after a key that may be left out."""
    hints, marked = get_type_hints(shape), get_type_hints(shape, include_extras=True)
    fields = {
        (key if key.isidentifier() else json.dumps(key)) + "?" * (marked[key] != part): part
        for key, part in hints.items()
    }
    config = getattr(shape, "__struct_config__", None)
    return {config.tag_field: Literal[config.tag], **fields} if config and config.tag else fields


class Script:
    """The TypeScript for one module."""

    def __init__(self, module: ModuleType) -> None:
        self._module = module
        self._imports: dict[Path, set[str]] = {}
        self._aliases = {
            name: getattr(module, name)
            for name, annotation in inspect.get_annotations(module).items()
            if "TypeAlias" in str(annotation)
        }
        self._shapes = [
            shape
            for shape in vars(module).values()
            if is_message(shape)
            and shape.__module__ == module.__name__
            and not shape.__name__.startswith("_")
        ]

    def text(self) -> str:
        """Return the whole file."""
        blocks = [f"export type {n} = {self._spell(shape)};" for n, shape in self._aliases.items()]
        blocks += map(self._interface, self._shapes)  # The list grows with the types that it uses.
        here = Path(TARGETS[self._module.__name__]).parent
        source = self._module.__name__.replace(".", "/")
        head = [f"// Written by scripts/write_messages.py from {source}.py. Change it there."]
        for file, names in sorted(self._imports.items()):
            path = Path(os.path.relpath(file.with_suffix(""), here)).as_posix()
            path = path if path.startswith(".") else f"./{path}"
            head.append(f'import type {{ {", ".join(sorted(names))} }} from "{path}";')
        return "\n\n".join(["\n".join(head), *blocks]) + "\n"

    def _interface(self, shape: type) -> str:
        lines = [f"/** {shape.__doc__.splitlines()[0]} */"] if shape.__doc__ else []
        lines.append(f"export interface {shape.__name__} {{")
        lines += (f"  {key}: {self._name(part)};" for key, part in fields_of(shape).items())
        return "\n".join([*lines, "}"])

    def _name(self, shape: object) -> str:
        aliases = (name for name, aliased in self._aliases.items() if aliased == shape)
        return next(aliases, None) or self._spell(shape)

    def _spell(self, shape: object) -> str:
        origin, parts = get_origin(shape), get_args(shape)
        if is_message(shape):
            return self._refer_to(shape)
        if origin is Literal:
            return " | ".join(json.dumps(part, ensure_ascii=False) for part in parts)
        if origin in (Union, UnionType):
            return " | ".join(dict.fromkeys(map(self._name, parts)))
        if origin in (dict, Mapping):
            return f"Record<{self._name(parts[0])}, {self._name(parts[1])}>"
        if origin is tuple and ... not in parts:
            return f"[{', '.join(map(self._name, parts))}]"
        if origin in (list, Sequence, tuple):
            item = self._name(parts[0])
            return f"({item})[]" if " | " in item else f"{item}[]"
        if shape not in PLAIN:
            raise TypeError(f"{self._module.__name__} uses {shape}, which JSON cannot carry.")
        return PLAIN[shape]

    def _refer_to(self, shape: type) -> str:
        if shape.__module__ in TARGETS.keys() - {self._module.__name__}:
            self._imports.setdefault(Path(TARGETS[shape.__module__]), set()).add(shape.__name__)
        elif shape not in self._shapes:
            self._shapes.append(shape)
        return shape.__name__


def scripts() -> dict[Path, str]:
    """Return what each file should hold."""
    modules = {ROOT / "js" / file: import_module(name) for name, file in TARGETS.items()}
    return {file: Script(module).text() for file, module in modules.items()}


if __name__ == "__main__":
    for file, text in scripts().items():
        file.write_text(text, encoding="utf-8", newline="\n")
