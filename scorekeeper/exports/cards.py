"""The cards with QR codes that stand on a night's tables."""

from collections.abc import Iterable

import segno

from scorekeeper.engine.wording import text
from scorekeeper.exports.pdf import Paper
from scorekeeper.exports.typesetting import typeset


def write_cards(
    title: str, links: Iterable[tuple[int, str]], *, paper: Paper = "a4", language: str = "en"
) -> bytes:
    """Make the PDF. `links` has each table's number and address."""
    data = {
        "title": title,
        "advice": text("Scan to keep score at this table. The same code holds all night."),
        "cards": [(text("Table {n}", n=table), link, _qr_code(link)) for table, link in links],
    }
    return typeset("cards.typ", data, [title], paper, language)


def _qr_code(link: str) -> str:
    code = str(segno.make_qr(link).svg_inline(scale=10))
    return code.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1)
