"""The four rules that the tally checker keeps, over seeded games, names and layouts.

The first, that a column is what it holds, is in test_tallies.py.
"""

import re
from itertools import pairwise

import pytest

from scorekeeper.engine.errors import Unreadable
from scorekeeper.engine.rules import rules_code
from scorekeeper.formats.cells import read_number
from scorekeeper.spreadsheets.worksheets import column_letters
from scorekeeper.tallies.edits import cell_key
from scorekeeper.tallies.files import open_file
from tests.support.pages import Table, words
from tests.support.playing import said, totals
from tests.support.seeds import seeds
from tests.support.tallies import answered, as_csv, finals_of, rows_of, seeded, turns_of
from tests.support.uploads import go_on, upload

STRAY = 7350


def sheet_of(seed):
    rng, history, style = seeded(seed, heading_names=True, everyone_scores=True)
    turns = turns_of(history)
    return rng, history, style, rows_of(turns, finals_of(turns), style)


def places_of(rows, wanted):
    return [
        (row, column)
        for row, cells in enumerate(rows, start=1)
        for column, cell in enumerate(cells)
        if wanted(str(cell))
    ]


def with_cell(rows, place, cell):
    rows = [*map(list, rows), *([] for _ in range(place[0] - len(rows)))]
    rows[place[0] - 1] += [""] * (place[1] + 1 - len(rows[place[0] - 1]))
    rows[place[0] - 1][place[1]] = cell
    return rows


def ticked(rows, history, style):
    """Return the games of a sheet that gets a tick, or None if it is refused or questioned."""
    try:
        audits = list(answered(as_csv(rows), history.game.rules, style).games())
    except Unreadable:
        return None
    return None if any(audit.findings or audit.doubts for audit in audits) else audits


@pytest.mark.parametrize("seed", seeds(600))
def test_with_a_tick_a_stray_number_was_used_or_is_named(seed):
    rng, history, style, rows = sheet_of(seed)
    width = max(map(len, rows))
    padded = [[*row, *[""] * (width + 2 - len(row))] for row in [*rows, [], []]]
    row, column = place = rng.choice(places_of(padded, lambda cell: not cell))
    changed = with_cell(rows, place, STRAY)
    if audits := ticked(changed, history, style):
        remarks = " ".join(said(remark) for audit in audits for remark in audit.remarks)
        letter = column_letters(column)
        spans = [range(int(a), int(b) + 1) for a, b in re.findall(r"Rows (\d+) to (\d+)", remarks)]
        named = re.search(rf"(Row {row}|Column {letter}|{letter}{row}) \(", remarks)
        used = any(STRAY in totals(audit.history).values() for audit in audits)
        assert named or used or any(row in span for span in spans), as_csv(changed).decode()


@pytest.mark.parametrize("seed", seeds(600))
def test_with_a_tick_no_turn_is_wildly_unlikely(seed):
    rng, history, style, rows = sheet_of(seed)
    least = history.game.rules.scaled(200)
    row, column = place = rng.choice(places_of(rows, lambda cell: (read_number(cell) or 0) > least))
    cell = rows[row - 1][column]
    changed = with_cell(rows, place, rng.choice([f"{cell}00", f"50 {cell}", f"{cell} 100"]))
    for audit in ticked(changed, history, style) or ():
        largest = max(line.settlement.points for line in audit.history.game.lines())
        assert largest <= 5000, as_csv(changed).decode()


@pytest.mark.parametrize("seed", seeds(600))
def test_any_cell_can_be_put_right_in_the_preview(seed):
    rng, history, style, rows = sheet_of(seed)
    row, column = place = rng.choice(places_of(rows, bool))
    spoilt = with_cell(rows, place, rng.choice(["oops", "50 100", "=B2+B3", "?", "125"]))
    rules, key = history.game.rules, cell_key(0, place)
    shown = open_file(as_csv(spoilt), rules, {}).readings
    assert any(
        row in one.source.row_numbers and column in one.source.column_numbers for one in shown
    )
    (audit,) = answered(as_csv(spoilt), rules, style, {key: str(rows[row - 1][column])}).games()
    assert (audit.findings, totals(audit.history)) == ([], totals(history))


@pytest.mark.parametrize("seed", seeds(600))
def test_a_row_that_is_missing_can_be_added_in_the_preview(seed):
    rng, history, style, rows = sheet_of(seed)
    between = [n for n, both in enumerate(pairwise(rows), start=1) if all(map(any, both))]
    missing = rows.pop(above := rng.choice(between))
    added = max(n for n, row in enumerate(rows, start=1) if any(cell != "" for cell in row)) + 1
    overrides = {"0!add": f"below {above}"}
    overrides |= {cell_key(0, (added, column)): str(cell) for column, cell in enumerate(missing)}
    (audit,) = answered(as_csv(rows), history.game.rules, style, overrides).games()
    assert (audit.findings, totals(audit.history)) == ([], totals(history))


@pytest.mark.parametrize("seed", seeds(600))
def test_whatever_a_column_was_taken_for_one_tap_leaves_it_out_and_another_takes_it_back(seed):
    rng, history, style, rows = sheet_of(seed)
    data, rules = as_csv(rows), history.game.rules
    (reading,) = (one for one in answered(data, rules, style).readings if one.games)
    column = rng.choice(reading.layout.scoring)
    key = reading.block.column_key(column)
    (without,) = open_file(data, rules, {key: "left_out"}).readings
    assert without.columns[column] == "left_out"
    (audit,) = answered(data, rules, style, {key: reading.columns[column]}).games()
    assert (audit.findings, totals(audit.history)) == ([], totals(history))


@pytest.mark.parametrize("seed", seeds(100))
def test_the_preview_says_who_won_above_the_button_that_stores_it(client, db, seed):
    _, history, style, rows = sheet_of(seed)
    data, game = as_csv(rows), history.game
    told = answered(data, game.rules, style).readings[0].layout.overrides
    fields = {"rules": rules_code(game.rules), "overrides": [f"{k}={v}" for k, v in told.items()]}
    preview = upload(client, data, **fields)
    above = words(preview).rpartition(" Import")[0]
    assert (f"{game.position.wins[0]} won" if game.over else "Not finished") in above
    stored = Table(client, go_on(client, preview, rules=fields["rules"], confirm="")["Location"])
    assert stored.history.game.position.wins == game.position.wins
