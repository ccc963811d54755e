"""Static files as phones get them: hashed and compressed."""

from whitenoise.storage import CompressedManifestStaticFilesStorage

UNUSED = ["js", "htmax-*", "htmx-4*", "htmx-2.js", "ext", "django-htmx.js"]


class SmallStaticFiles(CompressedManifestStaticFilesStorage):
    keep_only_hashed_files = True
