"""Static files as phones get them: minified, named by their content, and compressed."""

from typing import Any

import rcssmin
import rjsmin
import zopfli.gzip
from django.core.files.base import ContentFile
from whitenoise.compress import Compressor
from whitenoise.storage import CompressedManifestStaticFilesStorage

# django-htmx ships several builds and extensions, and compressing them all slows every start.
UNUSED = ["htmax-*", "htmx-4*", "htmx-2.js", "ext", "django-htmx.js", "worker.js"]


class ZopfliCompressor(Compressor):
    """Over plain HTTP a phone accepts only gzip, and this makes that a few percent smaller."""

    @staticmethod
    def compress_gzip(data: bytes) -> bytes:
        return bytes(zopfli.gzip.compress(data, numiterations=3))


class SmallStaticFiles(CompressedManifestStaticFilesStorage):
    support_js_module_import_aggregation = True
    keep_only_hashed_files = True

    def create_compressor(self, **options: Any) -> Compressor:
        return ZopfliCompressor(**options)

    def _save(self, name: str, content: Any) -> str:
        # Only the hashed copy is minified, after Django has rewritten its imports.
        if name.startswith(("css", "js")) and name.count(".") > 1:
            minify = rcssmin.cssmin if name.endswith(".css") else rjsmin.jsmin
            content.seek(0)
            content = ContentFile(minify(content.read()))
        return str(super()._save(name, content))  # type: ignore[misc]
