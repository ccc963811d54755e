"""The rules that a household can choose from: the presets, and those that it has saved."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import count
from urllib.parse import urlencode

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import get_language

from scorekeeper.engine.errors import Refusal, Unreadable
from scorekeeper.engine.players import MAX_NAME_LENGTH, name_key, read_name
from scorekeeper.engine.rules import (
    PRESETS,
    REGIONAL_PRESETS,
    Rules,
    faults,
    read_rules,
    read_rules_code,
    rules_code,
)
from scorekeeper.engine.wording import Text, text
from scorekeeper.explain.settings import PRESET_ORIGINS, PRESET_TITLES, origin, summary, title
from scorekeeper.games.lists import latest_started
from scorekeeper.games.models import SavedRules, StoredGame
from scorekeeper.games.work import count_rules
from scorekeeper.households.membership import browsers_of, household_browsers
from scorekeeper.web.database import writing
from scorekeeper.web.network import public_origin
from scorekeeper.web.regions import active_region

TEAM_TARGET = 20_000
MAX_SAVED_RULES = 30


@dataclass(frozen=True, slots=True)
class RulesChoice:
    """A set of rules under the name that a page offers it by."""

    name: Text | str
    rules: Rules
    own_target: bool = True  # if not, a team game is offered `TEAM_TARGET`
    teams: bool = False
    saved: bool = False  # by this household, by a club, or by whoever sent a link to them

    @classmethod
    def coded(cls, code: str, name: str = "", *, teams: bool = False) -> "RulesChoice":
        rules, name = read_rules_code(code), usable_name(name)
        return cls(name or title(rules), rules, _fixes_target(code), teams, saved=bool(name))

    @property
    def own_name(self) -> str:
        """Give the name that a game keeps for these rules. A preset needs none."""
        return str(self.name) if self.saved else ""

    @property
    def key(self) -> str:
        """Tell this choice from the others, which may have the same rules, in every language."""
        return self.own_name or self.start_code

    @property
    def code(self) -> str:
        return rules_code(self.rules)

    @property
    def start_code(self) -> str:
        """Give the rules code, with a chosen target spelled out even if it is the preset's.

        A team game then keeps that target, and does not get `TEAM_TARGET`.
        """
        spelled = _fixes_target(self.code) or not self.own_target
        return self.code if spelled else f"{self.code},target:{self.rules.target}"

    @property
    def summary(self) -> object:
        return summary(self.rules)

    @property
    def origin(self) -> Text | None:
        """Say where a regional preset is from."""
        return None if self.saved else origin(self.rules)

    @property
    def for_teams(self) -> Rules:
        # The Play tab names `TEAM_TARGET` in full-size points, so it is not offered in tenths.
        as_it_is = self.own_target or self.rules.rounds or self.rules.point_scale > 1
        return self.rules if as_it_is else replace(self.rules, target=TEAM_TARGET)

    def in_game_to(self, target: int) -> Rules:
        """Give these rules for a game under way, which keeps its target unless they have one."""
        if self.own_target or faults(self.rules.as_dict() | {"target": target}):
            return self.rules
        return replace(self.rules, target=target)

    @property
    def team_code(self) -> str:
        return rules_code(self.for_teams)

    def link(self, request: HttpRequest) -> str:
        query = {"rules": self.start_code, "name": self.own_name, "teams": "on" * self.teams}
        asked = urlencode({key: value for key, value in query.items() if value}, safe=",:")
        return f"{public_origin(request)[0]}{reverse('home')}?{asked}"


def _fixes_target(code: str) -> bool:
    """Tell whether a rules code has a target that teams keep: a stated one, or a regional one."""
    return "target:" in code or code.strip().partition(",")[0].lower() in REGIONAL_PRESETS


def usable_name(stated: object) -> str:
    """Read the name of some rules from a link or a phone. A bad one must not stop a game."""
    try:
        return read_name(stated[:MAX_NAME_LENGTH]) if isinstance(stated, str) else ""
    except Unreadable:
        return ""


def name_among(choices: Iterable[RulesChoice], rules: Rules, preferred: str = "") -> str:
    """Give the name that these rules are saved under, or a blank. They may have several."""
    names = [choice.own_name for choice in choices if choice.saved and choice.rules == rules]
    return preferred if preferred in names else next(iter(names), "")


def rules_choices(request: HttpRequest) -> list[RulesChoice]:
    return [*preset_choices(), *saved_choices(request)]


def saved_choices(request: HttpRequest) -> list[RulesChoice]:
    saved = SavedRules.objects.filter(browser__in=browsers_of(request)).order_by("name")
    by_name = {row.name: row for row in saved}  # several of its browsers may have the same
    return [saved_choice(row.name, row.rules, row.teams) for row in by_name.values()]


def preset_choices() -> list[RulesChoice]:
    """List the presets, with those of the reader's own region first."""
    spoken = {get_language(), *active_region().languages}
    local = [name for name, (_, where) in PRESET_ORIGINS.items() if spoken.intersection(where)]
    names = dict.fromkeys([*local, *PRESETS])
    return [RulesChoice(PRESET_TITLES[name], PRESETS[name], _fixes_target(name)) for name in names]


def classic_among(choices: Iterable[RulesChoice]) -> RulesChoice:
    """Find the rules for a table's first game, whatever region's are listed first."""
    return next(one for one in choices if one.key == "classic" and not one.saved)


def saved_choice(name: str, settings: object, teams: bool) -> RulesChoice:
    count_rules(settings)
    return RulesChoice(name, read_rules(settings), teams=teams, saved=True)


def with_played(choices: list[RulesChoice], played: list[RulesChoice]) -> list[RulesChoice]:
    """Add rules that have been played to `choices`, unless a choice has them already."""
    offered = list(choices)
    for choice in played:
        if all(choice.rules != earlier.rules for earlier in offered):
            offered.append(choice)
    return offered


def played_in(game: StoredGame, choices: list[RulesChoice]) -> RulesChoice:
    """Find the choice that gives a game's rules, under the name that it had. Else make one."""
    rules, teams = read_rules_code(game.summary.rules), bool(game.summary.seats[0].team)
    name = game.name_of(rules)
    same = [one for one in choices if rules == one.rules or (teams and rules == one.for_teams)]
    named = [one for one in same if one.own_name == name]
    made = RulesChoice(name or title(rules), rules, saved=bool(name))
    return next(iter(named if name else named + same), made)


def last_played(request: HttpRequest) -> Rules:
    """Give the rules of the household's latest game, or else the classic ones."""
    game = latest_started(request).first()
    return played_in(game, preset_choices()).rules if game else PRESETS["classic"]


def offering(choices: list[RulesChoice], chosen: RulesChoice) -> list[RulesChoice]:
    """Put `chosen` first among the choices, unless it is one of them."""
    return choices if any(choice is chosen for choice in choices) else [chosen, *choices]


def matching(choices: Iterable[RulesChoice], wanted: RulesChoice) -> RulesChoice:
    """Find the choice that a form or a link means. If there is none, give `wanted` itself."""
    same = (one for one in choices if one.start_code == wanted.start_code)
    fitting = (one for one in same if one.teams >= wanted.teams)
    return next((one for one in fitting if wanted.own_name in ("", one.own_name)), wanted)


def save_rules(browser: str, choice: RulesChoice) -> None:
    name, values = str(choice.name), {"rules": choice.rules.as_dict(), "teams": choice.teams}
    saved = SavedRules.objects.filter(browser__in=household_browsers(browser))
    with writing():
        if saved.filter(name=name).update(**values):
            return
        if saved.values("name").distinct().count() >= MAX_SAVED_RULES:
            reason = text(
                "You can save up to {most} sets of rules. Delete one first.", most=MAX_SAVED_RULES
            )
            raise Refusal("too_long", reason)
        SavedRules.objects.update_or_create(browser=browser, name=name, defaults=values)


def forget_rules(browser: str, name: str) -> None:
    with writing():
        SavedRules.objects.filter(browser__in=household_browsers(browser), name=name).delete()


def unused_name(name: str, own: object, taken: Mapping[str, object]) -> str:
    """Add a number to a name if `taken`, which is by `name_key`, has other rules under it."""
    names = (f"{name[: MAX_NAME_LENGTH - 4]} {n}" if n > 1 else name for n in count(1))
    return next(one for one in names if taken.get(name_key(one), own) == own)
