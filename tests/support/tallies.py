"""Reads tallies, and writes seeded games as tallies in people's layouts, with or without a slip."""

import csv
import io
import random
from dataclasses import dataclass, replace

from scorekeeper.engine.notation import BANK, Step
from scorekeeper.engine.rules import PRESETS
from scorekeeper.engine.scoring import scoring
from scorekeeper.explain.figures import figures
from scorekeeper.spreadsheets import words
from scorekeeper.tallies.choosing import Ambiguity
from scorekeeper.tallies.files import open_file
from tests.support.playing import played, roll, then, totals

NAMES = ("Åsa", "Bo", "Max", "Dag", "Mary Ann", "李明", "Player 1", "007")
# Every word that the reader knows from headings, in any language, may be somebody's name.
HEADING_NAMES = ["Far", *sorted(word.capitalize() for word in words._KNOWN if word.isalpha())]
# Under the others, with exact targets and bumps, one slip changes the turns after it.
PLAIN_PRESETS = tuple(name for name, rules in PRESETS.items() if not rules.exact)
# The outcomes of the two small games that the tests write out in many layouts.
ONE = ([], {"Ada": 800, "Ben": 950})
OTHER = ([], {"Ada": 700, "Ben": 0})


def read_games(data, rules, cells=None):
    """Check a file's games. `rules` apply if it states none. `cells` is as `--cells`."""
    return open_file(data, rules, {"cells": cells} if cells else {}).games()


def games(content, preset="farkle", **overrides):
    data = content.encode() if isinstance(content, str) else content
    return list(open_file(data, PRESETS[preset], overrides).games())


def outcome(content, preset="farkle", **overrides):
    return [
        ([found.code for found in audit.findings], totals(audit.history))
        for audit in games(content, preset, **overrides)
    ]


def thrown_game(rng, names=NAMES, presets=PLAIN_PRESETS, **settings):
    """Play four rounds or more with real dice, and often the whole game."""
    preset = rng.choice(presets)
    history = played(players=rng.sample(names, rng.randint(2, 5)), preset=preset, **settings)
    rounds = rng.choice([4, 6, 9, 100])
    while not history.game.over and history.game.position.turns < rounds * len(history.game.seats):
        turn = history.game.turn
        while not turn.result:
            throw = roll(rng, turn.hand)
            keeps = scoring(turn.rules).keeps(throw)
            turn = turn.play(Step("keep", throw, keeps[0].dice) if keeps else Step("throw", throw))
            if not turn.refusal(BANK) and turn.hand < 4:
                turn = turn.play(BANK)
        history = then(history, f"total={turn.points}" if turn.result == "bank" else "zilch")
    too_short = history.game.position.last_round < 4
    return thrown_game(rng, names, presets, **settings) if too_short else history


@dataclass(frozen=True)
class WrittenTurn:
    round: int
    name: str
    points: int
    total: int


@dataclass(frozen=True)
class Style:
    shape: str  # players "across" or "down", or a "list" of turns
    cells: str  # "points", "totals" or "both"
    sums: str  # "", "above" or "below"
    labelled: bool
    rounds: str
    zilch: str
    dates: bool
    remarks: bool
    title: bool
    beside: bool  # with both kinds of cells, the running totals are a block of their own

    @classmethod
    def random(cls, rng):
        shape = rng.choice(["across", "down", "list"])
        return cls(
            shape,
            rng.choice(["points", "totals", "both"]),
            rng.choice(["", "below"] if shape == "list" else ["", "above", "below"]),
            shape == "list" or rng.random() < 0.5,
            rng.choice(["{}", "Round {}", "R{}"] + [""] * (shape != "down")),
            rng.choice(["0", "-", "zilch"]),
            *(rng.random() < 0.3 for _ in range(4)),
        )


def turns_of(history):
    game, scaled = history.game, history.game.rules.scaled
    return [
        WrittenTurn(ln.round, game.name(ln.player), scaled(ln.settlement.points), scaled(ln.total))
        for ln in game.lines()
    ]


def finals_of(turns):
    return {turn.name: turn.total for turn in turns}


def with_a_slip(rng, turns, style, rules):
    """Return the turns and final totals with one mistake, or None if the sheet could show none."""
    at = rng.choice([index for index, turn in enumerate(turns) if turn.points] or [0])
    name, by = turns[at].name, rules.scaled(rng.choice([-100, -50, 50, 100, 500]))
    kinds = (
        ["illegal"] + ["sum", "carried"] * (style.cells == "both") + ["final"] * bool(style.sums)
    )
    if style.cells == "totals" and not style.labelled:
        kinds = ["illegal"]  # a wrong last row of running totals is just another round
    kind = rng.choice(kinds)
    if kind == "final":
        # Such a sum is the column's own, without a penalty, and has a test of its own.
        if finals_of(turns)[name] + by == sum(turn.points for turn in turns if turn.name == name):
            return None
        return turns, finals_of(turns) | {name: finals_of(turns)[name] + by}
    by, target = rules.scaled(25) if kind == "illegal" else by, rules.scaled(rules.target)
    # Past the target, a carried slip would have changed how the game went on.
    near_the_end = any(
        t.name == name and (t.total < target) != (t.total + by < target) for t in turns
    )
    if not turns[at].points or near_the_end:
        return None
    slipped = [
        replace(turn, total=turn.total + by)
        if turn.name == name and (index == at or (index > at and kind != "sum"))
        else turn
        for index, turn in enumerate(turns)
    ]
    if kind == "illegal":
        slipped[at] = replace(slipped[at], points=turns[at].points + by)
    return slipped, finals_of(turns if kind == "sum" else slipped)


def rows_of(turns, finals, style):
    kinds = {"points": ["points"], "totals": ["total"], "both": ["points", "total"]}[style.cells]

    def cells(turn):
        return [
            getattr(turn, kind) or style.zilch if kind == "points" else turn.total for kind in kinds
        ]

    if style.shape == "list":
        heading = ["Player", *(["Score", "Total"] if len(kinds) > 1 else ["Score"])]
        body = [(turn.round, [turn.name, *cells(turn)]) for turn in turns]
        sums = [[name, *[""] * (len(kinds) - 1), total] for name, total in finals.items()]
    else:
        heading = [cell for name in finals for cell in [name, f"{name} total"][: len(kinds)]]
        by_place = {(turn.round, turn.name): cells(turn) for turn in turns}
        body = [
            (n, [c for name in finals for c in by_place.get((n, name), [""] * len(kinds))])
            for n in range(1, turns[-1].round + 1)
        ]
        sums = [[c for total in finals.values() for c in [*[""] * (len(kinds) - 1), total]]]
        if style.beside and style.cells == "both" and style.shape == "across":
            heading = [*finals, "", *finals]
            body = [(n, [*middle[::2], "", *middle[1::2]]) for n, middle in body]
            sums = [[*middle[::2], "", *middle[1::2]] for middle in sums]

    def row(label, middle, date="", remark=""):
        first = [label] * bool(style.rounds or (style.sums and style.labelled))
        return [*[date] * style.dates, *first, *middle, *[remark] * style.remarks]

    corner = "Player" if style.shape == "down" else "Round" if style.rounds else ""
    head = row(corner, heading, "Date", "Remarks")
    rounds = [
        row(style.rounds.format(n), middle, "19/6/2026", "new pen" * (n == 2)) for n, middle in body
    ]
    sums = [row("Total" * style.labelled, middle) for middle in sums]
    rows = [head, *sums * (style.sums == "above"), *rounds, *sums * (style.sums == "below")]
    if style.shape == "down":
        rows = [list(column) for column in zip(*rows, strict=True)]
    return [["Midsummer at the cabin"], []] * style.title + rows


def as_csv(rows, separator=","):
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows(rows)
    return out.getvalue().encode()


def seeded(seed, *, heading_names=False, everyone_scores=False, **rules):
    """Make a game and a layout. Nothing but its heading tells zeros or a copy from a figure."""
    rng = random.Random(seed)
    names = [*rng.sample(HEADING_NAMES, 4), *NAMES[:2]] if heading_names else NAMES
    history = thrown_game(rng, names, **rules)
    while everyone_scores and not _all_score_differently(history):
        history = thrown_game(rng, names, **rules)
    return rng, history, Style.random(rng)


def _all_score_differently(history):
    finals = list(totals(history).values())
    return len(set(finals)) == len(finals) and all(one.best_turn for one in figures(history.game))


def answered(data, rules, style, overrides=()):
    """Open the file, answering each question as somebody who knows the sheet would."""
    overrides = dict(overrides)
    sums = {"": "none", "above": "first", "below": "last"}["" if style.labelled else style.sums]
    while True:
        contents = open_file(data, rules, overrides)
        question = next((one.problem for one in contents.readings if one.problem), None)
        if not isinstance(question, Ambiguity):
            return contents
        assert question.key not in overrides
        true = (style.cells, style.shape, sums, "new")
        if not (answer := next((one for one in true if one in question.answers), None)):
            return contents
        overrides[question.key] = answer
