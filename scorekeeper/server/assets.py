"""Static files as phones get them: linked, minified, named by their content, and compressed."""

from collections.abc import Iterator
from typing import Any

import rcssmin
import rjsmin
from django.conf import settings
from django.core.files.base import ContentFile
from whitenoise.storage import CompressedManifestStaticFilesStorage

from .linker import link

# django-htmx ships several builds and extensions, and compressing them all slows every start.
UNUSED = ["htmax-*", "htmx-4*", "htmx-2.js", "ext", "django-htmx.js"]
SCRIPTS = ("js/main.js", "js/served.js")


class SmallStaticFiles(CompressedManifestStaticFilesStorage):
    keep_only_hashed_files = True

    def post_process(
        self, paths: dict[str, Any], dry_run: bool = False, **options: Any
    ) -> Iterator[Any]:
        sources = settings.ASSETS_DIR / "static"
        scripts = link(*(sources / name for name in SCRIPTS))
        small = dict(zip(SCRIPTS, map(rjsmin.jsmin, scripts), strict=True)) | {
            name: rcssmin.cssmin((sources / name).read_text("utf-8"))
            for name in paths
            if name.endswith(".css")
        }
        served = {name: found for name, found in paths.items() if not name.startswith("js")}
        for name, content in small.items():
            self.delete(name)
            self.save(name, ContentFile(content.encode()))
            served[name] = (self, name)
        yield from super().post_process(served, dry_run=dry_run, **options)  # type: ignore[no-untyped-call]
