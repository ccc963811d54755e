"""Reads the text of a PDF, in a form that tests can compare."""

import io
import re
import unicodedata

from pypdf import PdfReader


def pages(pdf):
    """Return each page's text, `squeezed`."""
    return [squeezed(page.extract_text()) for page in PdfReader(io.BytesIO(pdf)).pages]


def squeezed(words):
    """Remove spaces and invisible marks, which typesetting adds and moves."""
    return re.sub(r"[\s\u200b-\u200f]", "", unicodedata.normalize("NFKC", str(words)))
