"""Static files as phones get them: linked, translated, minified, hashed and compressed."""

from collections.abc import Iterator
from typing import Any

import rcssmin
import rjsmin
from django.conf import settings
from django.core.files.base import ContentFile
from whitenoise.compress import Compressor
from whitenoise.storage import CompressedManifestStaticFilesStorage

from scorekeeper.server.linker import link
from scorekeeper.web.phrases import in_language, translated

# django-htmx ships several builds and extensions, and compressing them all slows every start.
UNUSED = ["htmax-*", "htmx-4*", "htmx-2.js", "ext", "django-htmx.js"]
SCRIPTS = ("js/main.js", "js/server-pages.js", "js/camera.js")


class TightCompressor(Compressor):
    @staticmethod
    def compress_gzip(data: bytes) -> bytes:
        """Over plain HTTP a phone accepts only gzip, and zopfli makes that 4% smaller."""
        try:
            from zopfli.gzip import compress
        except ImportError:  # it has no wheel for some small machines
            return bytes(Compressor.compress_gzip(data))
        return bytes(compress(data, numiterations=3))  # type: ignore[no-untyped-call]


class SmallStaticFiles(CompressedManifestStaticFilesStorage):
    keep_only_hashed_files = True

    def create_compressor(self, **options: Any) -> Compressor:
        return TightCompressor(**options)  # type: ignore[no-untyped-call]

    def post_process(
        self, paths: dict[str, Any], dry_run: bool = False, **options: Any
    ) -> Iterator[Any]:
        sources = settings.ASSETS_DIR / "static"
        scripts = link(*(sources / name for name in SCRIPTS))
        small = {
            in_language(name, language): rjsmin.jsmin(translated(script, language))
            for name, script in zip(SCRIPTS, scripts, strict=True)
            for language, _ in settings.LANGUAGES
        } | {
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
