"""Text files with bars or spaces between their columns give the cells that a CSV would."""

import random

import pytest

from scorekeeper.engine.errors import Unreadable
from scorekeeper.spreadsheets.worksheets import read_csv
from tests.support.seeds import seeds
from tests.support.tallies import outcome


def cells(content):
    """Return the rows as "a;b/c;d"."""
    return "/".join(";".join(row) for row in read_csv(content).rows.values())


def test_rules_are_dropped_and_rows_keep_their_numbers():
    ruled = (
        "Friday\n\n|  Ada|  Ben|\n+-----+-----+\n| 1200|     |\n|    -|    -|\n"
        "+=====+=====+\n| 1200|    0|\n"
    )
    assert read_csv(ruled).rows == {
        1: ["Friday"],
        3: ["Ada", "Ben"],
        5: ["1200"],
        6: ["-", "-"],
        8: ["1200", "0"],
    }
    assert list(read_csv("\nAda  Ben\n---  ---\n\n500  600\n").rows) == [2, 5]


@pytest.mark.parametrize(
    "content",
    [
        "| Ada | Ben |\n| --- | --- |\n| 1,050 | 0 |\n| - | 600 |",
        "|Ada|Ben|\n|-|-|\n|1,050|0|\n|-|600|",
        "```\nAda | Ben\n:-: | --:\n**1,050** | `0`\n- | 600\n```",
        '"Ada"|"Ben"\r\n1,050|0\r\n-|600',
        "┌─────┬───┐\n│Ada  │Ben│\n├─────┼───┤\n│1,050│  0│\n│    -│600│\n└─────┴───┘",
        "Ada Ben\n1,050 0\n- 600",
        "Ada Ben\r1,050  0\r- 600",
        "Ada\u00a0\u00a0\u00a0Ben\n1,050\u00a00\n-\u00a0\u00a0\u00a0\u00a0\u00a0600",
        "   Ada   Ben\n 1,050     0\n     -   600",
    ],
)
def test_one_table_in_many_styles(content):
    assert cells(content) == "Ada;Ben/1,050;0/-;600"
    assert outcome(content, cells="points") == [([], {"Ada": 1050, "Ben": 600})]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("Ada Ben\n500 400\n350 600\n50", "Ada;Ben/500;400/350;600/50"),
        ("Ada Ben\n1 050 400\n0 1 200\n50 100", "Ada;Ben/1 050;400/0;1 200/50;100"),
        ("Ada Ben\n1 500 400\n2 050 0", "Ada;Ben/1 500;400/2 050;0"),
        ("Round Ada Ben\n1 500 400\n2 1 300 600", "Round;Ada;Ben/1;500;400/2;1 300;600"),
        ("Round Ada Ben\n2 500 400\n1 300 600", "Round;Ada;Ben/2;500;400/1;300;600"),
        ("Far Bo\n1 200 400\n500 0", "Far;Bo/1 200;400/500;0"),
        ("Round Ada Ben\n1 500 400\nSum 500 400", "Round;Ada;Ben/1;500;400/Sum;500;400"),
        ("Round Ada\n1 500\n2 350", "Round;Ada/1;500/2;350"),
        ("Ada Ben\n1 500 400\n2 0 600", ";Ada;Ben/1;500;400/2;0;600"),
        ("Ada Ben\nRound 1 500 400\nRound 2 300 0", ";Ada;Ben/Round 1;500;400/Round 2;300;0"),
        ("Ada Ben\n500 400\nTotal 525 425", ";Ada;Ben/;500;400/Total;525;425"),
        ("Ada Ben\n500 400 new pen\n0 50", "Ada;Ben/500;400;new pen/0;50"),
        ("Player Points\nMary Ann 1 050\nBo 0", "Player;Points/Mary Ann;1 050/Bo;0"),
        ("Friday\nAda 500 0 350\nBen 0 600", "Friday/Ada;500;0;350/Ben;0;600"),
        ("Friday, 19 June\nAda Ben\n500 400\n0 0", "Friday, 19 June/Ada;Ben/500;400/0;0"),
        ("Ada Ben\n500 400\n\nBo Cy Di\n0 50 100", "Ada;Ben/500;400/Bo;Cy;Di/0;50;100"),
        ("Mary Ann  Ben\n500 400\n0 50", "Mary Ann;Ben/500;400/0;50"),
        ("Ada    Ben\n1 200  400\n2 500  900", "Ada;Ben/1 200;400/2 500;900"),
        ("Ada  Ben\n500  400\n0    50\nnew pen\n     600", "Ada;Ben/500;400/0;50/new pen/;600"),
        ("Ada  Ben\n500  400\n     600\n     950\n     0", "Ada;Ben/500;400/;600/;950/;0"),
        ("Ada     Ben\n50 100  400\n0       600", "Ada;Ben/50 100;400/0;600"),
        ("| Ada | Ben |\n| - | - |\n| 500 | 0 |", "Ada;Ben/-;-/500;0"),
        ("|Ada|Ben\n1|500|0", ";Ada;Ben/1;500;0"),
        ("| A\\|B | Lee, Bo |\n|---|---|\n| 500 | 0 |", "A|B;Lee, Bo/500;0"),
        # These have other separators.
        ("First to 10 000\nAda,Ben\n500,400\n0,50", "First to 10 000/Ada;Ben/500;400/0;50"),
        ("Ada, Ben\n1 050, 400", "Ada;Ben/1 050;400"),
        ("Mary Ann,Ben\n1 050,400\n50,100", "Mary Ann;Ben/1 050;400/50;100"),
        ("A|B;Ben\n500;400", "A|B;Ben/500;400"),
    ],
)
def test_where_the_columns_are(content, expected):
    assert cells(content) == expected


@pytest.mark.parametrize("name", ["Ada", "Mary Ann"])
@pytest.mark.parametrize(
    "scores",
    [
        ["1 050"],
        ["1 050", "0", "350"],
        ["1 500", "2 300", "3 100"],
        ["1,050", "500"],
        ["500 pts", "350 pts"],
        ["500", "50 100", "0"],
    ],
)
@pytest.mark.parametrize("width", [0, 12])
def test_one_player_stays_one_column(name, scores, width):
    lines = [name, *scores]
    assert cells("\n".join(line.rjust(width) for line in lines)) == "/".join(lines)


@pytest.mark.parametrize(
    ("content", "row"),
    [
        ("Mary Ann Ben\n500 400\n0 50", 1),
        ("Ada Ben\n500 400\n50 100 300", 2),
        ("Ada Ben Cy\n500 400 0\n350 600\n0 0 50", 3),
        ("Ada Ben\n1 500 400\n2 300 600", 2),
    ],
)
def test_a_score_that_could_be_anyones_is_refused(content, row):
    with pytest.raises(Unreadable, match=f"Row {row} doesn’t fit the columns"):
        read_csv(content)


@pytest.mark.parametrize("line", ["| 0 | 0 |", "0 0"])
def test_too_many_lines_are_refused_and_not_cut_off(line):
    with pytest.raises(Unreadable, match=r"Row 6\s001: this sheet is too big"):
        read_csv(f"{line}\n" * 7000)


def random_rows(rng, blanks):
    names = ["Åsa", "Bo", "Far", "Christopher", *["Mary Ann"] * blanks]
    names = rng.sample(names, rng.randint(2, 4))
    thousands = rng.choice(["", " ", ","])

    def score():
        points = rng.choice([0, 50, 350, 500, 1050, 1200, 2500, 10_150])
        return f"{points:,}".replace(",", thousands) if points else rng.choice(["0", "-", "zilch"])

    rows = [[score() for _ in names] for _ in range(rng.randint(3, 12))]
    for row in rows[1:] if blanks else ():
        if rng.random() < 0.3:
            row[rng.randrange(len(row))] = ""
    if label := rng.choice(["", "{}", "R{}", "Round {}"]):
        return [["Round", *names], *([label.format(n), *row] for n, row in enumerate(rows, 1))]
    return [names, *rows]


@pytest.mark.parametrize("seed", seeds(2000))
def test_any_table_gives_the_cells_of_its_csv(seed):
    rng = random.Random(seed)
    between = rng.choice([" ", "  ", "    ", "|", " | "])
    rows = random_rows(rng, blanks=between != " ")
    widths = [max(map(len, column)) * (between != " ") for column in zip(*rows, strict=True)]
    pad = rng.choice([str.ljust, str.rjust, str.center])
    frame = rng.choice(["{}", "|{}|"]) if "|" in between else "{}"
    lines = [frame.format(between.join(map(pad, row, widths))) for row in rows]
    title = rng.choice(["", "Midsummer at the cabin\n\n", "First to 10 000, 19 June\n"])
    found = read_csv(title + "\n".join(lines)).rows
    expected = read_csv(title + "\n".join(";".join(row) for row in rows)).rows
    below = title.count("\n")
    assert {n: row for n, row in found.items() if n > below} == {
        n: row for n, row in expected.items() if n > below
    }
