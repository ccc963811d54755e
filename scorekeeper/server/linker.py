"""Joins the scripts' modules into one file, so that the app reaches a phone whole or not at all.

The usual bundlers need Node, which running Scorekeeper does not. This one knows the two forms
that the scripts use, `import { a, b as c } from "./x.js"` and `export` before a declaration, and
refuses any other.
"""

import re
from pathlib import Path

_IMPORT = re.compile(r'^import (\{[^}]*\}) from "(\.[^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:async function|function|class|const) ([\w$]+))", re.MULTILINE)
_OTHER_FORM = re.compile(r"^(?:import|export)\b.*", re.MULTILINE)


def link(first: Path, second: Path) -> tuple[str, str]:
    """A script for each entry. The second runs after the first, and shares its modules.

    Each module becomes a function's scope, after the modules that it imports.
    """
    linked: dict[Path, str] = {}
    return (
        "globalThis.linked = [];\n" + _scopes(first.resolve(), linked, ()),
        _scopes(second.resolve(), linked, ()),
    )


def _scopes(module: Path, linked: dict[Path, str], importers: tuple[Path, ...]) -> str:
    if module in importers:
        raise ValueError(f"{module.name} imports itself, by way of {importers[-1].name}.")
    if module in linked:
        return ""
    before: list[str] = []

    def binding(found: re.Match[str]) -> str:
        imported = (module.parent / found[2]).resolve()
        before.append(_scopes(imported, linked, (*importers, module)))
        return f"const {found[1].replace(' as ', ': ')} = {linked[imported]};"

    source = module.read_text("utf-8")
    body = _EXPORT.sub("", _IMPORT.sub(binding, source))
    if other := _OTHER_FORM.search(body):
        raise ValueError(f"{module.name} cannot be linked: {other[0]}")
    linked[module] = f"linked[{len(linked)}]"
    exported = ", ".join(_EXPORT.findall(source))
    return f"{''.join(before)}{linked[module]} = (() => {{\n{body}return {{{exported}}};\n}})();\n"
