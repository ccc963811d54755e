"""What the commands print, and their exit statuses."""

import argparse
import json
import sys
from typing import Any

from scorekeeper.engine.wording import ISOLATES, NO_BREAK_SPACE

EXIT_OK, EXIT_ILLEGAL, EXIT_UNREADABLE = 0, 1, 2


def add_json_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON line per result")


def plain_text(words: object) -> str:
    return str(words).translate(str.maketrans(NO_BREAK_SPACE, " ", ISOLATES))


def print_line(words: str) -> None:
    print(plain_text(words))


def print_json(answer: dict[str, Any]) -> None:
    unicode = (sys.stdout.encoding or "").lower().startswith("utf")
    print(json.dumps(answer, ensure_ascii=not unicode))


def print_error(cause: object) -> int:
    print("scorekeeper:", " ".join(str(cause).split()), file=sys.stderr)
    return EXIT_UNREADABLE
