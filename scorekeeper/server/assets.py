"""Static files as phones get them: linked, minified, named by their content, and compressed."""

import subprocess
import sys
from collections.abc import Iterator
from importlib.util import find_spec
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
SHORTEN_NAMES = (
    "import minify, sys; source = sys.stdin.buffer.read().decode();"
    "sys.stdout.buffer.write(minify.string('text/javascript', source).encode())"
)


def small_script(source: str) -> str:
    """Shorter names save a sixth. A process of its own keeps that library out of the server."""
    if not find_spec("minify"):  # it has no wheel for some machines
        return str(rjsmin.jsmin(source))
    command = [sys.executable, "-c", SHORTEN_NAMES]
    return subprocess.check_output(command, input=source.encode()).decode()


class SmallStaticFiles(CompressedManifestStaticFilesStorage):
    keep_only_hashed_files = True

    def post_process(
        self, paths: dict[str, Any], dry_run: bool = False, **options: Any
    ) -> Iterator[Any]:
        sources = settings.ASSETS_DIR / "static"
        scripts = link(*(sources / name for name in SCRIPTS))
        small = dict(zip(SCRIPTS, map(small_script, scripts), strict=True)) | {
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
