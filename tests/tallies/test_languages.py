"""Tallies in German, French, Spanish and Polish: their words, dates, numbers and encodings."""

import json
import unicodedata

import pytest

from scorekeeper.cli import main
from scorekeeper.clubs.name_lists import read_names
from scorekeeper.engine.rules import Rules
from scorekeeper.formats.cells import read_score, unaccented
from scorekeeper.spreadsheets.dates import is_date
from scorekeeper.spreadsheets.words import is_heading
from scorekeeper.tallies.files import encoding_for
from scorekeeper.web.regions import region_for
from tests.support.playing import said, totals
from tests.support.tallies import ONE, games, outcome
from tests.support.uploads import upload

POLISH = ["Łukasz", "Małgorzata", "Paweł", "Żaneta", "Michał", "Jędrek", "Staś", "Józef"]
WESTERN = ["Åsa", "Søren", "Zoë", "José", "Müller", "François", "Begoña", "Lætitia"]
WORDS = [
    "Runde|Spieler|Punkte|Strafe|Zwischensumme|Gesamt|Sieger|Würfel|Niete",
    "Durchgang|Name|Punktzahl|Abzug|Stand|Endstand|Gewinner|Bemerkung|Macke",
    "Manche|Joueur|Points|Pénalité|Total cumulé|Score final|Gagnant|Remarques|raté",
    "Tour n°|Prénom|Points marqués|Malus|Cumul|Total général|Vainqueur|Écart|croix",
    "Ronda|Jugador|Puntuación|Penalización|Total acumulado|Suma|Ganador|Posición|fallo",
    "Runda|Gracz|Punkty|Kara|Suma bieżąca|Łącznie|Zwycięzca|Uwagi|skucha",
    "Kolejka|Imię|Pkt|Punkty karne|Razem|Wynik końcowy|Wygrywa|Miejsce|pudło",
]
SHEETS = [
    "{0};{1};{2};{3};{4}\n1;Ada;500;0;500\n1;Ben;600;0;600\n2;Ada;{8};0;500\n2;Ben;350;0;950\n"
    "3;Ada;300;0;800",
    "{0};Ada;Ben;{7}\n1;500;600\n2;{8};350\n3;300;X\n{5};800;950\n{6}: Ben",
    "{1};{2}\nAda;500\nBen;600\nAda;{8}\nBen;350\nAda;300",
    "{0};{2} Ada;{2} Ben\n1;500;600\n2;{8};350\n3;300;-",
]


@pytest.mark.parametrize(
    "typed", [str, str.upper, unaccented, lambda words: unicodedata.normalize("NFD", words)]
)
@pytest.mark.parametrize("words", WORDS, ids=lambda words: words[:12])
def test_headings_and_zilches(words, typed):
    for sheet in SHEETS[: 3 if " " in words.split("|")[2] else 4]:
        assert outcome(sheet.format(*typed(words).split("|"))) == [ONE], sheet


@pytest.mark.parametrize("word", ["aussetzen", "passe", "saltar", "pas"])
def test_skips(word):
    assert read_score(word) == "skip"


@pytest.mark.parametrize("number", ["1.050", "1 050", "1\u00a0050", "1\u202f050"])
@pytest.mark.parametrize("between", [";", "\t", "   "])
def test_thousands(number, between):
    sheet = f"Ada;Ben\n{number};350\n300;0".replace(";", between)
    assert outcome(sheet) == [([], {"Ada": 1350, "Ben": 350})]


@pytest.mark.parametrize(
    ("written", "day"),
    [
        ("1. März 2026", "2026-03-01"),
        ("1. Maerz 2026", "2026-03-01"),
        ("24. Dez. 2025", "2025-12-24"),
        ("1er août 2026", "2026-08-01"),
        ("14 JUILLET 2026", "2026-07-14"),
        ("3 fevrier 2026", "2026-02-03"),
        ("6 de enero de 2026", "2026-01-06"),
        ("19 de septiembre del 2026", "2026-09-19"),
        ("15 października 2026 r.", "2026-10-15"),
        ("15 wrzesnia 2026", "2026-09-15"),
        ("19 VI 2026", "2026-06-19"),
        ("19.06.2026r.", "2026-06-19"),
    ],
)
def test_dates(written, day):
    (audit,) = games(f"{written}\nAda;Ben\n500;0\n0;300")
    assert (is_date(written), audit.started[:10]) == (True, day)


@pytest.mark.parametrize(
    "name", ["Kara", "Meta", "Des", "Nada", "Nic", "Julio", "Abril", "Lis", "Mano", "Dom", "Del"]
)
def test_a_first_name_is_no_heading_score_or_date(name):
    assert (is_heading(name), read_score(name)) == (False, None)
    assert outcome(f"Ada,{name}\n500,0\n300,0") == [([], {"Ada": 800, name: 0})]


@pytest.mark.parametrize("name", ["Macke", "Kara", "Suma"])
@pytest.mark.parametrize(
    "sheet",
    [
        "Ada,Ben\n500,600\n0,350\n300,0",
        "Ben,500\nAda,600\nBen,0\nAda,350\nBen,300",
        "Spelare,Poäng\nAda,500\nBen,600\nAda,0\nBen,350\nAda,300",
        "Ada,500,0,300\nBen,600,350,0",
        "Ada Ben\n500 600\n0 350\n300 0",
        "Ada 500\nBen 600\nAda 0\nBen 350\nAda 300",
        "Ada,Summa,Ben,Summa\n500,500,600,600\n0,500,350,950\n300,800,0,950",
    ],
    ids=lambda sheet: repr(sheet)[:30],
)
def test_a_player_may_be_called_by_one_of_the_words(sheet, name):
    ((codes, by_name),) = outcome(sheet)
    by_name[name] = by_name.pop("Ben")
    assert outcome(sheet.replace("Ben", name)) == [(codes, by_name)]


def test_a_list_of_names_loses_its_heading():
    for heading in ("Vorname", "Prénom", "Nombre", "Imie i nazwisko"):
        assert read_names(f"{heading}\nAda\nBen") == ["Ada", "Ben"]


@pytest.mark.parametrize(
    ("separator", "browsers"),
    [(";", "de de-DE de-AT de-CH fr fr-FR fr-CA es es-ES es-AR pl pl-PL"), (",", "es-MX es-US")],
)
def test_the_separator_of_a_download(separator, browsers):
    assert {region_for(browser).csv_separator for browser in browsers.split()} == {separator}


def saved_by_excel(names, encoding):
    return f"{';'.join(names)}\r\n{';'.join(['1000'] * len(names))}\r\n".encode(encoding)


@pytest.mark.parametrize(
    ("language", "names", "encoding"),
    [
        *((language, POLISH, "cp1250") for language in ("pl", "pl_PL.UTF-8", "Polish_Poland.1250")),
        *(
            (language, WESTERN, "cp1252")
            for language in ("en", "sv", "C", "de_DE", "Spanish_Spain")
        ),
    ],
)
def test_the_language_says_which_letters_a_file_has(language, names, encoding):
    for name in names:
        (audit,) = games(
            saved_by_excel([name, "Bo"], encoding), encoding=encoding_for(Rules(), language)
        )
        assert list(totals(audit.history)) == [name, "Bo"]
        assert f"read as Windows-{encoding[2:]}" in said(audit.remarks[-1])


def test_the_page_goes_by_the_browser_and_can_be_told_otherwise(client, db):
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = "pl-PL,pl"
    page = upload(client, saved_by_excel(POLISH, "cp1250")).text
    assert all(name in page for name in [*POLISH, 'data-tell="encoding"'])
    page = upload(client, saved_by_excel(WESTERN, "cp1252"), overrides="encoding=cp1252").text
    assert all(name in page for name in WESTERN)


def test_a_command_goes_by_the_computer_and_can_be_told_otherwise(tmp_path, capsys, monkeypatch):
    (sheet := tmp_path / "tally.csv").write_bytes(saved_by_excel(POLISH, "cp1250"))

    def read(language, *options):
        monkeypatch.setattr("locale.setlocale", lambda *_: language)
        assert main(["verify", str(sheet), "--json", *options]) == 0
        out, error = capsys.readouterr()
        return list(json.loads(out)["totals"]), error

    assert read("Polish_Poland.1250")[0] == POLISH
    assert "--encoding windows-1250" in read("en_GB.UTF-8")[1]
    assert read("en_GB.UTF-8", "--encoding", "Windows-1250") == (POLISH, "")


def test_polish_rules_mean_polish_letters_on_any_computer(tmp_path, capsys):
    (sheet := tmp_path / "tally.csv").write_bytes("Łukasz;Paweł\n35;pudło\n".encode("cp1250"))
    assert main(["verify", str(sheet), "--json", "--rules", "tysiac"]) == 0
    assert json.loads(capsys.readouterr().out)["totals"] == {"Łukasz": 350, "Paweł": 0}
