"""The settings for `scorekeeper serve`, which serves the static files that assets.py collects."""

from scorekeeper.settings import *  # noqa: F403

STORAGES = {"staticfiles": {"BACKEND": "scorekeeper.server.assets.GzippedStaticFiles"}}
WHITENOISE_USE_FINDERS = WHITENOISE_AUTOREFRESH = False
