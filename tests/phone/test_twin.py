"""The JavaScript engine must give the same results as the Python one."""

import json
import random
import sys
import unicodedata
from dataclasses import replace
from itertools import product
from typing import get_args

import pytest

from scorekeeper.engine import actions
from scorekeeper.engine.dice import every_throw
from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.engine.history import History
from scorekeeper.engine.notation import BANK, SKIP, STAKES, Step, write_steps
from scorekeeper.engine.players import Seat, filling_teams, name_key, read_seats, seat_alternately
from scorekeeper.engine.position import Reason
from scorekeeper.engine.prospects import certain_result
from scorekeeper.engine.rules import PRESETS
from scorekeeper.engine.scoring import scoring
from scorekeeper.engine.settings import SETTINGS
from scorekeeper.engine.settlement import Settlement
from scorekeeper.explain.referee import judge_throw
from scorekeeper.explain.situation import Situation, situations_in
from scorekeeper.exports.sheet import Sheet
from scorekeeper.formats.game_file import SavedGame, game_json
from scorekeeper.games.rule_packs import rule_pack
from scorekeeper.games.scoreboard import board_context
from tests.support.node import node
from tests.support.playing import (
    AT,
    TEAMS,
    NoTurnToChange,
    random_action,
    random_histories,
    random_rules,
    random_step,
    roll,
)
from tests.support.seeds import seeds
from tests.support.twin_json import plain

GAMES = 2000
EARLIER_WINNERS = ["Bo", "ÅSA", "åsa", "A", "b", "North"]
TABLES = [
    TEAMS,
    *([Seat(name) for name in ("Åsa", "محمد", "C" * 20, "🎲")[:n]] for n in (1, 2, 2, 3, 4)),
]


@pytest.fixture(scope="module")
def twin():
    with node("twin.js") as ask:
        yield lambda *question: ask(question)


def refusal(error):
    return [getattr(error, "code", "unreadable"), str(error)]


def state_of(history):
    game, board = history.game, board_context(history, EARLIER_WINNERS)
    throws = [replace(throw, keep=throw.keep and throw.keep.dice) for throw in game.turn.throws]
    turn = replace(game.turn, steps=write_steps(game.turn.steps), throws=throws)
    state = {
        "position": game.position,
        "turn": None if game.over else turn,
        "allowed": None if game.over else [game.turn.may_throw, game.turn.may_bank],
        "aside": None if game.over else game.turn.kept_dice,
        "counts": [history.revision, history.steps, history.reworked_steps],
        "stacks": [bool(history.done), bool(history.undone)],
        "board": board,
        "fate": None
        if game.over
        else certain_result(game.position, replace(game.turn, result="bank")),
    }
    return plain(state)


def risky_play(rng, game):
    """Return a play that is often illegal on purpose, or that few real throws would give."""
    turn = game.turn
    step = rng.choice(
        [
            *(BANK, SKIP, STAKES),
            Step("total", points=rng.choice([0, 70, 100, 350, 1000, turn.room or 200_000])),
            Step("throw", roll(rng, rng.choice([turn.hand, 3]))),
            Step("keep", roll(rng, turn.hand), roll(rng, rng.randint(1, 2))),
            Step("keep", keep=rng.choice("1122") * turn.hand),
        ]
    )
    place = rng.choice(
        [{}] * 5 + [{name: rng.randint(0, 2)} for name in ("player", "turn", "step")]
    )
    return actions.Play((step,) * rng.choice([1, 1, 1, 2]), **place)


def random_game(seed):
    """Return the last history, the actions tried, and the history or refusal that each gave."""
    rng = random.Random(seed)
    history = History.start(random_rules(rng), rng.choice(TABLES))
    upsets, tried, results = rng.choice([0, 0.05, 0.3]), [], []
    while len(tried) < 60 and (upsets or not history.game.over):
        game, is_legal = history.game, False
        try:
            if game.over or rng.random() < upsets:
                action = random_action(rng, history)
            elif rng.random() < 0.2:
                action = risky_play(rng, game)
            else:
                action = actions.Play((random_step(rng, game.turn.without_waiting_throw()),))
                is_legal = True
        except NoTurnToChange:
            continue
        tried.append(action)
        try:
            history = history.enter(action, AT)
            results.append(history)
        except ScorekeeperError as error:
            assert not is_legal, error
            results.append(refusal(error))
    return history, tried, results


def cell_of(cell):
    return cell and {
        "number": cell.line.number,
        "result": cell.line.result,
        "points": cell.points,
        "total": cell.total,
        "marks": [symbol for symbol, _ in cell.marks],
        "was": cell.was,
        "spoken": cell.spoken,
    }


def note_of(note):
    what = "The rules were changed" if str(note.what).startswith("Rules changed") else note.what
    return {"what": what, "comment": note.comment}


def compare_engines(twin, history, tried, results):
    file = game_json(SavedGame("id", AT, history))
    rules = [history.first.rules, *(a.rules for a in tried if isinstance(a, actions.ChangeRules))]
    game = {
        "beginning": {"id": "id", "started": AT, **file["history"], "entries": None},
        "packs": [rule_pack(one) for one in rules],
        "earlierWinners": EARLIER_WINNERS,
        "entries": [actions.write_action(action) | {"at": AT} for action in tried],
    }
    played, sheet = twin("play", game), Sheet(history.game)
    for number, (own, its) in enumerate(zip(results, played["steps"], strict=True)):
        expected = state_of(own) if isinstance(own, History) else own
        assert its == expected, f"entry {number}: {tried[number]}"
    assert played["file"] == json.loads(json.dumps(file))
    assert played["rounds"] == plain([map(cell_of, cells) for cells in sheet.rounds])
    assert played["notes"] == plain(map(note_of, sheet.notes))
    assert played["rematch"] == [s.as_dict() for s in history.game.position.rematch_seats()]


@pytest.mark.parametrize("seed", seeds(GAMES))
def test_both_engines_agree_after_every_step(twin, seed):
    compare_engines(twin, *random_game(seed))


def features_of(history, results):
    """Yield the settings, actions, refusals and endings that occur in a random game."""
    for result in results:
        if not isinstance(result, History):
            yield result[0]
        elif outcome := result.game.position.outcome:
            yield outcome.reason
    yield from ((name, getattr(history.first.rules, name)) for name in SETTINGS)
    yield from (type(entry.action) for entry in history.entries())
    for settlement in (line.settlement for line in history.game.lines()):
        yield from (name for name in settlement.__slots__ if getattr(settlement, name))
    if len(history.game.position.winners) > 1:
        yield "shared"


def test_both_engines_agree_on_every_feature(twin):
    """Something new must not pass by never being played, however few seeds are run."""
    unmet = {(name, v) for name in set(SETTINGS) - {"target"} for v in SETTINGS[name].usual}
    unmet |= {*get_args(Reason), *actions.ACTIONS.values(), *Settlement.__slots__, "shared"}
    unmet |= {"below_opening", "below_minimum", "bad_step", "must_roll", "must_keep_all"}
    unmet |= {"wrong_player", "wrong_place", "reaches_target", "in_pit"}
    for seed in range(GAMES):
        history, tried, results = random_game(seed)
        if new := unmet.intersection(features_of(history, results)):
            print("seed", seed)
            compare_engines(twin, history, tried, results)
            unmet -= new
        if not unmet:
            break
    assert unmet == set()


@pytest.mark.parametrize("new", [{"lucky_sevens": False}, {"ending": "sudden_death"}])
def test_a_setting_or_ending_that_the_phone_lacks_is_refused(twin, new):
    pack = rule_pack(PRESETS["classic"])
    assert twin("compile", pack) == 6
    _, reason = twin("compile", pack | {"settings": pack["settings"] | new})
    assert "This page is out of date" in reason


@pytest.mark.parametrize("seed", seeds(30))
def test_every_throw_has_the_same_keeps_and_tapping_dice_reaches_each(twin, seed):
    rules = random_rules(random.Random(seed))
    throws = list(every_throw(rules.dice))
    keeps = [scoring(rules).keeps(throw) for throw in throws]
    assert twin("keeps", rule_pack(rules), throws) == [
        [[keep.dice, keep.points, keep.wins, str(keep.breakdown)] for keep in some]
        for some in keeps
    ]
    # Own scores can overlap in any way. Such a keep is entered by tapping only its dice.
    rules = replace(rules, own_scores=())
    assert twin("reachable", rule_pack(rules), throws) == [
        sorted(keep.dice for keep in scoring(rules).keeps(throw)) for throw in throws
    ]


@pytest.mark.parametrize("seed", seeds(120))
def test_the_referee_gives_the_same_verdict(twin, seed):
    rng = random.Random(seed)
    history = rng.choice([h for h in random_histories(seed, upsets=0) if not h.game.over][-8:])
    game, rules = history.game, history.game.rules
    situation, seats, plays = Situation(rules), None, []
    if seed % 5:
        situation, seats = (
            next(iter(situations_in(game).values()))[1],
            [s.as_dict() for s in game.seats],
        )
        plays = [write_steps(entry.action.play) for entry in history.entries()]
    carried = [game.turn.points + game.turn.bonus + more for more in (50, 100)]
    claims = [
        (roll(rng, rng.randint(1, rules.dice)), rng.choice([None, 0, 50, 70, 100, 500, *carried]))
        for _ in range(60)
    ]
    verdicts = twin("verdicts", rule_pack(rules), seats, plays, claims)
    for claim, (*its, reasons) in zip(claims, verdicts, strict=True):
        own = judge_throw(situation, *claim)
        assert its == [own.right, str(own.headline)]
        assert reasons == plain(own.reasons)[: len(reasons) if own.right is False else None]


def test_the_same_names_count_as_one(twin):
    letters = (chr(point) for point in range(sys.maxunicode))
    cased = [c for c in letters if c.upper() != c.lower() and unicodedata.category(c) != "Cn"]
    names = [*cased, *(c.casefold() for c in cased), "a  b", " A b", "A\u030asa", "åsa"]
    pairs = set(zip(map(name_key, names), twin("nameKeys", names), strict=True))
    assert len(pairs) == len({own for own, _ in pairs}) == len({its for _, its in pairs})


@pytest.mark.parametrize(
    "table",
    [
        *("A", "A|a", "A| ", "A|B\x07", "A|" + "🎲" * 40, "A|" + "x" * 41, " A |ß|SS"),
        *("|".join(map(str, range(count))) for count in (20, 21)),
        *("A/N|B", "A/N|B/n", "A/N|B/N|C/E|D/E|F/n", "A/N|B/" + "x" * 41),
    ],
)
def test_the_same_tables_can_be_seated(twin, table):
    stated = [
        dict(zip(("name", "team"), seat.split("/"), strict=False)) for seat in table.split("|")
    ]
    try:
        own = [seat.as_dict() for seat in seat_alternately(read_seats(stated))]
    except ScorekeeperError as error:
        own = refusal(error)
    assert twin("seats", stated) == own


def test_blank_teams_are_filled_in_alike(twin):
    for teams in product(["", " ", "Reds", "reds ", "Team 2"], repeat=4):
        seats = [Seat("A", team) for team in (*teams, "")]
        stated = [{"name": seat.name, "team": seat.team} for seat in seats]
        assert twin("fillingTeams", stated) == [seat.as_dict() for seat in filling_teams(seats)]
