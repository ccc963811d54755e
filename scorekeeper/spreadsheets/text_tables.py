"""Splits tables that were typed or printed as text, with bars or spaces between their columns."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise, zip_longest

from scorekeeper.engine.errors import Unreadable
from scorekeeper.engine.settings.kinds import STEP
from scorekeeper.engine.wording import text
from scorekeeper.formats.cells import YEARS, read_score
from scorekeeper.spreadsheets.words import is_game_label, round_number

Lines = dict[int, str]  # by their number from 1
Rows = dict[int, list[str]]
Piece = re.Match[str]  # a cell, and where it stands on its line
Rounds = dict[int, Piece]  # the label of the round on each line

BAR = re.compile(r"(?<!\\)[|│┃║]")
# A space or a comma may set off the thousands of a score. No score is 50 000, so 50 100 is two.
# Both are by the rules' `point_scale`.
_THOUSANDS = {
    scale: rf"[-−]?(?:{thousands})[ ,][0-9]{{3}}(?!\S)"
    for scale, thousands in {1: "[1-9]|[1-4][0-9]", 10: "[1-4]"}.items()
}
_WORD = {scale: re.compile(rf"{large}|[^ ]+") for scale, large in _THOUSANDS.items()}
_BETWEEN_WIDE_GAPS = re.compile(r"[^ ]+(?: [^ ]+)*")
_ROUND = re.compile(r" *(?P<word>[^\W\d]* ?)(?P<number>[0-9]{1,4})[.:)]?(?= )")


@dataclass(frozen=True, slots=True)
class _Table:
    heading: Lines  # the line above the scores, if there is one
    lines: Lines
    scale: int

    @property
    def headings(self) -> list[str]:
        return "".join(self.heading.values()).split()


def is_rule(line: str) -> bool:
    """Recognise a line such as +----+ or |:-:|. A row of single or double dashes is zilches."""
    drawn = re.fullmatch(r"[-=_+|:`\s\u2500-\u257f]+", line)
    return bool(drawn and re.search(r"---|===|___|```|:-|-:|\+-|[─━═]", line))


def has_separator(line: str, scale: int) -> bool:
    """Tell whether the line has a tab, a semicolon, a bar, or a comma that is not in a score."""
    words = (w for w in _WORD[scale].findall(line) if not re.fullmatch(_THOUSANDS[scale], w))
    return any(re.search("[\t;,]", word) or BAR.search(word) for word in words)


def split_at_bars(lines: Lines) -> Iterator[tuple[int, list[str]]]:
    ruled = [number for number, line in lines.items() if BAR.search(line)]
    framed = all(BAR.match(lines[number].lstrip()) for number in ruled)
    for number, line in lines.items():
        under_headings = framed and ruled[:1] == [number - 1]
        if under_headings and re.fullmatch(r"(\|-+)+\|", line):
            continue  # Markdown's shortest rule
        cells = BAR.split(line)
        yield number, [_plain(cell) for cell in (cells[1:] if framed and cells[1:] else cells)]


def _plain(cell: str) -> str:
    """Remove quotes, and Markdown's marks for bold, italics and code."""
    marked = re.fullmatch(r'(\*\*|__|[*_`"])(.+)\1', cell := cell.strip())
    return (marked[2] if marked else cell).replace("\\|", "|")


def is_spaced(lines: Lines, scale: int) -> bool:
    """Tell whether spaces set off columns on most of the lines that have numbers."""
    plain = {number: line for number, line in lines.items() if not has_separator(line, scale)}
    others = sum(bool(re.search("[0-9]", lines[number])) for number in lines.keys() - plain.keys())
    spaced = 0
    for table in _tables(plain, scale):
        rounds = _rounds(table)
        wide_heading = any(map(_has_wide_gap, table.heading.values()))
        for number, line in table.lines.items():
            after_first_word = " ".join(_WORD[scale].findall(line)[1:])
            if wide_heading or number in rounds or _has_score(after_first_word, scale):
                spaced += 1
            else:
                others += 1
    return spaced > others


def split_at_spaces(lines: Lines, scale: int) -> Rows:
    """Split each table and its headings. Any other line, such as a title, is one cell."""
    rows = {number: [line] for number, line in lines.items()}
    for table in _tables(lines, scale):
        rounds = _rounds(table)
        rows |= _aligned(table, rounds) or _word_by_word(table, rounds)
    return rows


def _has_score(line: str, scale: int) -> bool:
    """Tell a line of scores from a title, which may hold a year or a day."""
    scores = [read_score(word) for word in _WORD[scale].findall(line)]
    numbers = [score for score in scores if isinstance(score, int)]
    if not (is_game_label(line) or any(number in YEARS for number in numbers)):
        numbers = [number * scale for number in numbers]
    if any(number % STEP == 0 for number in numbers) or sum(number > 100 for number in numbers) > 1:
        return True
    # "X" marks a zilch, but may also be a name, and a dash may be in a title.
    return any(isinstance(score, str) for score in scores) and None not in scores[1:]


def _tables(lines: Lines, scale: int) -> list[_Table]:
    """Gather the lines of scores under their headings. A remark between them ends no table."""
    tables: list[_Table] = []
    scored: set[int] = set()
    numbered = pairwise([(0, ""), *lines.items()])
    for ((above, words), (number, line)), below in zip_longest(numbered, [*lines.values()][1:]):
        if not _has_score(line, scale) or (above not in scored and _names_over(line, below or "")):
            continue
        scored.add(number)
        heading = {} if not words or above in scored else {above: words}
        if not tables or (heading and _heads_another(words, above - 1 in lines, tables[-1])):
            tables.append(_Table(heading, {}, scale))
        tables[-1].lines[number] = line
    return tables


def _names_over(line: str, below: str) -> bool:
    """Recognise names such as "Åsa Macke", of which one is also a word for a zilch."""
    own, under = ([read_score(word) for word in one.split()] for one in (line, below))
    more_below = len(under) - under.count(None) > len(own) - own.count(None)
    return more_below and None in own and not any(map(str.isdigit, line))


def _heads_another(line: str, follows_a_line: bool, last: _Table) -> bool:
    shares_a_name = bool(set(line.split()) & set(last.headings))
    return not last.heading or not follows_a_line or shares_a_name or _has_wide_gap(line)


def _has_wide_gap(line: str) -> bool:
    return "  " in line.strip()


def _rounds(table: _Table) -> Rounds:
    """Find the labels that count the rounds, since round 1 with 500 would else be 1 500."""
    labels = _counting_labels(table)
    after = [table.lines[number][label.end() :] for number, label in labels.items()]
    if not labels or any(re.match(" 0[0-9]", rest) for rest in after):
        return {}
    heading = next(iter(labels.values()))["word"].strip()
    if not heading and len(table.headings) > 1:
        heading = table.headings[0]
    headed = bool(heading) and round_number(f"{heading} 1") is not None
    could_be_thousands = all(re.match(r" [0-9]{3}\b", rest) for rest in after)
    return labels if headed or not could_be_thousands else {}


def _counting_labels(table: _Table) -> Rounds:
    """Return the starts of the lines if most count from 1, like "1", "2" or "R1", "R2"."""
    labels = {n: found for n, line in table.lines.items() if (found := _ROUND.match(line))}
    word = next(iter(labels.values()))["word"] if labels else ""
    alike = [(number, label) for number, label in labels.items() if label["word"] == word]
    candidates = sum(bool(word) or not line.lstrip()[0].isalpha() for line in table.lines.values())
    for counted in (alike, alike[:-1]):  # the last line may be the sums
        counts = sorted(int(label["number"]) for _, label in counted)
        if len(counts) * 2 > candidates and counts == list(range(1, len(counts) + 1)):
            return dict(counted)
    return {}


def _pieces(pattern: re.Pattern[str], line: str, label: Piece | None) -> list[Piece]:
    if label is None:
        return list(pattern.finditer(line))
    return [
        *_BETWEEN_WIDE_GAPS.finditer(line, 0, label.end()),
        *pattern.finditer(line, label.end()),
    ]


def _aligned(table: _Table, rounds: Rounds) -> Rows | None:
    """Split at gaps of two spaces or more. A line with blanks is read by where its cells stand."""
    lines = table.heading | table.lines
    if not any(map(_has_wide_gap, table.lines.values())):
        return None
    split = {n: _pieces(_BETWEEN_WIDE_GAPS, line, rounds.get(n)) for n, line in lines.items()}
    width = max(map(len, split.values()))
    full = [pieces for pieces in split.values() if len(pieces) == width]
    spans = [
        (min(piece.start() for piece in column), max(piece.end() for piece in column))
        for column in zip(*full, strict=True)
    ]
    # Under headings with one space between them, one space is enough between scores too.
    tight = not all(map(_has_wide_gap, table.heading.values()))
    rows = {}
    for number, line in lines.items():
        by_gaps = _placed(split[number], spans)
        by_words = _placed(_pieces(_WORD[table.scale], line, rounds.get(number)), spans)
        if not (cells := (by_words or by_gaps) if tight else (by_gaps or by_words)):
            return None
        rows[number] = cells
    return rows


def _placed(pieces: list[Piece], spans: list[tuple[int, int]]) -> list[str] | None:
    """Put each piece in its column, unless one stands in none or in several."""
    if len(pieces) >= len(spans):
        return [piece[0] for piece in pieces] if len(pieces) == len(spans) else None
    cells = [""] * len(spans)
    for piece in pieces:
        first, last = piece.span()
        columns = [at for at, (start, end) in enumerate(spans) if start < last and first < end]
        if len(columns) != 1 or cells[columns[0]]:
            return None
        cells[columns[0]] = piece[0]
    return cells


def _word_by_word(table: _Table, rounds: Rounds) -> Rows:
    """Read each line as a label, its scores and a remark. Refuse where a score has no sure name."""
    if not rounds and len(counting := _counting_labels(table)) > 1:
        starts = [table.lines[number][label.end() :] for number, label in counting.items()]
        if not any(start.startswith(" 0") for start in starts):
            raise _unclear(min(counting))  # 1 500 and 2 300 may be scores, or two rounds
    words = {
        number: [piece[0] for piece in _pieces(_WORD[table.scale], line, rounds.get(number))]
        for number, line in table.lines.items()
    }
    # In a list of names, one may also be a word for a zilch.
    first = {number: read_score(own[0]) for number, own in words.items()}
    named = None in first.values() and not any(isinstance(one, int) for one in first.values())
    labelled = {*rounds, *(n for n in words if named and first[n] and words[n][0].isalpha())}
    parts = {n: _label_scores_remark(own, labelled=n in labelled) for n, own in words.items()}
    labels = [label for label, _, _ in parts.values()]
    width = max(len(scores) for _, scores, _ in parts.values())
    # Only the last round may be short. In any other, the blank could be anyone's.
    rows_of_players = all(labels) and not rounds
    turns = [n for n, (label, _, _) in parts.items() if n in rounds or not label]
    for number in turns[:-1]:
        if len(parts[number][1]) < width:
            raise _unclear(number)
    rows = {
        number: [label, *scores, *[""] * (width - len(scores)), remark]
        for number, (label, scores, remark) in parts.items()
    }
    for number, line in table.heading.items():
        names = _BETWEEN_WIDE_GAPS.findall(line) if _has_wide_gap(line) else line.split()
        if len(names) == width:
            rows[number] = ["", *names]
        elif len(names) == width + 1 and labels[0]:
            rows[number] = names
        elif not rows_of_players:
            raise _unclear(number)
    return rows if any(labels) else {number: cells[1:] for number, cells in rows.items()}


def _label_scores_remark(words: list[str], *, labelled: bool) -> tuple[str, list[str], str]:
    scored = [at for at, word in enumerate(words) if read_score(word) is not None]
    scored = [at for at in scored if at or not labelled] or [len(words)]
    first, end = 1 if labelled else scored[0], scored[-1] + 1
    return " ".join(words[:first]), words[first:end], " ".join(words[end:])


def _unclear(row: int) -> Unreadable:
    return Unreadable(text("Row {row} doesn’t fit the columns. Put commas between them.", row=row))
