"""Compiles the translations while the package is built, so that installing needs no gettext.

Each language's .po file gives a .mo file for the server, and a script in static/catalogs/ with
the messages that the phone's scripts use. Neither is committed.
"""

import json
from pathlib import Path
from typing import Any

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


def catalog_script(catalog: Catalog) -> str:
    """Write the script that gives a phone the `Catalog` of static/js/engine/wording.js.

    A message belongs to the scripts if the .po file lists a script among its locations.
    """
    messages = []
    for message in catalog:
        english, forms = _forms(message.id), _forms(message.string)
        in_scripts = any(path.endswith(".js") for path, _ in message.locations)
        if in_scripts and all(forms) and not message.fuzzy:
            messages.append([english[0], forms])
    entries = json.dumps(messages, ensure_ascii=False, separators=(",", ":"))
    # The Plural-Forms header holds an expression in C, which means the same in JavaScript.
    return (
        "globalThis.scorekeeperCatalog = {\n"
        f"  pluralForm: (n) => Number({catalog.plural_expr}),\n"
        f"  messages: new Map({entries}),\n"
        "};\n"
    )


def _forms(words: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return list(words) if isinstance(words, tuple | list) else [words or ""]


class CompileTranslations(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        scripts = Path(self.root, "static/catalogs")
        scripts.mkdir(exist_ok=True)
        for source in Path(self.root).glob("scorekeeper/locale/*/LC_MESSAGES/*.po"):
            with source.open("rb") as po, source.with_suffix(".mo").open("wb") as mo:
                catalog = read_po(po)
                write_mo(mo, catalog)
            language = source.parents[1].name
            (scripts / f"{language}.js").write_text(catalog_script(catalog), "utf-8")
