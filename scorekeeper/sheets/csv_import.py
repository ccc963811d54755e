"""Playing a spreadsheet's turns through the engine, and checking every number that it states."""

from collections.abc import Iterator
from contextlib import contextmanager

from ..engine.actions import Join, Play, TableChange, read_action
from ..engine.errors import Refusal, Unreadable
from ..engine.game import Game
from ..engine.history import History
from ..engine.notation import SKIP, ZILCH, Step, Steps, read_steps
from ..engine.players import Seat, name_key, read_name, read_seats
from ..engine.record import Line
from ..engine.rules import STEP, Rules, read_rules_code
from ..engine.wording import Text, quoted, text
from .audit import Audit
from .cells import plain, read_number, read_score
from .csv_layouts import read_tally
from .game_file import read_json
from .paper_layout import Cells
from .tally import Tally

Stated = dict[str, str]
STATES_A_TURN = ("play", "points", "result")


def read_csv(content: str, default_rules: Rules, cells: Cells | None = None) -> Audit:
    tally = read_tally(content, default_rules, cells)
    audit = Audit(History.start(*_setup(tally, default_rules)), remarks=tally.remarks)
    played = [i for i, (_, s) in enumerate(tally.turns) if any(map(s.get, STATES_A_TURN))]
    for index, (row, stated) in enumerate(tally.turns):
        if audit.full:
            return audit
        with _naming(row):
            _enter_changes(audit, stated.get("before"))
            if played and index <= played[-1]:
                _enter_turn(audit, row, stated)
            _enter_changes(audit, stated.get("after"))
    for audit.row, player, total in tally.closing:
        with _naming(audit.row):
            _check_closing(audit, player, total)
    return audit


@contextmanager
def _naming(row: int) -> Iterator[None]:
    try:
        yield
    except (Unreadable, Refusal) as error:
        raise Unreadable(text("Row {row}: {reason}", row=row, reason=error.reason)) from None


def _setup(tally: Tally, rules: Rules) -> tuple[Rules, tuple[Seat, ...]]:
    seats = {name_key(name): {"name": name} for name in tally.names}
    exported: tuple[Seat, ...] = ()
    for row, stated in tally.turns:
        with _naming(row):
            if stated.get("rules"):
                rules = read_rules_code(stated["rules"])
            if stated.get("seating"):
                exported = read_seats(read_json(stated["seating"]))
            if name := stated["player"]:
                seat = seats.setdefault(name_key(name), {"name": read_name(name)})
                team = stated.get("team", "")
                if team and name_key(seat.setdefault("team", team)) != name_key(team):
                    raise Unreadable(text("{name} is in two teams.", name=quoted(name)))
    typed = [{"name": name} for name in tally.names] or list(seats.values())
    return rules, exported or read_seats(typed)


def _enter_changes(audit: Audit, packed: str | None) -> None:
    changes = read_json(packed) if packed else []
    for stored in changes if isinstance(changes, list) else [changes]:
        action = read_action(stored)
        if not isinstance(action, TableChange):
            raise Unreadable(text("Only joins, leaves and an early end can stand between turns."))
        # After a correction, a leave may fall past the end, where it no longer matters.
        if isinstance(action, Join) or not audit.history.game.over:
            audit.enter(action)


def _enter_turn(audit: Audit, row: int, stated: Stated) -> None:
    player = stated["player"]
    if not player:
        raise Unreadable(text("No player is named."))
    # A struck-out turn may have been nobody's to take, such as one after an earlier win.
    if plain(stated.get("result", "")) == "struck" and not audit.is_thrower(player):
        return
    if stated.get("points") == "skip" and audit.history.game.over:
        return
    if not audit.begin_turn(player, row):
        return
    try:
        play = " ".join(stated.get("play", "").lower().split())
        steps = read_steps(play) or _typed_steps(audit.history.game, stated)
        action = Play(steps, read_number(stated.get("stakes_dice", "")) or 0)
        audit.history = audit.history.enter(action)
    except Refusal as refusal:
        audit.find(refusal.code, refusal.reason)
        audit.pass_turn()
        return
    game = audit.history.game
    if not game.open_record and game.past and isinstance(game.past.top, Line):
        for fault in _mismatches(game.past.top, stated):
            audit.find("sheet_mismatch", fault)


def _typed_steps(game: Game, stated: Stated) -> Steps:
    score, result = _score(stated.get("points", "")), read_score(stated.get("result", ""))
    if not score and isinstance(result, str):
        score = result
    elif not score and plain(stated.get("result", "")) == "struck":
        score = "skip"
    if score is None:
        raise Unreadable(text("The points are blank. Write 0 for a zilch, or “skip”."))
    if score == "skip":
        return (SKIP,)
    if score == "over":
        if game.turn.room is None:
            raise Refusal("bad_total", text("Nobody can go over the target under these rules."))
        if game.rules.ending == "welfare":
            raise Unreadable(
                text("Write the turn's points instead of “over”: they are given away.")
            )
        score = game.turn.room + STEP
    return (Step("total", points=score),) if isinstance(score, int) and score > 0 else (ZILCH,)


def _score(cell: str) -> int | str | None:
    score = read_score(cell)
    if cell and score is None:
        raise Unreadable(
            text("{cell} is not a whole number, “zilch”, “over” or “skip”.", cell=quoted(cell))
        )
    return score


def _stated_number(cell: str) -> int | None:
    score = _score(cell)
    return 0 if isinstance(score, str) else score


def _mismatches(line: Line, stated: Stated) -> Iterator[Text]:
    name, settled = line.after.players[line.player].name, line.settlement
    points, penalty = (_stated_number(stated.get(column, "")) for column in ("points", "penalty"))
    total = _stated_number(stated.get("total", ""))
    if points is not None and points < 0:
        points, penalty = 0, points
    result = plain(stated.get("result", ""))
    if result in ("bank", "zilch", "skip", "over") and result != line.result:
        yield text(
            "The result is {right}, not {stated}.", right=quoted(line.result), stated=quoted(result)
        )
    if stated.get("play") and points not in (None, settled.points):
        yield text(
            "{name} scores {right} here, not {stated}.",
            name=name,
            right=settled.points,
            stated=points,
        )
    if penalty is not None and -abs(penalty) != settled.penalty:
        yield text(
            "The penalty for {name} is {right} here, not {stated}.",
            name=name,
            right=settled.penalty,
            stated=penalty,
        )
    # People put a dash in the total column for "no change".
    if total not in (None, line.total) and read_number(stated["total"]) is not None:
        yield _wrong_total(line.after.side_of(line.player).name, line.total, total)


def _check_closing(audit: Audit, player: str, cell: str) -> None:
    game, stated = audit.history.game, _stated_number(cell)
    position = game.position
    if stated is None:
        return
    if not player:
        banked = sum(line.settlement.points for line in game.lines())
        everyone = sum(side.total for side in position.sides)
        if stated not in (banked, everyone):
            audit.find("sheet_mismatch", _wrong_total(text("everyone"), everyone, stated))
        return
    sides = {name_key(p.name): position.sides[p.side] for p in position.players}
    sides |= {name_key(side.name): side for side in position.sides}
    if not (side := sides.get(name_key(player))):
        raise Unreadable(text("{name} is not in this game.", name=quoted(player)))
    if side.total != stated:
        audit.find("sheet_mismatch", _wrong_total(side.name, side.total, stated))


def _wrong_total(name: Text | str, right: int, stated: int | None) -> Text:
    return text(
        "The total for {name} is {right}, not {stated}.", name=name, right=right, stated=stated
    )
