"""Opens the XML files that are packed in a workbook, and refuses too much before parsing it."""

import io
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from scorekeeper.engine.errors import Unreadable
from scorekeeper.engine.wording import text

MAX_UNPACKED_BYTES = 12 * 1024 * 1024
MAX_NODES = 600_000  # elements and attributes, which is what a parsed file's memory goes to
MAX_DEPTH = 60


def too_large() -> Unreadable:
    return Unreadable(
        text("This spreadsheet is too big. Save the score sheet in a file of its own.")
    )


class PackedXml:
    """A ZIP file. Its limits are shared by all that is read from it, and the rest costs nothing."""

    def __init__(self, data: bytes) -> None:
        self._zip = ZipFile(io.BytesIO(data))
        self._bytes_left = MAX_UNPACKED_BYTES
        self._nodes_left = MAX_NODES

    def __contains__(self, name: str) -> bool:
        return name in self._zip.namelist()

    def read(self, name: str) -> Element:
        part = self._zip.getinfo(name)
        if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise ValueError("No workbook is packed this way, and it would unpack without limit.")
        self._bytes_left -= part.file_size
        if self._bytes_left < 0:
            raise too_large()
        with self._zip.open(part) as file:
            content = file.read(part.file_size)  # the stated size may be false
        self._nodes_left -= content.count(b"<") - content.count(b"</") + content.count(b"=")
        if self._nodes_left < 0:
            raise too_large()
        return _parse(content)


def _parse(content: bytes) -> Element:
    """Parse XML into names without namespaces, so that Strict Open XML reads like any .xlsx."""
    tree = TreeBuilder()
    depth = 0

    def start(name: str, attributes: dict[str, str]) -> None:
        nonlocal depth
        if (depth := depth + 1) > MAX_DEPTH:
            raise too_large()
        tree.start(_local(name), {_local(key): value for key, value in attributes.items()})

    def end(name: str) -> None:
        nonlocal depth
        depth -= 1
        tree.end(_local(name))

    def refuse_entities(*_: object) -> None:
        raise ValueError("No workbook declares entities, and they could expand to any size.")

    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler = start
    parser.EndElementHandler = end
    parser.CharacterDataHandler = tree.data
    parser.StartDoctypeDeclHandler = refuse_entities
    parser.Parse(content, True)
    return tree.close()


def _local(name: str) -> str:
    return name.rpartition(":")[2]
