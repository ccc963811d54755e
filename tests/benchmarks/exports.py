"""The cost of PDFs and CSVs, and the server's memory after many."""

from functools import partial
from tempfile import TemporaryDirectory

from scorekeeper.sheets.csv_export import write_csv
from scorekeeper.sheets.pdf import write_pdf
from scorekeeper.sheets.sheet import Sheet
from tests.playing import long_game, played, random_history
from tests.running import Phone, Server

from .report import cpu_median, megabytes, report


def varied(turns, number):
    """Typst remembers what it has laid out, so no two sheets may be alike."""
    plays = long_game(turns)
    plays[:4] = [f"total={1000 + 50 * (4 * number + seat)}" for seat in range(4)]
    return plays


def games(turns, first):
    for number in range(first, first + 5):
        names = [f"{name} {number}" for name in ("Åsa", "Bo", "Cai", "Dag")]
        yield played(*varied(turns, number), players=names).game


def run():
    write_pdf(Sheet(random_history(1).game))  # loads the library and the fonts
    for name, write, target in (("PDF", write_pdf, 300), ("CSV", write_csv, 30)):
        short, long = (
            cpu_median([partial(write, Sheet(game)) for game in games(turns, first)])
            for turns, first in ((100, 0), (1000, 5))
        )
        report(f"{name} of 100 turns, CPU", short, "ms", target)
        report("  1 000 turns against that", long / short, "×", 12)
    with TemporaryDirectory() as folder, Server(folder) as server:
        phone, most = Phone(server), 0
        for number in range(10):
            game = phone.play(
                phone.start("Åsa", "李明", "🎲", f"Dag {number}"), *varied(100, number)
            )
            for _ in range(20):
                assert phone.play(game, "zilch") and phone.get(f"{game}sheet.pdf").status == 200
                most = max(most, megabytes(server))
        report("Server memory over 200 PDFs, highest", most, "MB", 250)
