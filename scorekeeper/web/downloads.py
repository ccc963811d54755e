"""Responses that download a file, and the separator and paper size that suit a browser."""

import gzip

from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import get_language

from scorekeeper.exports.pdf import Paper
from scorekeeper.tallies.files import MAX_BYTES
from scorekeeper.web.browsers import region_of

SEPARATORS = {"comma": ",", "semicolon": ";"}
PDF, CSV = "application/pdf", "text/csv; charset=utf-8"


def separator_for(request: HttpRequest) -> str:
    """Choose the CSV separator.

    Where the decimal mark is a comma, spreadsheets expect semicolons.
    """
    usual = "comma" if get_language() == "en" else "semicolon"
    return SEPARATORS.get(request.GET.get("separator", ""), SEPARATORS[usual])


def paper_for(request: HttpRequest) -> Paper:
    papers: dict[str, Paper] = {"a4": "a4", "letter": "letter"}
    usual: Paper = "letter" if region_of(request) in ("US", "CA", "MX") else "a4"
    return papers.get(request.GET.get("paper", ""), usual)


def file_name(*parts: object) -> str:
    slugs = (slugify(str(part), allow_unicode=True)[:40].rstrip("-") for part in parts)
    return "-".join(["10000", *filter(None, slugs)])


def game_file(content: bytes, name: str) -> HttpResponse:
    """Send a JSON game file, gzipped if it would otherwise be too large to import again."""
    if len(content) > MAX_BYTES:
        return download(gzip.compress(content), "application/gzip", f"{name}.json.gz")
    return download(content, "application/json", f"{name}.json")


def download(content: bytes, kind: str, name: str) -> HttpResponse:
    disposition = content_disposition_header(True, name) or "attachment"
    return HttpResponse(content, content_type=kind, headers={"Content-Disposition": disposition})
