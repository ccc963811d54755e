"""Static files as phones get them: minified, named by their content, and compressed."""

from typing import Any

import rcssmin
import rjsmin
from django.core.files.base import ContentFile
from whitenoise.storage import CompressedManifestStaticFilesStorage

# django-htmx ships several builds and extensions, and compressing them all slows every start.
UNUSED = ["htmax-*", "htmx-4*", "htmx-2.js", "ext", "django-htmx.js", "worker.js"]


class SmallStaticFiles(CompressedManifestStaticFilesStorage):
    support_js_module_import_aggregation = True

    def _save(self, name: str, content: Any) -> str:
        # Only the hashed copy is minified, after Django has rewritten its imports.
        if name.startswith(("css", "js")) and name.count(".") > 1:
            minify = rcssmin.cssmin if name.endswith(".css") else rjsmin.jsmin
            content.seek(0)
            content = ContentFile(minify(content.read()))
        return str(super()._save(name, content))  # type: ignore[misc]
