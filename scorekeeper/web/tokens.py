"""The random secrets that stand in links and cookies, in place of accounts."""

import secrets

from django.urls import register_converter
from django.urls.converters import StringConverter

SECRET_PATTERN = "[A-Za-z0-9_-]{22}"


def new_secret() -> str:
    return secrets.token_urlsafe(16)


class SecretConverter(StringConverter):
    """Matches `<secret:name>` in a URL pattern."""

    regex = SECRET_PATTERN


register_converter(SecretConverter, "secret")
