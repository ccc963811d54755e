import random
from itertools import pairwise

import pytest

from scorekeeper.engine.actions import Correction, Undo
from scorekeeper.engine.rules import PRESETS, Rules
from scorekeeper.engine.scoring import scoring
from scorekeeper.engine.wording import number
from scorekeeper.explain import narration, rulebook
from scorekeeper.explain.consequences import consequences
from scorekeeper.explain.figures import figures
from scorekeeper.explain.warnings import warnings
from tests.support.playing import correct, played, random_histories, random_rules, said, then
from tests.support.seeds import seeds


def effects(history, action):
    return list(map(said, consequences(history.game, then(history, action).game)))


def test_a_correction_s_consequences():
    history = played("zilch", "skip", "zilch", "skip", "zilch")
    assert effects(history, correct(5, "total=1500")) == [
        "Åsa −500 → 1 500: a third zilch goes, now entered."
    ]
    assert effects(history, correct(2, "zilch")) == ["No total changes."]
    assert effects(played("total=10000", "zilch"), correct(1, "total=1000")) == [
        "Åsa 10 000 → 1 000.",
        "The game is no longer over.",
        "Åsa throws next.",
    ]
    struck = effects(played("total=1000", "skip", "total=350"), correct(1, "zilch"))[1]
    assert struck == "Round 2, Åsa is struck out. Åsa needs 1 000 to enter; this turn has 350."


@pytest.mark.parametrize(
    ("entries", "latest"),
    [
        (["total=1700"], "Åsa +1 700"),
        ([">1555"], "Åsa keeps 600"),
        (["zilch", Undo()], "Undone: Åsa: zilch"),
        (["total=9900", "skip", ">11"], "Åsa goes over: Bo receives 200"),
    ],
)
def test_the_latest_entry(entries, latest):
    assert said(narration.latest(played(*entries, ending="welfare"))) == latest


def test_a_right_to_left_name_is_set_apart_from_its_numbers():
    history = played("total=2000", players=("محمد", "Bo"))
    assert "\u2068محمد\u2069 2 000 → 1 050" in effects(history, correct(1, "total=1050"))[0]


def test_what_matters_now():
    history = played("total=1000", "zilch", "skip", "zilch", "total=9000")
    assert said(warnings(history.game)) == ("10 050 more to pass Åsa · A third zilch costs 500")


@pytest.mark.parametrize("seed", seeds(20))
def test_every_entry_can_be_described(seed):
    for before, after in pairwise(random_histories(seed)):
        assert said(narration.latest(after))
        if isinstance(after.log.top.action, Correction):
            assert all(map(said, consequences(before.game, after.game)))


def test_the_rulebook_follows_the_settings():
    def table(rules):
        return {said(row.name): said(row.points) for row in rulebook.scoring_rows(rules)}

    assert table(Rules())["Four of a kind"] == "800"
    assert "Four of a kind" not in table(PRESETS["farkle"])
    assert "Straight" not in table(Rules(dice=5))
    assert table(Rules(full_house="+250"))["Full house"] == "550"
    for seed in seeds(30):
        rules = random_rules(random.Random(seed))
        words = " ".join(map(said, [*rulebook.how_to_play(rules), *rulebook.rulings(rules)]))
        assert ("2s in one throw" in words) == rules.toxic_twos
        assert ("exactly 1" in words or "exactly 3" in words) == rules.exact


def test_figures_leave_out_skips():
    own = figures(played(">123456 >5 bank", "skip", "zilch", "skip", "skip").game)[0]
    assert (own.turns, own.mean_turn, own.best_turn, own.zilch_rate, own.hot_dice) == (
        (2, 775, 1550, 0.5, 1)
    )


@pytest.mark.parametrize("seed", seeds(200))
def test_every_example_in_the_rulebook_scores_what_it_says(seed):
    rules = random_rules(random.Random(seed))
    for row in rulebook.scoring_rows(rules):
        keep = scoring(rules).keep(row.dice, row.dice)
        worth = "Nothing" if not keep else "Wins at once" if keep.wins else number(keep.points)
        assert str(row.points) == worth, row
