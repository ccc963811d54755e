import ast
import json
import re
import subprocess

import pytest
from babel.messages.catalog import Catalog
from django.conf import settings
from django.utils import translation

from scorekeeper.engine.settings import SETTINGS
from scorekeeper.locale.build_hook import catalog_script
from tests.messages import catalog, messages_in, source_messages
from tests.support.node import NODE
from tests.support.running import ROOT

LANGUAGES = [code for code, _ in settings.LANGUAGES[1:]]


def forms(words):
    return [words] if isinstance(words, str) else list(words)


def placeholders(words):
    return sorted(re.findall(r"\{\w*\}|%\(\w+\)s", words))


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_string_is_translated_with_its_placeholders(language):
    messages = catalog(language)
    translated = {message.id: message for message in messages if message.id}
    wanted = {message.id for message in source_messages() if message.id}
    assert len(wanted) > 500
    assert wanted == set(translated), "run `make messages`"
    for source, message in translated.items():
        assert not message.fuzzy, source
        one, *many = forms(source)
        originals = [one, *many * (messages.num_plurals - 1)]
        for english, own in zip(originals, forms(message.string), strict=True):
            assert own, source
            assert placeholders(own) == placeholders(english), source
        if isinstance(source, str):
            with translation.override(language):
                assert translation.gettext(source) == message.string, "compiled by `make test`"


def used_in_scripts(messages):
    return {m.id for m in messages if any(path.endswith(".js") for path, _ in m.locations)}


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_scripts_catalogue_is_up_to_date(language):
    messages = catalog(language)
    assert used_in_scripts(messages) == used_in_scripts(source_messages()), "run `make messages`"
    compiled = (ROOT / f"static/catalogs/{language}.js").read_text("utf-8")
    assert compiled == catalog_script(messages), "compiled by `make test`"


def test_every_sentence_in_the_scripts_is_extracted():
    """Babel silently skips a call in another's arguments, and one without a string literal."""
    for path in ROOT.glob("static/js/**/*.js"):
        code = re.sub(r"(?m)^\s*(//|/?\*).*", "", path.read_text("utf-8"))
        calls = re.findall(r"(?<!function )(?<![\w#])(?<![^.]\.)(?:text|plural)\(", code)
        assert len(messages_in(path)) == len(calls), (
            f"{path}: give each call a statement of its own"
        )


def test_every_sentence_in_the_python_source_is_extracted():
    """Babel silently skips a call inside an f-string."""
    extracted = {forms(message.id)[0] for message in catalog(LANGUAGES[0])}
    for path in ROOT.glob("scorekeeper/**/*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            match node:
                case ast.Call(ast.Name("text" | "plural" | "_"), [ast.Constant(sentence), *_]):
                    assert sentence in extracted, path


def evaluate(messages, expression):
    """Evaluate JavaScript that calls `text` and `plural`, in the language of a catalogue."""
    wording = (ROOT / "static/js/engine/wording.js").as_uri()
    script = f"""
        import {{ plural, text, translateWith }} from "{wording}";
        {catalog_script(messages)}
        translateWith(scorekeeperCatalog);
        console.log(JSON.stringify({expression}));
    """
    command = [NODE, "--no-warnings", "--input-type=module"]
    return json.loads(subprocess.check_output(command, input=script, encoding="utf-8"))


IN_A_SCRIPT = [("static/js/any.js", None)]


def test_scripts_follow_a_language_s_plural_rules():
    polish = Catalog(locale="pl")
    points = ["{n} punkt", "{n} punkty", "{n} punktów"]
    polish.add(("{n} point", "{n} points"), points, IN_A_SCRIPT)
    said = evaluate(polish, '[1, 2, 5, 12, 22, 0].map((n) => plural("{n} point", "{n} points", n))')
    assert said == ["1 punkt", "2 punkty", "5 punktów", "12 punktów", "22 punkty", "0 punktów"]


def test_scripts_get_only_their_own_finished_translations():
    polish = Catalog(locale="pl")
    polish.add("Done", "Gotowe", IN_A_SCRIPT)
    polish.add("Server", "Serwer", [("templates/any.html", None)])
    polish.add("Unsure", "Niepewne", IN_A_SCRIPT, flags=["fuzzy"])
    polish.add("Missing", "", IN_A_SCRIPT)
    polish.add(("{n} die", "{n} dice"), ["{n} kość", "{n} kości", ""], IN_A_SCRIPT)
    words = '["Done", "Server", "Unsure", "Missing"].map((word) => text(word))'
    said = evaluate(polish, f'[...{words}, plural("{{n}} die", "{{n}} dice", 5)]')
    assert said == ["Gotowe", "Server", "Unsure", "Missing", "5 dice"]


@pytest.mark.django_db
@pytest.mark.parametrize("path", ["/", "/shell/"])
@pytest.mark.parametrize(
    ("asked", "loaded"),
    [
        ("en", []),
        ("sv-SE", ["sv"]),
        ("nn", ["nb"]),
        ("de-AT", ["de"]),
        ("es-419", ["es"]),
        ("cs", []),
    ],
)
def test_a_page_loads_only_its_own_language(client, path, asked, loaded):
    page = client.get(path, headers={"Accept-Language": asked}).text
    assert re.findall(r"/static/catalogs/(\w+)", page) == loaded
    for address in re.findall(r'(?:src|href)="(/static/[^"]+)"', page):
        response = client.get(address)  # served as under `manage.py runserver`
        assert response.status_code == 200
        response.close()


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("asked", "says"),
    [
        ("sv-SE,en;q=0.5", "Stege: 1\u00a0500 i det här partiet"),
        ("nb-NO", "3\u00a0000 er feil"),
        ("no", "3\u00a0000 er feil"),
        ("nn-NO,en;q=0.5", "2,3\u00a0%"),
        ("en-NO", "3\u00a0000 is wrong"),
        ("en-DE", "3.000 is wrong"),
        ("it-IT", "2,3%"),
        ("de-DE", "3.000 stimmt nicht"),
    ],
)
def test_the_language_comes_from_the_phone(client, asked, says):
    page = client.get("/check/?dice=123456&claim=3000", headers={"Accept-Language": asked})
    assert says in page.text


@pytest.mark.parametrize(
    ("language", "word", "setting"),
    [
        ("en", "cancel", "zilch_penalty"),
        ("en", "French", "bump"),
        ("en", "head start", "opening"),
        ("sv", "stryka", "zilch_penalty"),
        ("sv", "franska", "bump"),
        ("sv", "försprång", "opening"),
        ("nb", "stryke", "zilch_penalty"),
        ("nb", "franske", "bump"),
        ("nb", "forsprang", "opening"),
    ],
)
def test_a_setting_is_known_by_plain_words(language, word, setting):
    with translation.override(language):
        assert word in str(SETTINGS[setting].known_as)
