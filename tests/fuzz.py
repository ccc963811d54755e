"""`make fuzz ARGS="tallies -max_total_time=600"`: anything but a clear refusal is a crash."""

import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import atheris

with atheris.instrument_imports(include=["scorekeeper"]):
    from scorekeeper.engine.errors import ScorekeeperError
    from scorekeeper.engine.notation import read_steps, write_steps
    from scorekeeper.engine.rules import PRESETS, read_rules_code, rules_code
    from scorekeeper.exports.csv_export import write_csv
    from scorekeeper.exports.sheet import Sheet
    from scorekeeper.formats.game_file import SavedGame, saved_game, write_archive, write_game
    from scorekeeper.tallies.files import open_file

from tests.support.playing import played, random_history

HISTORIES = [random_history(seed, entries=8, upsets=0.5) for seed in range(30)]


def notation(data):
    steps = read_steps(data.decode(errors="replace"))
    assert read_steps(write_steps(steps)) == steps
    played("111523>1115 bank", high_stakes=1000, ending="exact").game.turn.play_all(steps)


def rules_codes(data):
    rules = read_rules_code(data.decode(errors="replace"))
    assert read_rules_code(rules_code(rules)) == rules


def files(data):
    for audit in open_file(data, PRESETS["farkle"], {}).games():
        "".join(
            map(str, [*(finding.reason for finding in audit.findings), *audit.remarks])
        ).encode()
        write_csv(Sheet(audit.history.game))
        write_game(saved_game(audit))


def game_files():
    saved = [SavedGame("id", None, history) for history in HISTORIES]
    compact = [json.dumps(json.loads(write_game(game))).encode() for game in saved]
    plain = {"format": 1, "players": [{"name": "A"}, {"name": "B"}], "turns": ["zilch", ">1"]}
    return [*compact, write_archive(saved[:2]), json.dumps(plain).encode()]


def tallies():
    cases = json.loads((Path(__file__).parent / "cases/tallies.json").read_text("utf-8"))
    return [case["csv"].encode() for case in cases] + [write_csv(Sheet(h.game)) for h in HISTORIES]


READERS = {
    "notation": (notation, lambda: [b"stakes 15>15 124555>1555 >1 bank", b"total=650 skip zilch"]),
    "rules": (rules_codes, lambda: [rules_code(h.game.rules).encode() for h in HISTORIES]),
    "games": (files, game_files),
    "tallies": (files, tallies),
}


def main(name, *options):
    read, examples = READERS[name]

    def attempt(data):
        try:
            read(data)
        except ScorekeeperError as refused:
            str(refused).encode()

    with TemporaryDirectory() as corpus:
        for number, example in enumerate(examples()):
            Path(corpus, str(number)).write_bytes(example)
        atheris.Setup([name, corpus, "-timeout=10", *options], attempt)
        atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
