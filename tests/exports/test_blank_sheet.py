import io
import random
import re

import pytest
from django.utils import translation
from pypdf import PdfReader

from scorekeeper.engine.dice import throws_of
from scorekeeper.engine.rules import PRESETS, read_rules
from scorekeeper.explain import rulebook
from scorekeeper.exports.blank_sheet import write_blank_pdf
from tests.settings import LANGUAGES
from tests.support.pdfs import pages, squeezed
from tests.support.playing import random_rules
from tests.support.seeds import seeds


def rows(pdf):
    """Count the numbered rows, which must run from 1 and end in a total."""
    numbers = "".join(re.findall(r"Name(\d+?)(?:Total|10000·)", "".join(pages(pdf))))
    (count,) = (n for n in range(1, 201) if numbers == "".join(map(str, range(1, n + 1))))
    assert f"{count}Total" in "".join(pages(pdf))
    return count


@pytest.mark.parametrize(("paper", "width"), [("a4", 595), ("letter", 612)])
def test_it_is_on_the_paper_asked_for(paper, width):
    (page,) = PdfReader(io.BytesIO(write_blank_pdf(PRESETS["boxed"], paper=paper))).pages
    assert round(page.mediabox.width) == width
    assert "Twotriplets2500" in squeezed(page.extract_text())


@pytest.mark.parametrize("language", [code for code, _ in LANGUAGES])
def test_every_preset_fits_one_page_of_the_shorter_paper(language):
    with translation.override(language):
        counts = {
            name: len(pages(write_blank_pdf(rules, paper="letter", language=language)))
            for name, rules in PRESETS.items()
        }
    assert counts == dict.fromkeys(PRESETS, 1)


@pytest.mark.parametrize("rounds", [1, 10, 30, 200])
def test_a_game_of_so_many_rounds_has_as_many_rows_and_a_total(rounds):
    assert rows(write_blank_pdf(read_rules({"rounds": rounds}))) == rounds


def test_a_higher_target_has_more_rows():
    low, usual, high = (
        rows(write_blank_pdf(read_rules({"target": target}))) for target in (3000, 10_000, 50_000)
    )
    assert 10 <= low < 20 <= usual < high


@pytest.mark.parametrize("count", [25, 60])
def test_many_own_scores_go_overleaf_and_leave_the_grid_its_page(count):
    own = dict.fromkeys(list(throws_of(4))[5 : 5 + count], 650)
    pdf = write_blank_pdf(read_rules({"own_scores": own}), paper="letter")
    grid, *overleaf = pages(pdf)
    assert (rows(pdf), "650" in grid) == (30, False)
    assert "".join(overleaf).count("650") >= count


@pytest.mark.parametrize("seed", seeds(6))
def test_it_has_the_rules_name_as_text_and_every_rule(seed):
    rules, name = random_rules(random.Random(seed)), "*Cabin* #rules"
    printed = pages(write_blank_pdf(rules, name=name, paper="letter"))
    assert squeezed(name) in printed[0]
    for words in (*rulebook.how_to_play(rules), *rulebook.rulings(rules)):
        assert squeezed(words) in printed[-1]
