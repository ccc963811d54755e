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

KEYS = 9_999_991  # a prime; each digit costs a phone a quarter of a kB


def catalog_script(catalog: Catalog) -> str:
    """Write the script that gives a phone the `Catalog` of static/js/engine/wording.js.

    A message belongs to the scripts if the .po file lists a script among its locations.
    """
    messages: dict[int, list[str]] = {}
    for message in catalog:
        english, forms = _forms(message.id), _forms(message.string)
        in_scripts = any(path.endswith(".js") for path, _ in message.locations)
        if not in_scripts or not all(forms) or message.fuzzy:
            continue
        if messages.setdefault(_key(english[0]), forms) != forms:
            raise ValueError(f"Reword {english[0]!r}: another message has the same key.")
    # The sentences compress better in order, and apart from their keys.
    messages = dict(sorted(messages.items(), key=lambda item: item[1]))
    keys, translations = (
        json.dumps(list(part), ensure_ascii=False, separators=(",", ":"))
        for part in (messages.keys(), messages.values())
    )
    # The Plural-Forms header holds an expression in C, which means the same in JavaScript.
    return (
        "globalThis.scorekeeperCatalog = {\n"
        f"  pluralForm: (n) => Number({catalog.plural_expr}),\n"
        f"  keys: {keys},\n"
        f"  translations: {translations},\n"
        "};\n"
    )


def _key(english: str) -> int:
    """Hash a sentence, as wording.js does, so that a phone need not load the English twice."""
    key = 0
    for letter in english:
        key = (key * 131 + ord(letter)) % KEYS
    return key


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
