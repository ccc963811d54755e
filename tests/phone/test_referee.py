"""The referee must give the pad's keep, result and penalty: on the server, by link and offline."""

import random
import re

import pytest
from django.http import QueryDict

from scorekeeper.engine.notation import STAKES, Step, write_steps
from scorekeeper.explain.referee import judge_throw, judge_turn
from scorekeeper.explain.situation import situations_in
from scorekeeper.games.rule_packs import rule_pack
from scorekeeper.referee.forms import RefereeForm, as_fields
from tests.support.node import node
from tests.support.playing import random_histories, roll, said
from tests.support.seeds import seeds

GAMES = 500
RESULTS = {
    "zilch": "Zilch: nothing scores|It’s a zilch",
    "over": "That goes over the target",
    None: "Not enough|can’t bank that|None of these",
    "bank": "",
}
CERTAIN = {"wins": "wins the game", "shares": "shares the win", "loses": "loses the game"}


@pytest.fixture(scope="module")
def phone():
    with node("referee.js") as ask:
        yield lambda *question: ask(question)


def sentences(verdict):
    return [str(sentence) for sentence in (verdict.headline, *verdict.reasons)]


def told(verdict, rules):
    """Return the result and the penalties that a reader takes from the verdict's words."""
    words = said(" ".join(sentences(verdict)))

    def cost(why):
        found = re.search(rf"{why} costs ([\d ]+)", words)
        return int(found[1].replace(" ", "")) * rules.point_scale if found else 0

    return {
        "result": next(result for result, sign in RESULTS.items() if re.search(sign, words)),
        "certain": next((result for result, sign in CERTAIN.items() if sign in words), None),
        "third": cost("third zilch in a row, so it"),
        "blank": cost("zilch on the first throw"),
    }


def by_link(situation, dice):
    query = QueryDict(mutable=True)
    query.update(as_fields(situation, dice))
    form = RefereeForm(query, situation.rules)
    assert form.is_valid()
    return form.situation()


def compare(phone, history, rng):
    """Compare the two on random dice in one position. Yield what the pad made of each throw."""
    game = history.game
    key, (_, situation) = next(iter(situations_in(game).items()))
    questions = []
    for _ in range(12):
        stakes = bool(game.turn.open_offer) and rng.random() < 0.5
        hand = game.turn.offer.dice if stakes else game.turn.hand
        blank = "".join(sorted("223466"[:hand]))
        dice = rng.choice([blank, roll(rng, rng.randint(1, hand)), *[roll(rng, hand)] * 4])
        questions.append((dice, stakes))
    seats = [seat.as_dict() for seat in game.seats]
    plays = [write_steps(entry.action.play) for entry in history.entries()]
    its_key, answers = phone("judge", rule_pack(game.rules), seats, plays, questions)
    assert its_key == key
    for (dice, stakes), (pad, offline_keep, offline) in zip(questions, answers, strict=True):
        expected = {name: pad[name] for name in ("result", "certain", "third", "blank")}
        if pad["result"] != "bank" and pad["certain"] != "loses":
            expected["certain"] = None  # a win is not credited to a turn without points
        here, linked = (
            judge_throw(one.taking_stakes() if stakes else one, dice)
            for one in (situation, by_link(situation, dice))
        )
        assert (offline_keep, offline) == (pad["keep"], sentences(here))
        assert (here.keep and here.keep.dice, told(here, game.rules)) == (pad["keep"], expected)
        # A link does not hold the rivals' totals, so it may leave a certain result unsaid.
        assert linked.keep == here.keep
        assert told(linked, game.rules) in (expected, expected | {"certain": None})

        before = game.turn.play(STAKES) if stakes else game.turn
        if len(dice) == before.hand:
            whole = judge_turn(situation, (*before.steps, Step("throw", dice)), None)
            keep = whole.turn.throws[-1].keep
            assert (keep and keep.dice, told(whole, game.rules)) == (pad["keep"], expected)
            assert whole.turn.points == pad["points"]
        yield pad | {"lower": here.keeps[:1] != (here.keep,) and here.keep, "stakes": stakes}


def compare_in_game(phone, seed):
    rng = random.Random(seed)
    under_way = [history for history in random_histories(seed, upsets=0) if not history.game.over]
    positions = [*under_way[-3:], *rng.choices(under_way, k=3)]
    return [pad for history in positions for pad in compare(phone, history, rng)]


@pytest.mark.parametrize("seed", seeds(GAMES))
def test_the_referee_agrees_with_the_pad(phone, seed):
    assert compare_in_game(phone, seed)


@pytest.mark.slow
def test_they_agree_on_every_kind_of_outcome(phone):
    """An outcome must not pass by never occurring, however few seeds are run."""
    unmet = {*RESULTS, *CERTAIN, "third", "blank", "lower", "stakes"}
    for seed in range(GAMES):
        for pad in compare_in_game(phone, seed):
            unmet -= {pad["result"], pad["certain"] or "", *filter(pad.get, pad)}
        if not unmet:
            break
    assert unmet == set()
