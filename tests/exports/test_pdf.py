import io
import random
import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from pypdf import PdfReader

from scorekeeper.engine.actions import Adjust, Leave, LetStand, SetResult
from scorekeeper.engine.errors import Unreadable
from scorekeeper.engine.players import Seat
from scorekeeper.explain import rulebook
from scorekeeper.explain.awards import awards
from scorekeeper.explain.looks import COLOURS, EMOJI, Look, Looks
from scorekeeper.exports.chart import chart_svg
from scorekeeper.exports.pdf import write_pdf
from scorekeeper.exports.sheet import Sheet
from scorekeeper.exports.typesetting import has_font_for
from tests.support.pdfs import pages, squeezed
from tests.support.playing import correct, long_game, played, random_history, then
from tests.support.programs import missing
from tests.support.seeds import seeds

FAMILY = ("Gran", "Dad", "Leo", "Mum", "Åsa-Britt", "Christopher")
TEAMS = [Seat(name, team) for name, team in zip(FAMILY, ["Oldies", "Kids"] * 3, strict=True)]


def usual_game(seed, players, rounds):
    """Play this many rounds with zilches and penalties, and then dispute and edit some turns."""
    rng = random.Random(seed)
    history = played(*["total=1000"] * len(players), players=players, rounds=rounds)
    while not history.game.over:
        history = then(history, rng.choice(["zilch", "total=350", "total=600", "total=1250"]))
    return then(history, LetStand(1), correct(2, "total=1050", "We miscounted"), LetStand(4)).game


def printed_text(history, **options):
    return "".join(pages(write_pdf(Sheet(history.game), **options)))


@pytest.mark.parametrize(("paper", "width"), [("a4", 595), ("letter", 612)])
@pytest.mark.parametrize("players", [FAMILY[:2], FAMILY[:4], FAMILY, TEAMS])
@pytest.mark.parametrize("seed", seeds(10))
def test_a_usual_game_is_one_page_with_its_title_awards_and_notes(seed, players, paper, width):
    sheet = Sheet(usual_game(seed, players, rounds=30 - 3 * seed))
    pdf = write_pdf(sheet, "31 Dec 2026", title="Christmas at the cabin", paper=paper)
    (page,) = PdfReader(io.BytesIO(pdf)).pages
    assert round(page.mediabox.width) == width
    for words in (
        *("Christmas at the cabin", "31 Dec 2026", sheet.result, "How the game went"),
        *(award.title for award in awards(sheet.game)),
        *(note.what for note in sheet.notes),
        "We miscounted",
    ):
        assert squeezed(words) in squeezed(page.extract_text())


@pytest.mark.parametrize(
    ("preset", "target"), [("classic", "10 000"), ("cinq_mille", "5 000"), ("tysiac", "1 000")]
)
def test_an_unfinished_game_is_named_after_its_target(preset, target):
    assert squeezed(f"A game of {target} Not finished") in printed_text(played(preset=preset))


@pytest.mark.parametrize("seed", seeds(8))
def test_the_pdf_says_what_the_sheet_says(seed):
    sheet = Sheet(random_history(seed, upsets=0.1).game)
    printed = "".join(pages(write_pdf(sheet, "31 January 2026", title="Ours", throws=True)))
    printed = re.sub(r"10000·Scorekeeper·Ours\d/\d", "", printed)  # a note may go on over the page
    result = sheet.result if sheet.game.over else "Not finished yet"
    for words in ("31 January 2026", result, *(note.what for note in sheet.notes)):
        assert squeezed(words) in printed
    at, sides = 0, sheet.game.position.seated_sides()
    for cell in sorted(sheet.cells, key=lambda cell: place_in_grid(sheet, sides, cell)):
        total = f"{cell.line.total}".replace("-", "−")
        at = printed.index(squeezed(cell.points) + total, at) + 1


def place_in_grid(sheet, sides, cell):
    position, player = sheet.game.position, cell.line.player
    side = position.players[player].side
    return cell.line.round, sides.index(side), position.seating.index(player)


def test_rules_chances_and_throws_are_printed_only_when_asked_for():
    history = played("total=1000", "112346>11 2346")
    options = {
        "rules": (True, next(rulebook.how_to_play(history.game.rules))),
        "throws": (True, "Every throw"),
        "chances": ([(0, [0.5, 0.5]), (1, [0.6, 0.4])], "Chance to win"),
    }
    for asked in (None, *options):
        printed = printed_text(history, **{asked: options[asked][0]} if asked else {})
        shown = [name for name, (_, words) in options.items() if squeezed(words) in printed]
        assert shown == ([asked] if asked else [])


def test_a_game_without_a_title_is_headed_by_its_result():
    assert printed_text(played("total=10000", "zilch")).startswith("Åsawinswith10000")
    assert printed_text(played()).startswith("Agameof10000Notfinishedyet.Åsathrowsnext.")


def test_a_penalty_is_said_in_words():
    printed = printed_text(played("total=1000", "total=1000", *["zilch"] * 5))
    assert "3rdzilch,−500500" in printed
    assert not set("×▼★⚑") & set(printed)


def test_a_team_has_one_total_and_whoever_has_left_is_marked():
    printed = printed_text(played("total=1000", "total=1500", Leave(2), players=TEAMS))
    assert "Gran,Leo(left)andÅsa-Britt" in printed
    assert "Leoleftthegame" in printed
    assert "Total10001500Each" in printed


def test_a_result_without_turns_has_everyone_s_total_and_no_grid():
    printed = printed_text(played(SetResult((50, 10250, 7400, 9000, 3000)), players=FAMILY[:5]))
    assert all(one in printed for one in ("Dad10250", "Mum9000", "Åsa-Britt3000", "Gran50"))
    assert "Round" not in printed


@pytest.mark.parametrize(("count", "most_pages"), [(1, 1), (8, 1), (20, 3)])
def test_any_number_of_players_is_printed_whole(count, most_pages):
    players = [f"Player{chr(65 + seat)}" for seat in range(count)]
    printed = pages(write_pdf(Sheet(usual_game(0, players, rounds=20)), paper="letter"))
    assert len(printed) <= most_pages
    assert all("".join(printed).count(name) >= 3 for name in players)  # place, column and curve


def test_people_have_their_colours_and_badges():
    looks = Looks({"åsa": Look(3, "🦊"), "bo": Look(5)})
    sheet = Sheet(played("total=1000").game)
    (page,) = PdfReader(io.BytesIO(write_pdf(sheet, looks=looks))).pages
    fills = {
        "#" + bytes(round(255 * part) for part in parts).hex()
        for parts, operator in page.get_contents().operations
        if operator == b"scn"
    }
    assert fills & set(COLOURS) == {COLOURS[3], COLOURS[5]}
    assert "🦊ÅsaBBo" in squeezed(page.extract_text())
    assert has_font_for(EMOJI)
    sides = ElementTree.fromstring(chart_svg(sheet, looks)).findall("{*}g")
    assert [(side.get("class"), "".join(side.itertext())) for side in sides] == [
        ("c3 side", "🦊Åsa"),
        ("c5 side", "BBo"),
    ]


def test_a_title_a_note_and_the_rules_name_stay_text():
    title, name, note = '#panic("a") *b*', "= $x$ @ref <c>", "] #read(`d`) // e"
    history = played("total=1000", Adjust(0, 50, note))
    printed = printed_text(history, title=title, rules_name=name, rules=True)
    assert all(squeezed(words) in printed for words in (title, name, note))


def test_names_in_any_script_have_glyphs_and_markup_stays_text():
    names = ("Åsa", "Łukasz", "Владимир", "李明", "محمد", "🎲", '#panic("x")', "<b>&*_$")
    pdf = write_pdf(Sheet(played("total=1000", players=names).game))
    printed = "".join(pages(pdf))
    for name in names:
        assert name in printed or name[::-1] in printed
    fonts = PdfReader(io.BytesIO(pdf)).pages[0]["/Resources"]["/Font"].values()
    assert {font["/BaseFont"].split("+")[1].split("-")[0] for font in fonts} == {
        "Nunito",
        "DejaVuSans",
        "DroidSansFallback",
        "NotoEmoji",
    }


def test_headers_repeat_on_every_page_of_a_long_game():
    printed = pages(write_pdf(Sheet(played(*long_game(600)).game)))
    with_rounds = [page for page in printed if "zilch" in page and "Round" in page]
    assert len(with_rounds) > 3
    assert all("RoundÅÅsaBBo" in page for page in printed[: len(with_rounds)])


def test_the_chart_has_a_line_per_side_and_keeps_names_as_text():
    chart = ElementTree.fromstring(
        chart_svg(Sheet(played("total=1000", players=("<b>", "&\uffff")).game), Looks())
    )
    assert len(chart.findall(".//{*}polyline")) == 2
    assert "<b>" in [label.text for label in chart.findall(".//{*}text")]


def test_heavy_libraries_load_only_when_used():
    script = "import sys, scorekeeper.server.asgi, scorekeeper.urls, scorekeeper.cli;"
    script += "print({'typst', 'numpy', 'charset_normalizer'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


def test_what_would_take_too_much_memory_to_print_is_left_out_or_refused(monkeypatch):
    monkeypatch.setattr("scorekeeper.exports.pdf.MAX_THROWS", 1)
    monkeypatch.setattr("scorekeeper.exports.sheet.MAX_NOTES", 1)
    sheet = Sheet(played(">1 zilch", LetStand(1), LetStand(1)).game)
    assert "Therestareinthegamefile" in "".join(pages(write_pdf(sheet)))
    with pytest.raises(Unreadable, match="room for 1 throws"):
        write_pdf(sheet, throws=True)


def test_the_machine_s_fonts_fill_in_and_a_name_without_any_is_pointed_out():
    if not Path("/usr/share/fonts/truetype/lohit-devanagari").exists():
        missing("The font Lohit Devanagari")
    pdf = write_pdf(Sheet(played("total=1000", players=("अनु", "Bo", "\U00030000")).game))
    fonts = PdfReader(io.BytesIO(pdf)).pages[0]["/Resources"]["/Font"].values()
    assert any("Dev" in font["/BaseFont"] or "Free" in font["/BaseFont"] for font in fonts)
    assert "nofontforthenameofplayer3." in pages(pdf)[0]


def test_players_who_have_all_left_get_no_empty_rows():
    players = [f"P{seat}" for seat in range(12)]
    history = played(*map(Leave, range(2, 12)), *["skip"] * 160, players=players)
    assert "".join(pages(write_pdf(Sheet(history.game)))).count("PP6PP7PP8") == 1


def test_a_shared_win_is_a_shared_first_place():
    game = played("total=10000", "total=10000", "zilch", players="ABC", ties="shared").game
    assert "BB10000=1AA10000=1CC03" in pages(write_pdf(Sheet(game)))[0]
