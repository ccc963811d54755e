"""Joins the scripts' modules into one file, so that the app reaches a phone whole or not at all.

The usual bundlers need Node, which running Scorekeeper does not. This one knows the two forms
that the scripts use, `import { a, b } from "./x.js"` and `export` before a declaration, and
refuses any other. Exported names share one scope, so no two modules may export the same.
"""

import re
from collections import Counter
from pathlib import Path

_IMPORT = re.compile(r'^import \{((?:\s*\w+\s*,)*\s*\w*\s*)\} from "(\.[^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:async function|function|class|const) (\w+))", re.MULTILINE)
# A pattern in place of a name gives "".
_PRIVATE = re.compile(r"^(?:async function|function|class|const|let)\b\*? ?(\w*)", re.MULTILINE)
_OTHER_FORM = re.compile(r"^(?:import|export)\b.*", re.MULTILINE)


def link(first: Path, *others: Path) -> list[str]:
    """A script for each entry. The others run after the first, and share its modules."""
    early = _in_order(first.resolve(), {})
    offered = {name for source in early.values() for name in _EXPORT.findall(source)}
    scripts, shared = [], set[str]()
    for entry in others:
        every = _in_order(entry.resolve(), dict(early))
        late = {module: source for module, source in every.items() if module not in early}
        names = [name for source in every.values() for name in _EXPORT.findall(source)]
        if twice := {name for name in names if names.count(name) > 1}:
            raise ValueError(f"Two modules export {twice.pop()}.")
        wanted = offered & {name for source in late.values() for name in _imported_names(source)}
        shared |= wanted
        scripts.append(f"const {_braced(wanted)} = globalThis.linked;\n{_joined(late, every)}")
    return [f"{_joined(early, early)}globalThis.linked = {_braced(shared)};\n", *scripts]


def _braced(names: set[str]) -> str:
    return "{" + ", ".join(sorted(names)) + "}"


def _joined(modules: dict[Path, str], beside: dict[Path, str]) -> str:
    sources = beside.values()
    declared = Counter(n for s in sources for n in _EXPORT.findall(s) + _PRIVATE.findall(s))
    return "".join(_scope(module, source, declared) for module, source in modules.items())


def _in_order(
    module: Path, found: dict[Path, str], importers: tuple[Path, ...] = ()
) -> dict[Path, str]:
    """Adds the module's source to `found`, after those of the modules that it imports."""
    if module in importers:
        raise ValueError(f"{module.name} imports itself, by way of {importers[-1].name}.")
    if module not in found:
        source = module.read_text("utf-8")
        for _, address in _IMPORT.findall(source):
            _in_order((module.parent / address).resolve(), found, (*importers, module))
        found[module] = source
    return found


def _imported_names(source: str) -> list[str]:
    return [name for names, _ in _IMPORT.findall(source) for name in re.findall(r"\w+", names)]


def _scope(module: Path, source: str, declared: Counter[str]) -> str:
    """A module goes inside a function, which costs bytes, only if its own names could clash."""
    body = _EXPORT.sub("", _IMPORT.sub("", source))
    if other := _OTHER_FORM.search(body):
        raise ValueError(f"{module.name} cannot be linked: {other[0]}")
    # A plain word, such as `open` or `history`, may be one of the browser's.
    if all(declared[name] == 1 and name != name.lower() for name in _PRIVATE.findall(source)):
        return body
    exported = "{" + ", ".join(_EXPORT.findall(source)) + "}"
    return f"const {exported} = (() => {{\n{body}return {exported};\n}})();\n"
