"""A list of games' lengths, as it is typed, pasted or saved. Names beside them are dropped."""

import csv
import re
from typing import NamedTuple

from chain.base import limits
from chain.base.errors import ChainError, quoted
from chain.boards.wording import counted, listed
from chain.formats.reading.source import decoded

ALL = "all"
_NUMBER = r"[-−]?\d[\d.,]*+"
_UNIT = r"(?: ?(?:turns?|rounds?|goes|moves?|rolls?))?"
_BARE = re.compile(rf"(?i)({_NUMBER}){_UNIT}")
_BESIDE_A_NAME = re.compile(rf"(?i)(?:^|(?<=[\s(]))({_NUMBER}){_UNIT}(?=$|[\s)])")
_SUMMARY = re.compile(r"(?i)\W*(total|sum|average|mean|median)\b")


class Lengths(NamedTuple):
    lengths: list[int]
    notes: list[str]


class ColumnsError(ChainError):
    """Several columns have numbers. `columns` describes each, by the answer that picks it."""

    def __init__(self, columns: dict[str, str]) -> None:
        super().__init__("There is more than one column of numbers. Which has the games' lengths?")
        self.columns = columns


class _Row(NamedTuple):
    line: int
    cells: list[str]
    numbers: dict[tuple[int, int], str]  # by cell, and place in it
    is_bare: bool  # its numbers have cells to themselves


def read_lengths(content: str | bytes, column: str | None = None) -> Lengths:
    """`column` counts the columns of numbers from 1, or is "all"."""
    rows = _rows(decoded(content))
    first = next((i for i, row in enumerate(rows) if row.numbers), 0)
    # "Year 4" over a column of bare numbers is a title.
    while sum(row.is_bare for row in rows) > len(rows) / 2 and not rows[first].is_bare:
        first += 1
    games = [row for row in rows[first:] if row.numbers and not _SUMMARY.match(" ".join(row.cells))]
    if not games:
        raise ChainError(
            "No lengths were found. Give a whole number for each game, as in 34 41 27."
        )
    header = _header(rows[:first], len(games[0].cells))
    cells = _chosen(games, rows[header].cells if first else [], column)
    used = {line for line, _ in cells}
    skipped = [
        r.line for i, r in enumerate(rows) if r.line not in used and (i > header or r.numbers)
    ]
    limits.whole(len(cells), "The number of games", 1, limits.TALLIED_GAMES)
    notes = (
        [f"Left out {counted(len(skipped), 'line')} with no game: {listed(skipped)}."]
        if skipped
        else []
    )
    return Lengths([_length(*cell) for cell in cells], notes)


def _header(above: list[_Row], width: int) -> int:
    """The first full row of words. Those under it are like “Ann, absent”."""
    is_full = (len(r.cells) == width > 1 and all(r.cells[1:]) and not r.numbers for r in above)
    return next((index for index, full in enumerate(is_full) if full), len(above) - 1)


def _length(line: int, text: str) -> int:
    whole = re.sub(r"[.,]0{0,2}$", "", text).replace("−", "-")
    return limits.whole(whole, f"Line {line:,}: a game's length", 0, limits.TURNS)


def _rows(text: str) -> list[_Row]:
    lines = [" " if line.lower().startswith("sep=") else line for line in text.split("\n")]
    delimiter = next((each for each in "\t;|" if each in text), ",")
    rows = []
    for line, written in enumerate(lines, 1):
        try:
            cells = next(
                csv.reader([written], delimiter=delimiter, skipinitialspace=delimiter != "\t")
            )
        except csv.Error as error:
            raise ChainError(f"Line {line:,} cannot be read: {error}.") from None
        cells = [part.strip() for cell in cells for part in re.split(r"[:=]| [-–—] ", cell)]
        bare = {(i, 0): m[1] for i, cell in enumerate(cells) if (m := _BARE.fullmatch(cell))}
        within = {
            (i, place): number
            for i, cell in enumerate(cells)
            for place, number in enumerate(
                _BESIDE_A_NAME.findall(re.sub(r"^\d+[.)] (?=.*\d)", "", cell))
            )
        }
        is_typed_list = all(re.fullmatch(r"[-\d.\s]*", cell) for cell in cells)
        if any(cells):
            rows.append(_Row(line, cells, within if is_typed_list else bare or within, bool(bare)))
    return rows


def _chosen(rows: list[_Row], heads: list[str], column: str | None) -> list[tuple[int, str]]:
    is_plain = all(len(row.numbers) == 1 for row in rows) or (len(rows) == 1 and not heads[1:])
    if is_plain or column == ALL:
        return [(row.line, number) for row in rows for number in row.numbers.values()]
    places = sorted({place for row in rows for place in row.numbers})[:20]
    by_column = {
        f"{number}": [(row.line, row.numbers[place]) for row in rows if place in row.numbers]
        for number, place in enumerate(places, 1)
    }
    if column in by_column:
        return by_column[column]
    labels = {}
    for (key, cells), (cell, _) in zip(by_column.items(), places, strict=True):
        head = quoted(heads[cell]) if heads[1:] and any(heads[cell : cell + 1]) else f"Column {key}"
        labels[key] = f"{head}: {', '.join(number for _, number in cells[:3])}…"
    raise ColumnsError(labels | {ALL: "Every number is a game"})
