"""An empty score sheet to fill in with a pencil, with its rules on it."""

from scorekeeper.engine.rules import Rules
from scorekeeper.engine.wording import Text, joined, plural, text
from scorekeeper.explain.looks import COLOURS
from scorekeeper.exports.paper import Paper, missing_font_remark, rules_on_paper
from scorekeeper.exports.typesetting import typeset

PLAYERS = 6
USUAL_TURN = 500  # points
# However small or large the target, the grid needs this many rows. The most fill a page.
LEAST_ROUNDS, MOST_ROUNDS = 10, 35


def write_blank_pdf(
    rules: Rules, *, name: str = "", paper: Paper = "a4", language: str = "en"
) -> bytes:
    """Make the PDF. `name` is what the players call these rules."""
    data = {
        "lead": joined("  ·  ", filter(None, [name, _goal(rules)])),
        "remarks": missing_font_remark([name]),
        "colours": COLOURS[:PLAYERS],
        "rounds": _rounds(rules),
        "rules": rules_on_paper(rules, name),
        "words": {
            "sheet": text("Score sheet"),
            "date": text("Date"),
            "name": text("Name"),
            "round": text("Round"),
            "total": text("Total"),
        },
    }
    return typeset("blank_sheet.typ", data, [name], paper, language)


def _goal(rules: Rules) -> Text:
    if rules.rounds:
        return plural("Most points after {n} round", "Most points after {n} rounds", rules.rounds)
    return text("Play to {target}", target=rules.scaled(rules.target))


def _rounds(rules: Rules) -> tuple[int, int]:
    """Give the least and the most rows that suit the rules. The page's room decides between."""
    if rules.rounds:
        return rules.rounds, rules.rounds
    least = min(max(rules.target // USUAL_TURN, LEAST_ROUNDS), MOST_ROUNDS)
    return least, least * 3 // 2
