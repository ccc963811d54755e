"""Short descriptions of a set of rules: its title, its values, and how it differs from others."""

from collections.abc import Iterator
from math import gcd

from scorekeeper.engine.dice import spaced, throws_of
from scorekeeper.engine.rules import ANY_FIVE_WIN, PRESETS, Rules, differing, nearest_preset
from scorekeeper.engine.scoring import scoring
from scorekeeper.engine.settings import SETTINGS, worded_for
from scorekeeper.engine.settings.kinds import WIN, OwnScores, Pits, Ranges, Value
from scorekeeper.engine.wording import Joined, Text, joined, number, signed, text

MAX_OWN_SCORES_NAMED = 2
# The usual scores and ending, with no threshold and no penalty.
PLAIN = Rules(opening=0, minimum_bank=0, zilch_penalty=0)
PRESET_TITLES: dict[str, Text | str] = {
    "classic": text("Classic"),
    "family": text("Family"),
    "farkle": "Farkle",
    "boxed": text("Shop-bought Farkle"),
    "zilch": "Zilch",
    "ten_rounds": text("Ten rounds"),
    "zehntausend": "Zehntausend",
    "cinq_mille": "Cinq mille",
    "dix_mille": "Dix mille",
    "diez_mil": "Diez mil",
    "tysiac": "Tysiąc",
    "kostky": "Kostky",
    "tavern": text("Tavern"),
}
# Where each regional preset is played, and the languages of those who are offered it first.
PRESET_ORIGINS: dict[str, tuple[Text, tuple[str, ...]]] = {
    "zehntausend": (text("From Germany"), ("de",)),
    "cinq_mille": (text("From France"), ("fr",)),
    "dix_mille": (text("From France"), ("fr",)),
    "diez_mil": (text("From Spanish-speaking countries"), ("es",)),
    "tysiac": (text("From Poland"), ("pl",)),
    "kostky": (text("From Czechia"), ("cs", "sk")),
    "tavern": (text("From a video game"), ()),
}


def value_label(name: str, value: Value, rules: Rules) -> Text | Joined | str:
    """Write a setting's value in the points of a table that plays by `rules`."""
    setting = SETTINGS[name]
    if label := setting.rulebook_text(value).label:
        return label
    shown = setting.kind.scaled(value, rules.point_scale)
    if isinstance(shown, bool):
        return text("Yes") if shown else text("No")
    if isinstance(shown, int):
        return number(shown) if shown else text("Off")
    if isinstance(shown, str):
        return signed(int(shown)) if shown.startswith("+") else shown.replace("x", "×")
    return _pits(shown) if isinstance(setting.kind, Ranges) else _some_own_scores(shown)


def filled_in(words: Text, name: str, rules: Rules) -> Text:
    """Put a setting's value and the target into one of the sentences that it declares."""
    value = value_label(name, getattr(rules, name), rules)
    return Text(words.template, {"points": value, "target": rules.scaled(rules.target)})


def _pits(pits: Pits) -> Joined:
    return joined(", ", (joined("–", map(number, pit)) for pit in pits))


def worth_label(worth: int | str) -> Text | str:
    """Return the label for a value in `own_scores`, which is given in the table's points."""
    if isinstance(worth, int):
        return number(worth) if worth else text("Nothing")
    assert worth == WIN
    return text("Wins the game")


def _some_own_scores(scores: OwnScores) -> Text | Joined:
    named: list[object] = [
        text("{what} ({detail})", what=spaced(dice), detail=worth_label(worth))
        for dice, worth in scores[:MAX_OWN_SCORES_NAMED]
    ]
    if more := len(scores) - len(named):
        named.append(text("{n} more", n=more))
    return joined(", ", named) if named else text("None")


def stated(name: str, value: Value, rules: Rules) -> Text:
    label = worded_for(rules)[name].label
    return text("{setting}: {value}", setting=label, value=value_label(name, value, rules))


def differences(rules: Rules, other: Rules) -> list[Text]:
    """Describe each setting in which `rules` differ from `other`."""
    return [stated(name, value, rules) for name, value in differing(rules, other).items()]


def title(rules: Rules) -> Text | str:
    preset, changed = nearest_preset(rules)
    if changed:
        return text("{preset} with house rules", preset=PRESET_TITLES[preset])
    return PRESET_TITLES[preset]


def origin(rules: Rules) -> Text | None:
    """Say where these rules are from, if they are exactly a regional preset."""
    return next(
        (where for name, (where, _) in PRESET_ORIGINS.items() if PRESETS[name] == rules), None
    )


def in_full(rules: Rules) -> Joined:
    """Name the nearest preset, and every difference from it."""
    preset = nearest_preset(rules)[0]
    return joined(", ", [PRESET_TITLES[preset], *differences(rules, PRESETS[preset])])


def summary(rules: Rules) -> Joined:
    """Sum up the rules in a line."""
    return joined(" · ", special_rules(rules))


def special_rules(rules: Rules) -> Iterator[Text]:
    """Name everything in force that differs from plain play, or from the nearest preset."""
    special = differing(rules, PLAIN) | nearest_preset(rules)[1]
    for name in sorted(special, key=_place_in_summary):
        setting, value = worded_for(rules)[name], special[name]
        if setting.why_inapplicable(rules):
            continue
        if name == "own_scores":
            any_five_wins, others = split_own_scores(rules)
            if any_five_wins:
                yield text("Any five of a kind wins")
            for dice, worth in setting.kind.scaled(others, rules.point_scale):
                yield text("{setting}: {value}", setting=spaced(dice), value=worth_label(worth))
        elif brief := setting.rulebook_text(value).brief:
            yield filled_in(brief, name, rules)
        else:
            is_on = value is True and _is_a_switch(name)
            yield setting.label if is_on else stated(name, value, rules)


def split_own_scores(rules: Rules) -> tuple[bool, OwnScores]:
    """Tell whether any five of a kind wins, which is said once, and give the other own scores."""
    if not set(ANY_FIVE_WIN) <= set(rules.own_scores):
        return False, rules.own_scores
    return True, tuple(score for score in rules.own_scores if score not in ANY_FIVE_WIN)


def _place_in_summary(name: str) -> tuple[bool, int, int]:
    """Put first what changes every throw, since a list may show only the start of a summary."""
    is_minor = name not in ("dice", "point_scale")
    return is_minor, SETTINGS[name].group.value, list(SETTINGS).index(name)


def _is_a_switch(name: str) -> bool:
    return all(isinstance(usual, bool) for usual in SETTINGS[name].usual)


def cautions(rules: Rules) -> Iterator[Text]:
    """Warn of effects of these rules that the players may not have intended."""
    if rules.exact and (least := _least_keep(rules)) > _finest_step(rules):
        yield text(
            "Someone could get stuck: they might need less than {points} to hit the target,"
            " and no dice score that little.",
            points=rules.scaled(least),
        )
    if not rules.rounds and any(end > rules.target for _, end in rules.pits):
        yield text(
            "A pit goes past the target, which is {target}.", target=rules.scaled(rules.target)
        )
    for name in nearest_preset(rules)[1]:
        # One button sets four, five and six of a kind together, so do not warn about six.
        if name != "six_of_a_kind" and (why := SETTINGS[name].why_inapplicable(rules)):
            label = SETTINGS[name].label
            yield text("“{setting}” makes no difference. {why}", setting=label, why=why)
    for dice, _ in rules.own_scores:
        if len(dice) > rules.dice:
            why = text("You need six dice for that.")
            yield text("“{setting}” makes no difference. {why}", setting=spaced(dice), why=why)


def _least_keep(rules: Rules) -> int:
    keeps = scoring(rules).keeps
    return min(keep.points for throw in throws_of(rules.dice) for keep in keeps(throw))


def _finest_step(rules: Rules) -> int:
    """Return the number that every distance to the target is a multiple of."""
    others = (rules.no_score, rules.zilch_penalty, rules.blank_penalty, rules.high_stakes)
    scores = (part.points for part in scoring(rules).combinations)
    return gcd(rules.target, *scores, *(one for one in others if isinstance(one, int)))
