"""`make messages`: updates each language's .po file with the sentences in the source."""

import io
from functools import cache

from babel.messages.catalog import Catalog
from babel.messages.extract import extract
from babel.messages.pofile import read_po, write_po
from django.utils.translation.template import templatize

from tests.support.running import ROOT

KEYWORDS = {"text": None, "plural": (1, 2), "_": None, "gettext": None, "ngettext": (1, 2)}


@cache
def messages_in(path):
    """List the messages in a Python file, a template or a script, once for each call."""
    source = path.read_text("utf-8")
    if path.suffix == ".html":
        # templatize leaves calls amid filler, whose indentation is not valid Python.
        source = "\n".join(line.lstrip() for line in templatize(source).splitlines())
    method = "javascript" if path.suffix == ".js" else "python"
    options = {"parse_template_string": True, "jsx": False}
    found = extract(method, io.BytesIO(source.encode()), KEYWORDS, options=options)
    return [message for _, message, _, _ in found]


def source_messages():
    found = Catalog()
    for pattern in ("scorekeeper/**/*.py", "templates/**/*.html", "static/js/**/*.js"):
        for path in sorted(ROOT.glob(pattern)):
            for message in messages_in(path):
                found.add(message, locations=[(path.relative_to(ROOT).as_posix(), None)])
    return found


def catalog_path(language):
    return ROOT / f"scorekeeper/locale/{language}/LC_MESSAGES/django.po"


def catalog(language):
    if not catalog_path(language).exists():
        return Catalog(locale=language)
    with catalog_path(language).open("rb") as file:
        return read_po(file)


def update(language):
    """Rewrite a .po file. Its dates stay, so that a run that finds nothing new changes nothing."""
    old = catalog(language)
    translations = {message.id: message.string for message in old}
    new = Catalog(locale=language, project="Scorekeeper", version="", fuzzy=False)
    new.header_comment = "# Scorekeeper. The translations are model-written."
    new.creation_date = new.revision_date = old.creation_date
    new.last_translator = new.language_team = new.msgid_bugs_address = ""
    for message in source_messages():
        if message.id:
            new.add(message.id, translations.get(message.id), locations=message.locations)
    catalog_path(language).parent.mkdir(parents=True, exist_ok=True)
    with catalog_path(language).open("wb") as file:
        write_po(file, new, width=100)


if __name__ == "__main__":
    from tests.settings import LANGUAGES

    for code, _ in LANGUAGES[1:]:
        update(code)
