"""Numbers, dates and the CSV's separator follow the browser's region, and words the language."""

import re
from datetime import datetime

import pytest
from babel import localedata
from django.utils import translation

from scorekeeper.engine.settings.kinds import read_value
from scorekeeper.engine.wording import number
from scorekeeper.formats.cells import read_number
from scorekeeper.web import regions
from tests.support.pdfs import pages
from tests.support.running import ROOT, ApiClient

EVENING = datetime(2026, 12, 31, 19, 5)


def written(asked, language):
    with regions.in_region(regions.region_for(asked)), translation.override(language):
        parts = (regions.date_and_time(EVENING), regions.short_date(EVENING), number(1050))
    return " | ".join(parts).replace("\u00a0", " ")


@pytest.mark.parametrize(
    ("asked", "language", "expected"),
    [
        ("en-US,en;q=0.9", "en", "Dec 31, 2026, 7:05 PM | Dec 31 | 1,050"),
        ("en-GB", "en", "31 Dec 2026, 19:05 | 31 Dec | 1,050"),
        ("de-DE,de;q=0.9,en-US;q=0.8", "en", "31 Dec 2026, 19:05 | 31 Dec | 1.050"),
        ("sv-SE", "sv", "31 dec. 2026 19:05 | 31 dec. | 1 050"),
        ("nb-NO", "nb", "31. des. 2026, 19:05 | 31. des. | 1 050"),
        ("en-US", "sv", "dec. 31, 2026 7:05 em | dec. 31 | 1,050"),
        ("de-US", "en", "Dec 31, 2026, 7:05 PM | Dec 31 | 1,050"),
        ("fi-fi", "en", "31 Dec 2026, 19.05 | 31 Dec | 1 050"),
        ("pt-BR", "en", "31 Dec 2026, 19:05 | 31 Dec | 1.050"),
        ("zh-Hans-CN", "en", "2026 Dec 31, 19:05 | Dec 31 | 1,050"),
        ("en,en-US;q=0.9", "en", "Dec 31, 2026, 7:05 PM | Dec 31 | 1,050"),
        *[
            (none, "en", "31 Dec 2026, 19:05 | 31 Dec | 1 050")
            for none in ("", "en", "de,en-US;q=0.7", "*", "xx-ZZ", "root", "../å")
        ],
    ],
)
def test_order_and_separators_are_the_regions_and_words_the_languages(asked, language, expected):
    assert written(asked, language) == expected


@pytest.mark.slow
def test_what_any_region_writes_is_read_back():
    one_for_each_region = {name.split("_")[-1]: name for name in localedata.locale_identifiers()}
    for code, name in one_for_each_region.items():
        if code.isupper():
            shown = written(name.replace("_", "-"), "en")
            assert shown.isascii() or "’" in shown, name
            points = shown.rpartition("| ")[2]
            assert read_number(points) == read_value(points) == 1050, name
            assert read_value(f"+{points}") == "+1050", name


def test_one_regions_page_leaves_nothing_for_the_next(client, db):
    for asked, target in [("en-US", "10,000"), ("en-DE", "10.000"), ("en", "10\u00a0000")]:
        shell = client.get("/shell/", headers={"Accept-Language": asked}).text
        packs = re.search('id="packs".*?</script>', shell)[0]
        assert set(re.findall(r"10[.,\u00a0]000", packs)) == {target}
    assert number(1050) == "1\u00a0050"


@pytest.mark.parametrize(
    ("asked", "language", "separator"),
    [("de-DE", "en", ";"), ("en-US", "sv", ","), ("en-GB", "en", ","), ("de-CH", "en", ";")],
)
def test_the_csvs_separator_is_the_regions(start, asked, language, separator):
    table = start("zilch")
    table.client.cookies["django_language"] = language
    csv = table.client.get(f"{table.url}sheet.csv", headers={"Accept-Language": asked})
    assert csv.content.decode("utf-8-sig").startswith(f"round{separator}player")


def test_files_are_the_same_in_every_region(start):
    table = start("total=1050")
    table.sync(entries=[{"do": "adjust", "side": 0, "points": 2000, "key": "adjusted"}])

    def get(name, asked):
        return table.client.get(f"{table.url}{name}", headers={"Accept-Language": asked}).content

    for name in ("sheet.csv?separator=comma", "sheet.json"):
        assert get(name, "en-US") == get(name, "en-DE") == get(name, "en")
    assert "2\u00a0000" in get("sheet.csv", "en-DE").decode()


@pytest.mark.slow
def test_a_worker_writes_each_pdf_for_the_region_that_asked(shared_server):
    api = ApiClient(shared_server)
    game = api.play(api.start(), "total=1050", {"do": "set_date", "date": "2026-09-03"})
    for asked, words in [("en-US", ["1,050", "Sep3,2026"]), ("de-DE", ["1.050", "3.Sept.2026"])]:
        printed = "".join(pages(api.get(f"{game}sheet.pdf", {"Accept-Language": asked}).body))
        assert all(word in printed for word in words)


def test_nothing_formats_by_the_language_alone():
    by_language = re.compile(
        r'\|(date|time|floatformat)\b|\b(date|number)_format\(|toLocale\w*String|type="number"'
    )
    patterns = ("templates/**/*.html", "static/js/**/*.js", "scorekeeper/**/*.py")
    paths = [path for pattern in patterns for path in ROOT.glob(pattern)]
    assert [path.name for path in paths if by_language.search(path.read_text("utf-8"))] == []
