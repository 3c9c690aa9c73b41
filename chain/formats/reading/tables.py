"""CSV files and cells pasted from a spreadsheet, where a header names the columns."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest

from chain.base import budgets
from chain.base.errors import LayoutError, quoted
from chain.formats.reading import vocabulary
from chain.formats.reading.findings import Findings
from chain.formats.reading.meaning import PAIR
from chain.formats.reading.vocabulary import FROM, TO

_DELIMITERS = (",", ";", "\t", "|", " ")
# "#" alone heads a column of row numbers, and #REF! or ### is a spreadsheet's error.
_COMMENT = re.compile(r"\s*(#(?!#*[,;\t|]|N/A|[A-Z/0]+[!?])|//)")
_LINES_ABOVE_HEADER = 50
_KIND_HEADINGS = {"type", "kind", "category", "direction", "what", "jump"}
_EMPTY = {"", "-", "–", "—", "na", "n/a", "#n/a", "nan", "null", "none"}


@dataclass(frozen=True)
class _Header:
    cells: list[str]
    pairs: dict[str | None, dict[str, int]]  # by kind, if the headings give one: each end's column
    kind_column: int | None


def read_table(text: str, findings: Findings) -> bool:
    """Read the text if it has such a header, and say whether it had."""
    lines = text.split("\n")
    filled = [i for i, line in enumerate(lines) if re.search(r"\w", line)][:_LINES_ABOVE_HEADER]
    for index, below in zip_longest(filled, filled[1:]):
        if len(lines[index]) > 2_000 or re.search(r"[{}=]", lines[index]):
            continue
        commented = _COMMENT.match(lines[index])
        for delimiter in _DELIMITERS:
            cells = _cells(lines[index][commented.end() if commented else 0 :], delimiter)
            header = _header(cells, delimiter)
            # numpy and others write the header as a comment; it counts if a row of it follows.
            if header and (not commented or (below and _fits(header, lines[below], delimiter))):
                _read_rows(lines, index, delimiter, header, findings)
                return True
    return False


def _cells(line: str, delimiter: str) -> list[str]:
    return next(_rows([line], delimiter, 0), (0, []))[1]


def _fits(header: _Header, line: str, delimiter: str) -> bool:
    cells = _cells(line, delimiter)
    return len(cells) == len(header.cells) and all(
        cells[column].isdigit() for ends in header.pairs.values() for column in ends.values()
    )


def _rows(lines: list[str], delimiter: str, offset: int) -> Iterator[tuple[int, list[str]]]:
    if delimiter == " ":
        lines = [" ".join(line.split()) for line in lines]
    # Comments go first, since a quote in one would swallow the lines after it.
    kept = ("\n" if _COMMENT.match(line) else f"{line}\n" for line in lines)
    reader = csv.reader(kept, delimiter=delimiter, skipinitialspace=delimiter != "\t")
    first = offset + 1
    try:
        for row in reader:
            budgets.check()
            yield first, [_cleaned(cell) for cell in row]
            first = offset + reader.line_num + 1
    except csv.Error as error:
        raise LayoutError(f"Line {first}: This row cannot be read ({error}).") from None


def _cleaned(cell: str) -> str:
    cell = re.sub(r"(?<=\d)\s+(#|//).*", "", cell.replace("\u200b", "").replace("\xa0", " "))
    return cell.strip().removeprefix("=").strip("\"'“”‘’*").strip()


def _header(cells: list[str], delimiter: str) -> _Header | None:
    if any(re.fullmatch(r"[\d.,]+", cell) for cell in cells):
        return None
    if delimiter == " " and not all(
        vocabulary.end(cell) or cell.lower() in _KIND_HEADINGS for cell in cells
    ):
        return None  # with only spaces between them, other words make it a sentence
    pairs: dict[str | None, dict[str, int]] = {}
    # Where two columns could be the same end, "from" and "to" win over "source" or "top".
    for column, cell in sorted(enumerate(cells), key=lambda c: c[1].lower() not in (FROM, TO)):
        if (which := vocabulary.end(cell)) and len(vocabulary.words(cell)) <= 4:
            pairs.setdefault(vocabulary.kind(cell), {}).setdefault(which, column)
    pairs = {
        kind: {FROM: ends[FROM], TO: ends[TO]} if FROM in ends and TO in ends else ends
        for kind, ends in pairs.items()
        if len(ends) > 1
    }
    kind_columns = [
        column
        for column, cell in enumerate(cells)
        if not vocabulary.end(cell)
        and (_KIND_HEADINGS & set(vocabulary.words(cell)) or len(vocabulary.kinds(cell)) == 2)
    ]
    return _Header(cells, pairs, next(iter(kind_columns), None)) if pairs else None


def _read_rows(
    lines: list[str], index: int, delimiter: str, header: _Header, findings: Findings
) -> None:
    section, other_columns = None, set()
    for line, cells in _rows(lines[:index], delimiter, 0):
        section = _read_other_row(line, cells, findings, above=True) or section
    for line, cells in _rows(lines[index + 1 :], delimiter, index + 1):
        if any("\n" in cell and PAIR.search(cell) for cell in cells):
            findings.problem(line, "A quotation mark here swallows the rows below. Close it.")
            continue
        if another := _header(cells, delimiter):
            header = another
            continue
        used = {column for ends in header.pairs.values() for column in ends.values()}
        filled = {column for column, cell in enumerate(cells) if cell.lower() not in _EMPTY}
        has_square = any(re.search(r"\d", cells[column]) for column in used & filled)
        names_jump = len(filled) > 1 and used & filled and vocabulary.kind(" ".join(cells))
        if {"total", "totals", "sum", "average"} & {cell.lower().rstrip(":") for cell in cells}:
            findings.note(line, "A row of totals was skipped.")
        elif not (has_square or names_jump) or vocabulary.setting(cells[0]) == "squares":
            section = _read_other_row(line, cells, findings, above=False) or section
        elif any(column >= len(header.cells) and cells[column].isdigit() for column in filled):
            findings.problem(line, f"{quoted(', '.join(cells))} has more numbers than the header.")
        else:
            _read_jumps(line, cells, header, section, findings)
            other_columns |= {
                header.cells[column] or f"column {column + 1}"
                for column in filled - used - {header.kind_column}
                if column < len(header.cells)
            }
    if other_columns:
        findings.notes.append(f"Columns not used: {quoted(', '.join(sorted(other_columns)))}.")


def _read_jumps(
    line: int, cells: list[str], header: _Header, section: str | None, findings: Findings
) -> None:
    def cell(column: int | None) -> str:
        text = cells[column] if column is not None and column < len(cells) else ""
        return "" if text.lower() in _EMPTY else text

    for kind, columns in header.pairs.items():
        if ends := {which: cell(column) for which, column in columns.items() if cell(column)}:
            kind = kind or vocabulary.kind_of_cell(cell(header.kind_column)) or section
            findings.named_ends(line, ends, kind)


def _read_other_row(line: int, cells: list[str], findings: Findings, above: bool) -> str | None:
    """A title, a setting or a section heading. A heading's kind is returned."""
    filled = [cell for cell in cells if re.search(r"\w", cell)]
    text = " ".join(filled)
    if not filled or text.lower().startswith("sep"):
        return None
    parts = filled if len(filled) == 2 else re.split(r"\s*[:=]\s*", text, maxsplit=1)
    if len(parts) == 2 and (name := vocabulary.setting(parts[0])) and name != "rules":
        findings.set(line, name, parts[1])
    elif vocabulary.kind(text) and len(text.split()) == 1 and not re.search(r"\d", text):
        return vocabulary.kind(text)
    elif re.search(r"\d", text) and (
        not above or PAIR.search(text) or all(part.isdigit() for part in text.split())
    ):
        findings.problem(line, f"{quoted(text)} has numbers, but is not a row of the table.")
    else:
        findings.note(line, f"{quoted(text)} was skipped as {'a title' if above else 'text'}.")
    return None
