"""The `scorekeeper` command. Only serve, backup and restore load Django."""

import argparse
import io
import json
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any, NoReturn

from . import reader
from .coach import about_the_chances, chance_lines, check_can_solve, left_out
from .engine.dice import MOST_DICE, read_typed_dice, spaced
from .engine.errors import ScorekeeperError, Unreadable
from .engine.rules import PRESETS, Rules, read_rules
from .engine.wording import ISOLATES, NO_BREAK_SPACE, joined, number, quoted, text
from .explain import narration
from .explain.records import RankBy
from .explain.referee import keeps_of
from .sheets.audit import Audit
from .sheets.csv_export import write_csv
from .sheets.encodings import decode
from .sheets.files import MOST_BYTES, open_file, read_games
from .sheets.game_file import read_json, saved_game, write_game
from .sheets.pdf import write_pdf
from .sheets.sheet import Sheet
from .sheets.standings import COLUMNS, GamesInFiles, place_of
from .sheets.tallies.choosing import PointsOrTotals
from .sheets.tallies.grid import column_letters

FINE, ILLEGAL, UNREADABLE = 0, 1, 2
HTTPS_PORT = 8443


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(UNREADABLE, f"{self.prog}: {message}. See --help.\n")


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a console may lack a name's letters
    args = parser().parse_args(argv)
    try:
        return int(args.run(args))
    except ScorekeeperError as error:
        return complain(error)
    except BrokenPipeError:
        return FINE
    except OSError as error:
        return complain(": ".join(map(str, filter(None, [error.filename, error.strerror]))))


def parser() -> Parser:
    top = Parser(prog="scorekeeper", description="Keeps score in the dice game 10 000.")
    commands = top.add_subparsers(required=True, metavar="COMMAND")
    rules, as_json, cells = (Parser(add_help=False) for _ in range(3))
    rules.add_argument("--rules", default="classic", help="a preset, or a JSON file of settings")
    as_json.add_argument("--json", action="store_true", help="print one JSON line per result")
    cells.add_argument(
        "--cells",
        choices=["points", "totals"],
        help="what a tally's numbers are, if it leaves that open",
    )

    command = commands.add_parser("serve", help="run the web app")
    command.add_argument("--host", default="0.0.0.0", help="127.0.0.1 keeps it to this machine")
    command.add_argument("--port", type=int, default=8000)
    command.add_argument("--workers", type=int, default=1)
    command.add_argument("--https", action="store_true", help="serve over TLS too, for a camera")
    command.add_argument("--https-port", type=int, metavar="PORT", help=f"{HTTPS_PORT} by default")
    command.add_argument("--certificate", type=Path, metavar="FILE", help="or else one is made")
    command.add_argument("--key", type=Path, metavar="FILE", help="the certificate's private key")
    command.set_defaults(run=serve)

    command = commands.add_parser("check", parents=[rules, as_json], help="list a throw's keeps")
    command.add_argument("throws", nargs="+", metavar="THROW")
    command.set_defaults(run=check)

    command = commands.add_parser("verify", parents=[rules, as_json, cells], help="check games")
    command.add_argument("files", nargs="+", metavar="FILE", type=Path)
    command.set_defaults(run=verify)

    command = commands.add_parser("export", parents=[rules, cells], help="write a game's sheet")
    command.add_argument("file", metavar="FILE", type=Path)
    command.add_argument("--output", required=True, type=Path, help="a .pdf, .csv or .json file")
    command.add_argument("--paper", choices=["a4", "letter"], default="a4")
    command.add_argument("--throws", action="store_true", help="PDF: add every throw as dice")
    command.add_argument("--semicolons", action="store_true", help="CSV: in place of commas")
    command.set_defaults(run=export)

    command = commands.add_parser(
        "odds", parents=[rules, as_json, cells], help="solve a set of rules, or games"
    )
    command.add_argument("files", nargs="*", metavar="FILE", type=Path)
    command.set_defaults(run=odds)

    command = commands.add_parser(
        "standings", parents=[rules, as_json, cells], help="rank the players of many games"
    )
    command.add_argument("files", nargs="+", metavar="FILE", type=Path)
    command.add_argument("--by", choices=[by.value for by in RankBy], default="wins")
    command.set_defaults(run=standings)

    command = commands.add_parser("read", parents=[as_json], help="read the dice in pictures")
    command.add_argument("pictures", nargs="+", metavar="PICTURE", type=Path)
    counts = range(1, MOST_DICE + 1)
    command.add_argument("--dice", type=int, choices=counts, metavar="N", help="how many to find")
    command.set_defaults(run=read)

    command = commands.add_parser("backup", help="copy the server's database to a new file")
    command.add_argument("file", metavar="FILE", type=Path)
    command.set_defaults(run=backup)

    command = commands.add_parser("restore", help="load a backup, or add a club from its file")
    command.add_argument("file", metavar="FILE", type=Path)
    command.set_defaults(run=restore)
    return top


def serve(args: argparse.Namespace) -> int:
    from .server.start import Https, serve

    port = HTTPS_PORT if args.https_port is None else args.https_port
    wanted = args.https or args.certificate or args.key or args.https_port is not None
    https = Https(port, args.certificate, args.key) if wanted else None
    serve(args.host, args.port, args.workers, https)
    return FINE


def read(args: argparse.Namespace) -> int:
    reader.check_can_read()
    from .reader import pictures, reading

    status = FINE
    for path in args.pictures:
        try:
            with naming(path):
                found = reading.read(pictures.opened(load(path, reader.MOST_BYTES)), args.dice)
        except OSError as error:
            status = complain(f"{path}: {error.strerror}")
        except Unreadable as error:
            status = complain(error)
        else:
            if args.json:
                say_json({"dice": found.faces, "sure": found.sure})
            else:
                doubt = "" if found.sure else ", not sure"
                say(f"{path}: {spaced(found.faces) or 'no dice'}{doubt}")
    return status


def backup(args: argparse.Namespace) -> int:
    from .server.backup import back_up

    return report_games(f"Games saved to {args.file}", *back_up(args.file))


def restore(args: argparse.Namespace) -> int:
    from .server.backup import is_a_club, restore, restore_club

    if is_a_club(args.file):
        say(f"The club is restored. The link that runs it: {restore_club(args.file)}")
        return FINE
    return report_games("Games restored", *restore(args.file))


def report_games(what: str, games: int, incomplete: int) -> int:
    say(f"{what}: {games}")
    if incomplete:
        complain(f"Of these, {incomplete} lack entries, or have unreadable ones, and stop there.")
    return ILLEGAL if incomplete else FINE


def check(args: argparse.Namespace) -> int:
    rules = load_rules(args.rules)
    throws = [read_typed_dice(typed) for typed in args.throws]
    for throw, keeps in [(throw, keeps_of(rules, throw)) for throw in throws]:
        if args.json:
            say_json(
                {"dice": throw, "keeps": [{"dice": k.dice, "points": k.points} for k in keeps]}
            )
            continue
        say(f"{spaced(throw)}:" if keeps else f"{spaced(throw)}: zilch")
        for keep in keeps:
            say(f"  {keep.dice:<6} {number(keep.points):>7}  {keep.breakdown}")
    return FINE


def verify(args: argparse.Namespace) -> int:
    return each_game(args, verdict, report)


def each_game(
    args: argparse.Namespace,
    as_json: Callable[[Audit], dict[str, Any]],
    in_words: Callable[[Path, Audit], list[str]],
) -> int:
    """An illegal game is told as `verify` tells it."""
    rules, status = load_rules(args.rules), FINE
    for path in args.files:
        try:
            audits = load_games(path, rules, args.cells)
        except OSError as error:
            status = complain(f"{path}: {error.strerror}")
        except Unreadable as error:
            status = complain(error)
        else:
            for audit in audits:
                status = max(status, ILLEGAL if audit.findings else FINE)
                if args.json:
                    say_json((verdict if audit.findings else as_json)(audit))
                else:
                    say("\n".join((report if audit.findings else in_words)(path, audit)))
    return status


def verdict(audit: Audit) -> dict[str, Any]:
    if audit.findings:
        findings = [
            {"turn": found.turn, "code": found.code, "message": plain(found.reason)}
            | ({"row": found.row} if found.row else {})
            | ({} if found.column is None else {"column": column_letters(found.column)})
            for found in audit.findings
        ]
        return {"legal": False, **findings[0], "findings": findings}
    game = audit.history.game
    position = game.position
    winners = [side.name for side in position.winners]
    return {
        "legal": True,
        "totals": {side.name: side.total for side in position.sides},
        "next": None if game.over else game.turn.name,
        "final_round": position.final_round,
        "winner": winners[0] if winners else None,
        "winners": winners,
    }


def report(path: Path, audit: Audit) -> list[str]:
    name = f"{path}, sheet {quoted(audit.sheet)}" if audit.sheet else path
    remarks = [f"  {remark}" for remark in audit.remarks]
    if audit.findings:
        lines = [
            f"  {f'row {found.row}' if found.row else f'turn {found.turn}'}: "
            f"{found.reason} ({found.code})"
            for found in audit.findings
        ]
        return [f"{name}: not legal", *lines, *remarks]
    position = audit.history.game.position
    lines = [f"  {side.name}: {number(side.total)}" for side in position.sides]
    checked = f"  Checked: {joined(', ', audit.checked)}."
    return [f"{name}: legal. {narration.result(position)}.", *lines, checked, *remarks]


def export(args: argparse.Namespace) -> int:
    kind = args.output.suffix.lower()
    if kind not in (".pdf", ".csv", ".json"):
        return complain(f"{args.output}: the name must end in .pdf, .csv or .json.")
    audits = load_games(args.file, load_rules(args.rules), args.cells)
    if len(audits) != 1:
        return complain(f"{args.file} holds {len(audits)} games; export takes one.")
    audit = audits[0]
    if audit.findings:
        print(plain("\n".join(report(args.file, audit))), file=sys.stderr)
        return ILLEGAL
    sheet = Sheet(audit.history.game)
    if kind == ".pdf":
        date = sheet.game.position.date or (audit.started or "")[:10]
        content = write_pdf(
            sheet,
            date,
            paper=args.paper,
            throws=args.throws,
            chances=chance_lines(sheet.game),
            about_them=about_the_chances(sheet.game.rules),
        )
    elif kind == ".csv":
        content = write_csv(sheet, ";" if args.semicolons else ",", audit.id)
    else:
        content = write_game(saved_game(audit))
    args.output.write_bytes(content)
    return FINE


def standings(args: argparse.Namespace) -> int:
    """An illegal game is left out, and told of on standard error."""
    rules, found, status = load_rules(args.rules), GamesInFiles(), FINE
    for path in args.files:
        with naming(path):
            contents = open_file(load(path), rules, {"cells": args.cells} if args.cells else {})
            audits = list(contents.games())
        found.add((audit for audit in audits if not audit.findings), contents.club)
        for audit in (audit for audit in audits if audit.findings):
            print(plain("\n".join(report(path, audit))), file=sys.stderr)
            status = ILLEGAL
    rows = found.standings(RankBy(args.by))
    if args.json:
        say_json({"standings": [{name: getattr(row, name) for name in COLUMNS} for row in rows]})
        return status
    say("Place  Games  Wins     Points  Name" if rows else "No game is finished.")
    for row in rows:
        say(f"{place_of(row):>5} {row.games:>6} {row.wins:>5} {number(row.points):>10}  {row.name}")
    return status


def odds(args: argparse.Namespace) -> int:
    check_can_solve()
    if args.files:
        return each_game(args, chances, chances_in_words)
    from .coach.odds import odds

    figures = odds(load_rules(args.rules))
    if args.json:
        say_json(asdict(figures))
        return FINE
    for hand, chance in figures.zilch.items():
        say(f"Zilch with {hand} {'die' if hand == 1 else 'dice'}: {chance:.2%}")
    say(f"Mean of one turn: {figures.turn_mean:.2f}")
    say(f"Mean in the long run: {figures.long_run_mean:.2f}")
    say(f"Chance to enter in one turn: {figures.opening_chance:.2%}")
    if figures.left_out:
        say(f"Not counted: {', '.join(figures.left_out)}")
    return FINE


def chances(audit: Audit) -> dict[str, Any]:
    from .coach.winning.outlook import chances_in, outlook_for

    game, advice = audit.history.game, None
    if game.open_record and game.turn.throws and not game.turn.waiting:
        banks = outlook_for(game.position, game.turn).choice(game.turn).should_bank
        advice = "bank" if banks else "roll"
    sides = zip(game.position.sides, chances_in(game).tolist(), strict=True)
    win = {side.name: round(chance, 6) for side, chance in sides}
    return {"win": win, "advice": advice, "left_out": list(left_out(game.rules))}


def chances_in_words(path: Path, audit: Audit) -> list[str]:
    found, game = chances(audit), audit.history.game
    lines = [f"  {name}: {chance:.1%}" for name, chance in found["win"].items()]
    advice = [f"  {game.turn.name} should {found['advice']}."] if found["advice"] else []
    return [f"{path}: {about_the_chances(game.rules)}", *lines, *advice]


def load_rules(name: str) -> Rules:
    if name in PRESETS:
        return PRESETS[name]
    if not Path(name).exists():
        raise Unreadable(
            text(
                "{name} is neither a file nor a preset ({choices}).",
                name=quoted(name),
                choices=", ".join(PRESETS),
            )
        )
    return read_rules(read_json(decode(load(Path(name)))[0]))


def load_games(path: Path, rules: Rules, cells: Any) -> list[Audit]:
    with naming(path):
        return list(read_games(load(path), rules, cells))


@contextmanager
def naming(path: Path) -> Iterator[None]:
    try:
        yield
    except Unreadable as error:
        hint = " Say which: --cells points or --cells totals." * isinstance(error, PointsOrTotals)
        raise Unreadable(text("{what}: {detail}", what=path, detail=str(error) + hint)) from None


def load(path: Path, most: int = MOST_BYTES) -> bytes:
    with path.open("rb") as file:
        return file.read(most + 1)


def plain(words: object) -> str:
    return str(words).translate(str.maketrans(NO_BREAK_SPACE, " ", ISOLATES))


def say(words: str) -> None:
    print(plain(words))


def say_json(answer: dict[str, Any]) -> None:
    unicode = (sys.stdout.encoding or "").lower().startswith("utf")
    print(json.dumps(answer, ensure_ascii=not unicode))


def complain(cause: object) -> int:
    print("scorekeeper:", " ".join(str(cause).split()), file=sys.stderr)
    return UNREADABLE
