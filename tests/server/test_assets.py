"""Static files are collected once, and again whenever anything about them has changed."""

import gzip
import json
import os

import pytest

from scorekeeper.server import assets
from scorekeeper.server.settings import STORAGES


class StaticFiles:
    def __init__(self, folder):
        self.source, self.root = folder / "sources/dist/main.js", folder / "collected"
        self.source.parent.mkdir(parents=True)
        self.source.write_text("first();" * 100)

    def collect(self):
        """Collect as `serve` does, and return the file that phones then get for main.js."""
        assets.collect_static_files()
        manifest = json.loads((self.root / "staticfiles.json").read_text())
        return self.root / f"{manifest['paths']['dist/main.js']}.gz"


@pytest.fixture
def files(settings, tmp_path):
    files = StaticFiles(tmp_path)
    settings.STATICFILES_DIRS, settings.STATIC_ROOT = [tmp_path / "sources"], files.root
    settings.STORAGES = STORAGES
    return files


def test_nothing_is_collected_twice(files, monkeypatch):
    first = files.collect()
    monkeypatch.delattr(assets, "call_command")
    assert files.collect() == first


def test_an_upgrade_is_noticed_although_a_file_keeps_its_size_and_date(files):
    first, status = files.collect(), files.source.stat()
    files.source.write_text("other();" * 100)
    os.utime(files.source, ns=(status.st_atime_ns, status.st_mtime_ns))
    second = files.collect()
    assert second != first
    assert gzip.decompress(second.read_bytes()) == files.source.read_bytes()


def test_collected_files_that_are_lost_or_another_release_s_are_made_again(files):
    served = files.collect()
    served.unlink()
    assert files.collect().exists()
    (files.root / "staticfiles.json").write_text('{"version": "1.1", "paths": {}}')
    assert files.collect() == served
