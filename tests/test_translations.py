import re

import pytest
from django.conf import settings
from django.utils import translation

from tests.messages import catalog, source_messages

LANGUAGES = [code for code, _ in settings.LANGUAGES[1:]]


def forms(words):
    return [words] if isinstance(words, str) else list(words)


def placeholders(words):
    return sorted(re.findall(r"\{\w*\}|%\(\w+\)s", words))


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_string_is_translated_with_its_placeholders(language):
    translated = {message.id: message for message in catalog(language) if message.id}
    wanted = {message.id for message in source_messages() if message.id}
    assert len(wanted) > 500
    assert wanted == set(translated), "run `make messages`"
    for source, message in translated.items():
        assert not message.fuzzy, source
        for english, own in zip(forms(source), forms(message.string), strict=True):
            assert own, source
            assert placeholders(own) == placeholders(english), source
        if isinstance(source, str):
            with translation.override(language):
                assert translation.gettext(source) == message.string, "compiled by `make test`"


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("asked", "says"),
    [
        ("sv-SE,en;q=0.5", "Stege: 1\u00a0500 i det här partiet"),
        ("nb-NO", "3\u00a0000 er feil"),
        ("no", "3\u00a0000 er feil"),
        ("nn-NO,en;q=0.5", "2,3\u00a0%"),
        ("en-NO", "3\u00a0000 is wrong"),
        ("de", "2.3%"),
    ],
)
def test_the_language_comes_from_the_phone(client, asked, says):
    page = client.get("/check/?dice=123456&claim=3000", headers={"Accept-Language": asked})
    assert says in page.text
