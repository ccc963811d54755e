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


def link(entry: Path) -> str:
    """Each module becomes a function's scope, after the modules that it imports."""
    names: dict[Path, str] = {}
    scopes: list[str] = []

    def name_of(module: Path, importers: tuple[Path, ...]) -> str:
        if module in importers:
            raise ValueError(f"{module.name} imports itself, by way of {importers[-1].name}.")
        if module not in names:

            def binding(found: re.Match[str]) -> str:
                imported = name_of((module.parent / found[2]).resolve(), (*importers, module))
                return f"const {found[1].replace(' as ', ': ')} = {imported};"

            source = module.read_text("utf-8")
            body = _EXPORT.sub("", _IMPORT.sub(binding, source))
            if other := _OTHER_FORM.search(body):
                raise ValueError(f"{module.name} cannot be linked: {other[0]}")
            names[module] = f"module{len(names)}"
            exported = ", ".join(_EXPORT.findall(source))
            scopes.append(
                f"const {names[module]} = (() => {{\n{body}return {{{exported}}};\n}})();"
            )
        return names[module]

    name_of(entry.resolve(), ())
    return "\n".join(scopes)
