"""`make messages`: brings each language's .po file in line with the strings in the source."""

import io

from babel.messages.catalog import Catalog
from babel.messages.extract import extract
from babel.messages.pofile import read_po, write_po

from tests.support.running import ROOT

KEYWORDS = {"text": None, "plural": (1, 2), "_": None, "gettext": None, "ngettext": (1, 2)}


def source_messages():
    from django.utils.translation.template import templatize

    found = Catalog()
    for path in sorted([*ROOT.glob("scorekeeper/**/*.py"), *ROOT.glob("templates/**/*.html")]):
        source = path.read_text("utf-8")
        if path.suffix == ".html":
            # templatize leaves calls amid filler, whose indentation is not valid Python.
            source = "\n".join(line.lstrip() for line in templatize(source).splitlines())
        for _, message, _, _ in extract("python", io.BytesIO(source.encode()), KEYWORDS):
            found.add(message, locations=[(path.relative_to(ROOT).as_posix(), None)])
    for path in sorted(ROOT.glob("static/js/**/*.js")):
        script = io.BytesIO(path.read_bytes())
        options = {"parse_template_string": True}
        for _, message, _, _ in extract("javascript", script, KEYWORDS, options=options):
            found.add(message, locations=[(path.relative_to(ROOT).as_posix(), None)])
    return found


def catalog_path(language):
    return ROOT / f"scorekeeper/locale/{language}/LC_MESSAGES/django.po"


def catalog(language):
    if not catalog_path(language).exists():
        return Catalog(locale=language)
    with catalog_path(language).open("rb") as file:
        return read_po(file)


def save(language, translations):
    """`translations` maps a message's id to its translation."""
    messages = Catalog(locale=language, project="Scorekeeper", version="", fuzzy=False)
    messages.header_comment = "# Scorekeeper. The translations are model-written."
    messages.creation_date = messages.revision_date = catalog(language).creation_date
    messages.last_translator = messages.language_team = messages.msgid_bugs_address = ""
    for message in filter(lambda message: message.id, source_messages()):
        messages.add(message.id, translations.get(message.id), locations=message.locations)
    catalog_path(language).parent.mkdir(parents=True, exist_ok=True)
    with catalog_path(language).open("wb") as file:
        write_po(file, messages, width=100)


if __name__ == "__main__":
    from tests.settings import LANGUAGES

    for code, _ in LANGUAGES[1:]:
        save(code, {message.id: message.string for message in catalog(code)})
