import random
from itertools import pairwise

import pytest

from scorekeeper.engine.actions import ChangeRules, Correction, Undo
from scorekeeper.engine.notation import read_steps
from scorekeeper.engine.rules import PRESETS, Rules, read_rules_code
from scorekeeper.engine.scoring import scoring
from scorekeeper.engine.wording import number
from scorekeeper.explain import narration, rulebook
from scorekeeper.explain.consequences import consequences
from scorekeeper.explain.figures import figures
from scorekeeper.explain.settings import cautions, summary
from scorekeeper.explain.teaching import extra_dice
from scorekeeper.explain.warnings import warnings
from tests.support.playing import correct, played, random_histories, random_rules, said, then
from tests.support.seeds import seeds


def effects(history, action):
    return list(map(said, consequences(history.game, then(history, action).game)))


def test_only_a_side_that_has_banked_can_go_off_the_board():
    history = played("total=500", preset="farkle")
    assert effects(history, ChangeRules(PRESETS["classic"])) == [
        "Åsa 500 → 0: no longer on the board.",
        "Åsa’s turn in round 1 no longer counts. "
        "Åsa needs 1 000 to get on the board, but has only 500.",
    ]


def test_a_correction_s_consequences():
    history = played("zilch", "skip", "zilch", "skip", "zilch")
    assert effects(history, correct(5, "total=1500")) == [
        "Åsa −500 → 1 500: 1 zilch penalty is dropped, now on the board."
    ]
    assert effects(history, correct(2, "zilch")) == ["Nobody’s total changes."]
    assert effects(played("total=10000", "zilch"), correct(1, "total=1000")) == [
        "Åsa 10 000 → 1 000.",
        "The game isn’t over after all.",
        "Åsa throws next.",
    ]
    struck = effects(played("total=1000", "skip", "total=350"), correct(1, "zilch"))[1]
    assert struck == (
        "Åsa’s turn in round 2 no longer counts. "
        "Åsa needs 1 000 to get on the board, but has only 350."
    )


@pytest.mark.parametrize(
    ("entries", "latest"),
    [
        (["total=1700"], "Åsa +1 700"),
        ([">1555"], "Åsa keeps 600"),
        (["zilch", Undo()], "Undone: Åsa’s zilch"),
        (["total=9900", "skip", ">11"], "Åsa goes over: Bo gets 200"),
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
        worth = (
            "Nothing" if not keep else "Wins the game" if keep.wins else number(keep.scaled_points)
        )
        assert str(row.points) == worth, row


@pytest.mark.parametrize(
    ("rules", "goal"),
    [
        (Rules(), "Race the others to 10 000 points."),
        (Rules(ending="exact", target=5000), "Race the others to exactly 5 000 points."),
        (PRESETS["ten_rounds"], "Have the most points after 10 rounds."),
    ],
)
def test_the_rulebook_begins_with_the_goal(rules, goal):
    assert said(next(rulebook.how_to_play(rules))).startswith(goal)


def test_the_rulebook_shows_a_turn_in_dice():
    examples = [one for rule in rulebook.how_to_play(Rules()) for one in rule.examples]
    assert [(one.kept, one.left, said(one.words)) for one in examples] == [
        ("1555", "24", "600 points: three 5s and a 1"),
        ("1", "3", "Another 100, so 700 in all."),
        ("", "23", "Zilch: nothing scores."),
        ("114445", "", "650 points: three 4s, two 1s and a 5"),
        ("111", "246", "1 000 points. You’re on!"),
    ]


@pytest.mark.parametrize("seed", seeds(200))
def test_every_step_of_the_rulebook_has_words_and_legal_examples(seed):
    rules = random_rules(random.Random(seed))
    for rule in rulebook.how_to_play(rules):
        assert said(rule)
        for example in rule.examples:
            keeps = scoring(rules).keeps(example.throw)
            assert example.kept == (keeps[0].dice if keeps else "")


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        (PRESETS["family"], "500 to get on the board"),
        (
            Rules(target=5000, toxic_twos=True),
            "Play to 5 000 · 1 000 to get on the board · 300 before you can stop · "
            "Three zilches cost 500 · Toxic twos",
        ),
        (Rules(opening=0, minimum_bank=0, zilch_penalty=0), "Everyone starts on the board"),
        (
            Rules(opening=500, minimum_bank=0, zilch_penalty=0, dice=5, straight=3000),
            "5 dice · 500 to get on the board",
        ),
    ],
)
def test_the_summary_names_what_is_in_force_whether_inherited_or_not(rules, words):
    assert said(summary(rules)) == words


def test_the_choices_for_extra_dice_say_what_they_score():
    for choice in list(extra_dice(Rules()))[:-1]:
        scores = scoring(choice.applied_to(Rules()))
        four, five = (number(scores.keep(dice, dice).points) for dice in ("4444", "44444"))
        assert str(choice.words) == f"Four 4s are {four}, five are {five}"


@pytest.mark.parametrize(
    ("entry", "label"),
    [
        ("zilch", "Undo Åsa’s zilch"),
        ("total=1700", "Undo Åsa’s 1 700"),
        (">1555", "Undo Åsa’s last throw"),
        ("skip", "Undo Åsa’s last turn"),
    ],
)
def test_undo_names_what_it_takes_back(entry, label):
    assert said(narration.undo_label(played(entry).done.top)) == label


@pytest.mark.parametrize(
    ("play", "words"),
    [
        ("total=700", "typed 700"),
        ("112233>112233 >5 bank", "threw 1 1 2 2 3 3 and kept 1 1 2 2 3 3, kept 5, banked"),
    ],
)
def test_a_turn_is_told_without_notation(play, words):
    assert said(narration.steps_in_words(read_steps(play), Rules())) == words


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("tysiac,pits:9000-11000", ["A pit goes past the target, which is 1 000."]),
        ("tysiac,pits:9000-10000", []),
        ("ten_rounds,pits:9000-11000", []),
    ],
)
def test_a_pit_past_the_target_gets_a_caution(code, expected):
    assert list(map(said, cautions(read_rules_code(code)))) == expected
