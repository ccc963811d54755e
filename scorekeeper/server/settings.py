"""The settings for `scorekeeper serve`, which collects static files as it starts."""

from scorekeeper.settings import *  # noqa: F403

STORAGES = {"staticfiles": {"BACKEND": "scorekeeper.server.assets.GzippedStaticFiles"}}
WHITENOISE_USE_FINDERS = WHITENOISE_AUTOREFRESH = False
