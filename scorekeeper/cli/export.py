"""`scorekeeper export`: write a game's sheet."""

import argparse
import sys
from pathlib import Path

from scorekeeper.cli.inputs import add_rules_option, add_tally_options, load_games, load_rules
from scorekeeper.cli.output import EXIT_ILLEGAL, EXIT_OK, plain_text, print_error
from scorekeeper.cli.verify import report
from scorekeeper.coach import chance_history, chances_caption
from scorekeeper.engine.wording import Day
from scorekeeper.exports.csv_export import write_csv
from scorekeeper.exports.pdf import write_pdf
from scorekeeper.exports.sheet import Sheet
from scorekeeper.formats.game_file import saved_game, write_game


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_rules_option(parser)
    add_tally_options(parser)
    parser.add_argument("file", metavar="FILE", type=Path)
    parser.add_argument("--output", required=True, type=Path, help="a .pdf, .csv or .json file")
    parser.add_argument("--paper", choices=["a4", "letter"], default="a4")
    parser.add_argument("--with-rules", action="store_true", help="PDF: add the rules")
    parser.add_argument("--chances", action="store_true", help="PDF: add the chances to win")
    parser.add_argument("--throws", action="store_true", help="PDF: add every throw as dice")
    parser.add_argument("--semicolons", action="store_true", help="CSV: in place of commas")


def run(args: argparse.Namespace) -> int:
    kind = args.output.suffix.lower()
    if kind not in (".pdf", ".csv", ".json"):
        return print_error(f"{args.output}: the name must end in .pdf, .csv or .json.")
    audits = load_games(args.file, load_rules(args.rules), args)
    if len(audits) != 1:
        return print_error(f"{args.file} holds {len(audits)} games; export takes one.")
    audit = audits[0]
    if audit.findings:
        print(plain_text("\n".join(report(args.file, audit))), file=sys.stderr)
        return EXIT_ILLEGAL
    sheet = Sheet(audit.history.game)
    if kind == ".pdf":
        from scorekeeper.web.regions import NO_REGION, in_region

        date = sheet.game.position.date or (audit.started or "")[:10]
        with in_region(NO_REGION):
            content = write_pdf(
                sheet,
                date and str(Day(date)),
                title=audit.title,
                rules_name=audit.rules_name,
                paper=args.paper,
                rules=args.with_rules,
                throws=args.throws,
                chances=chance_history(sheet.game) if args.chances else (),
                chances_title=chances_caption(sheet.game.rules),
            )
    elif kind == ".csv":
        content = write_csv(sheet, ";" if args.semicolons else ",", audit.id, audit.started)
    else:
        content = write_game(saved_game(audit))
    args.output.write_bytes(content)
    return EXIT_OK
