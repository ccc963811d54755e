"""Django's settings. docs/hosting.md lists the environment variables that change them."""

import os
import sys
from pathlib import Path
from typing import Any

import dj_database_url
from django.core.exceptions import ImproperlyConfigured

from scorekeeper import environment

environment.reject_unknown()

PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
ASSETS_DIR = PACKAGE_DIR / "bundled" if (PACKAGE_DIR / "bundled").is_dir() else PACKAGE_DIR.parent
DATA_DIR = environment.data_folder()

SECRET_KEY = environment.secret_key(DATA_DIR)
DEBUG = environment.boolean("DEBUG")
ALLOWED_HOSTS = environment.string_list("ALLOWED_HOSTS")
PUBLIC_URL = environment.origin("PUBLIC_URL")
TRUSTED_PROXIES = environment.string_list("TRUSTED_PROXIES")
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
CSRF_FAILURE_VIEW = "scorekeeper.web.errors.expired_form"

HTTPS = environment.boolean("HTTPS")
SECURE_SSL_REDIRECT = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = SESSION_COOKIE_SECURE = HTTPS
SECURE_REDIRECT_EXEMPT = ["^healthz$"]
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if HTTPS else 0
# HSTS for subdomains and for preloading binds a whole domain, which is its owner's decision.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
# Browsers complain about this header over plain HTTP.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if HTTPS else None
# No referrer may show a path, since that holds a game's secret.
# "no-referrer" would also blank the Origin that CSRF checks.
SECURE_REFERRER_POLICY = "strict-origin"

MAX_REQUEST_BYTES = DATA_UPLOAD_MAX_MEMORY_SIZE = environment.positive_int("MAX_REQUEST_KB") * 1024
# An upload never goes to a temporary file: it is in memory already, and the disk may be full.
FILE_UPLOAD_MAX_MEMORY_SIZE = MAX_REQUEST_BYTES
MAX_STREAMS = environment.positive_int("MAX_STREAMS")
if sys.platform == "win32":
    MAX_STREAMS = min(MAX_STREAMS, 250)  # see ON_WINDOWS in server/start.py
GAMES_PER_MINUTE = environment.positive_int("GAMES_PER_MINUTE")
PDFS_PER_MINUTE = environment.positive_int("PDFS_PER_MINUTE")
PICTURES_PER_MINUTE = environment.positive_int("PICTURES_PER_MINUTE")
STORED_BYTES_PER_DAY = environment.positive_int("STORED_MB_PER_DAY") * 1_000_000
WORKERS_BYTES = environment.positive_int("WORKERS_MB") * 1_000_000

INSTALLED_APPS = [
    "scorekeeper.web",
    "scorekeeper.households",
    "scorekeeper.people",
    "scorekeeper.games",
    "scorekeeper.clubs",
    "scorekeeper.camera",
    "scorekeeper.imports",
    "scorekeeper.server",
    "django.contrib.staticfiles",
    "django_htmx",
]
MIDDLEWARE = [
    "scorekeeper.web.middleware.scorekeeper_header",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "scorekeeper.web.middleware.GZipLargeResponses",
    "scorekeeper.web.middleware.privacy_headers",
    "scorekeeper.web.middleware.NorwegianAwareLocale",
    "scorekeeper.web.middleware.region",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "scorekeeper.web.errors.ProblemPages",
]
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"
ROOT_URLCONF = "scorekeeper.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "OPTIONS": {
            "context_processors": ["django.template.context_processors.request"],
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "scorekeeper.web.template_tags",
                "scorekeeper.web.components",
                "scorekeeper.people.template_tags",
                "scorekeeper.games.template_tags",
            ],
        },
    }
]


def sqlite_database(path: Path) -> dict[str, Any]:
    return {
        "ENGINE": "scorekeeper.web.sqlite",
        "NAME": path,
        "CONN_MAX_AGE": None,
        # With the defaults, concurrent writes fail as locked.
        "OPTIONS": {"transaction_mode": "IMMEDIATE", "timeout": 20},
    }


DATABASES: dict[str, Any] = {"default": sqlite_database(DATA_DIR / "scorekeeper.sqlite3")}
if _url := os.environ.get("DATABASE_URL"):
    if not _url.startswith(("postgres://", "postgresql://")):
        raise ImproperlyConfigured("DATABASE_URL must begin with postgresql://.")
    try:
        DATABASES["default"] = dj_database_url.parse(
            _url,
            "scorekeeper.web.postgres",
            conn_max_age=None,
            conn_health_checks=True,
            disable_server_side_cursors=True,  # they do not work behind a pooler such as PgBouncer
        )
    except ValueError:
        raise ImproperlyConfigured("DATABASE_URL is not a valid URL.") from None
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 5000},
    }
}

LANGUAGE_CODE = "en"
LANGUAGES = [
    ("en", "English"),
    ("sv", "Svenska"),
    ("nb", "Norsk"),
    ("de", "Deutsch"),
    ("fr", "Français"),
    ("es", "Español"),
    ("pl", "Polski"),
]
LANGUAGE_COOKIE_AGE = 400 * 24 * 3600
LANGUAGE_COOKIE_SAMESITE = "Lax"
LOCALE_PATHS = [PACKAGE_DIR / "locale"]
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
STATIC_ROOT = DATA_DIR / "static"
STATIC_ROOT.mkdir(exist_ok=True)
# manage.py serves static files straight from static/. server/settings.py changes that for `serve`.
WHITENOISE_USE_FINDERS = WHITENOISE_AUTOREFRESH = True
WHITENOISE_ALLOW_ALL_ORIGINS = False

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "private": {
            "class": "scorekeeper.web.logs.WithoutSecrets",
            "format": "%(asctime)s %(levelname)s %(message)s",
        }
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "private"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "django.server": {"handlers": ["console"], "level": "INFO", "propagate": False},
    },
}
