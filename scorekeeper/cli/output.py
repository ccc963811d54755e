"""What the commands print, and their exit statuses."""

import argparse
import json
import sys
from typing import Any

from scorekeeper.engine.wording import ISOLATES, NO_BREAK_SPACE

FINE, ILLEGAL, UNREADABLE = 0, 1, 2


def add_json_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON line per result")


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
