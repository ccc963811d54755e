"""Writes a game as a PDF. Everything reaches typst as JSON data, so no name can become markup."""

from collections.abc import Iterator
from typing import Any

from scorekeeper.engine.dice import without
from scorekeeper.engine.errors import Unreadable
from scorekeeper.engine.position import Position
from scorekeeper.engine.wording import Text, joined, listed, number, plural, shortened, text
from scorekeeper.explain.awards import awards
from scorekeeper.explain.looks import COLOURS, Looks, looks_for, names_in
from scorekeeper.explain.records import place_of_side
from scorekeeper.exports.chart import Chart, Rounds, chances_chart, short_name, totals_chart
from scorekeeper.exports.paper import (
    Paper,
    missing_font_remark,
    person,
    rules_heading,
    rules_on_paper,
)
from scorekeeper.exports.pdf_grid import grids, is_in_final_round, printed_columns, turn_in_words
from scorekeeper.exports.sheet import Sheet
from scorekeeper.exports.typesetting import has_font_for, typeset

# Laying out one throw takes typst about 100 kB.
MAX_THROWS = 5000
MAX_NAME_BESIDE_THROWS = 20
MAX_NAME_IN_CHART = 16


def write_pdf(
    sheet: Sheet,
    date: str = "",
    *,
    title: str = "",
    rules_name: str = "",
    looks: Looks | None = None,
    paper: Paper = "a4",
    language: str = "en",
    rules: bool = False,
    throws: bool = False,
    chances: Rounds = (),
    chances_title: object = "",
) -> bytes:
    """Make the PDF. A usual game is one page, which the rules, chances and throws follow."""
    if throws and sum(len(cell.line.turn.throws) for cell in sheet.cells) > MAX_THROWS:
        reason = text("A PDF has room for {most} throws. Save it without them.", most=MAX_THROWS)
        raise Unreadable(reason)
    game, position = sheet.game, sheet.game.position
    looks = looks or looks_for(names_in(position))
    other_text = [title, rules_name, *(note.comment for note in sheet.notes)]
    how_it_went = text("How the game went")
    details = [date, rules_heading(game.rules, rules_name)]
    data = {
        **_headlines(sheet, title),
        "details": joined("  ·  ", filter(None, details)),
        "remarks": [
            *filter(None, [sheet.stopped]),
            *(_undrawn_names(sheet) or missing_font_remark(other_text)),
        ],
        "standings": list(_standings(position, looks)),
        "awards": [person(looks, a.name, title=a.title, figure=a.figure) for a in awards(game)],
        "teams": position.teams,
        "parts": list(grids(sheet, looks)) if sheet.cells else [],
        "has_final_round": any(map(is_in_final_round, sheet.cells)),
        "has_edits": any(cell.line.record.amendments for cell in sheet.cells),
        "notes": [
            (note.what, text("“{words}”", words=note.comment) if note.comment else None)
            for note in sheet.notes
        ],
        "chart": _chart(totals_chart(sheet), looks, how_it_went) if sheet.cells else None,
        "chances": _chart(chances_chart(sheet, chances), looks, chances_title) if chances else None,
        "rules": rules_on_paper(game.rules, rules_name) if rules else None,
        "throws": list(_throws(sheet, looks)) if throws else [],
        "words": _words(),
    }
    return typeset("sheet.typ", data, [*names_in(position), *other_text], paper, language)


def _words() -> dict[str, Text]:
    return {
        "round": text("Round"),
        "total": text("Total"),
        "points": text("Points"),
        "columns": text("Each turn’s points, and then the new total."),
        "final": text("final round"),
        "edited": text("edited or disputed: see the notes"),
        "notes": text("Notes and edits"),
        "throws": text("Every throw"),
        "kept": text("The dark dice were kept."),
        "typed": text("points typed in"),
    }


def _headlines(sheet: Sheet, title: str) -> dict[str, object]:
    """Give the title and the line under it. A finished game without a title has its result."""
    position = sheet.game.position
    if not position.outcome:
        name = position.players[position.thrower].name
        lead = text("Not finished yet. {name} throws next.", name=name)
        target = position.rules.scaled(position.rules.target)
        return {"title": title or text("A game of {target}", target=target), "lead": lead}
    if title:
        return {"title": title, "lead": joined("  ·  ", [sheet.result, sheet.how_it_ended])}
    return {"title": sheet.result, "lead": sheet.how_it_ended}


def _standings(position: Position, looks: Looks) -> Iterator[dict[str, Any]]:
    for index in position.standings():
        side, place = position.sides[index], place_of_side(position, index)
        yield person(
            looks,
            side.name,
            place=place,
            rank=int(place.lstrip("=") or 0),
            figure=number(position.rules.scaled(side.total)),
            won=side in position.winners,
            under=_under_name(position, index),
        )


def _under_name(position: Position, side: int) -> Text | str | None:
    """Name a team's players, and mark whoever has left. A lone player gets their rounds."""
    if position.alone and not position.teams and position.last_round:
        return plural("in {n} round", "in {n} rounds", position.last_round)
    players = [player for player in position.players if player.side == side]
    if not position.teams:
        return None if players[0].present else text("left the game")
    return listed(
        player.name if player.present else str(text("{name} (left)", name=player.name))
        for player in players
    )


def _undrawn_names(sheet: Sheet) -> list[Text]:
    seats = [
        str(seat)
        for seat, column in enumerate(printed_columns(sheet), start=1)
        if not has_font_for(column.name + column.team)
    ]
    words = plural(
        "The server has no font for the name of player {seats}.",
        "The server has no font for the names of players {seats}.",
        len(seats),
        seats=", ".join(seats),
    )
    return [words] if seats else []


def _chart(chart: Chart, looks: Looks, title: object) -> dict[str, Any]:
    return {
        "title": title or chart.title,
        "axis": text("Round"),
        "rounds": chart.rounds,
        "round_ticks": list(chart.round_ticks(most=12))[1:],
        "low": chart.low,
        "high": chart.high,
        "ticks": list(chart.ticks.items()),
        "goal": chart.goal,
        "curves": [
            person(looks, curve.name, dashes=curve.dashes, points=curve.points)
            | {"label": short_name(curve.name, MAX_NAME_IN_CHART)}
            for curve in chart.curves
        ],
    }


def _throws(sheet: Sheet, looks: Looks) -> Iterator[dict[str, Any]]:
    for cell in sheet.cells:
        turn = cell.line.turn
        throws = []
        for throw in turn.throws:
            kept = throw.keep.dice if throw.keep else ""
            if throw.dice or kept:
                points = (
                    number(turn.rules.scaled(throw.keep.points + throw.bonus)) if throw.keep else ""
                )
                throws.append((kept, without(throw.dice, kept), points))
        yield {
            "round": str(cell.line.round),
            "name": shortened(cell.name, MAX_NAME_BESIDE_THROWS),
            "colour": COLOURS[looks.of(cell.name).colour],
            "throws": throws,
            "typed": turn.typed,
            "points": turn_in_words(cell),
        }
