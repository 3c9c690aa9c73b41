"""CSV files and cells pasted from a spreadsheet, where a header names the columns."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass

from chain.base import limits
from chain.base.errors import LayoutError
from chain.formats.reading import lines, syntax, vocabulary
from chain.formats.reading.ledger import Ledger, Remark, Setting, add_named_ends
from chain.formats.reading.source import Source
from chain.formats.reading.syntax import NUMBER, Token
from chain.formats.reading.vocabulary import FROM, TO

_DELIMITERS = (",", ";", "\t", "|", " ")
# "#" alone heads a column of row numbers, and #REF! or ### is a spreadsheet's error.
_COMMENT = re.compile(r"\s*+(#(?!#*+[,;\t|]|N/A|[A-Z/0]++[!?])|//)")
_LINES_ABOVE_HEADER = 50
_LONGEST_HEADER = 2_000
_KIND_HEADINGS = {"type", "kind", "category", "direction", "what", "jump"}
_EMPTY = {"", "-", "–", "—", "na", "n/a", "#n/a", "nan", "null", "none"}
_TOTALS = {"total", "totals", "sum", "average"}
Row = list[Token]


@dataclass(frozen=True)
class _Columns:
    """One jump's columns. Ladders and snakes that stand side by side have one each."""

    ends: dict[str, int]
    kind: str | None


@dataclass(frozen=True)
class _Header:
    cells: Row
    jumps: list[_Columns]
    kind_column: int | None


def read_table(ledger: Ledger) -> bool:
    """Read the text if it has such a header, and say whether it had."""
    source = ledger.source
    texts = source.text.split("\n")
    filled = [i for i, line in enumerate(texts) if line.strip(" \t|-:,;")][
        : _LINES_ABOVE_HEADER + 3
    ]
    for place, index in enumerate(filled[:_LINES_ABOVE_HEADER]):
        line, below = (
            texts[index],
            [texts[i][:_LONGEST_HEADER] for i in filled[place + 1 : place + 4]],
        )
        if len(line) > _LONGEST_HEADER or re.search(r"[{}=]|\w\(|^[^(]*+\)", line):
            continue
        # numpy and others write the header as a comment.
        skip = commented.end() if (commented := _COMMENT.match(line)) else 0
        for delimiter in _DELIMITERS:
            header = _header(_cells(line[skip:], delimiter), delimiter)
            rows = (_cells(text, delimiter) for text in below[: 1 if commented else 3])
            if header and any(_fits(header, row) for row in rows):
                _Table(ledger, delimiter, header).read(texts, index)
                return True
    return False


def _cells(line: str, delimiter: str) -> Row:
    return next(_rows(Source(line), [line], delimiter, 0), (0, 0, []))[2]


def _fits(header: _Header, row: Row) -> bool:
    columns = [
        column for jump in header.jumps for column in jump.ends.values() if column < len(row)
    ]
    return len(row) > 1 and any(
        re.fullmatch(r"[+-]?\d[\d.,Ee+ ]*+", row[column].text) for column in columns
    )


def _rows(
    source: Source, texts: list[str], delimiter: str, first: int
) -> Iterator[tuple[int, int, Row]]:
    """Each row's start and end in the text, and its cells."""
    if delimiter == " ":
        texts = [" ".join(line.split()) for line in texts]
    # Comments go first, since a quote in one would swallow the lines after it.
    kept = ("\n" if _COMMENT.match(line) else f"{line}\n" for line in texts)
    reader = csv.reader(kept, delimiter=delimiter, skipinitialspace=delimiter != "\t")
    starts, line = [*source.line_starts, len(source.text)], first
    try:
        for cells in reader:
            start, end = starts[line], starts[first + reader.line_num]
            row, cursor = [], start
            for text in map(_cleaned, cells):
                found = source.text.find(text, cursor, min(end, cursor + len(text) + 200))
                cursor = cursor if found < 0 else found + len(text)
                row.append(Token(NUMBER, text, cursor if found < 0 else found, cursor))
            yield start, end, row
            line = first + reader.line_num
    except csv.Error as error:
        raise LayoutError(f"Line {line + 1}: This row is not valid CSV: {error}.") from None


def _cleaned(cell: str) -> str:
    cell = re.sub(r"(?<=\d)\s++(#|//).*", "", cell.replace("\u200b", "").replace("\xa0", " "))
    return cell.strip().removeprefix("=").strip("\"'“”‘’*").strip()


def _header(row: Row, delimiter: str) -> _Header | None:
    if len(row) > 200 or any(re.fullmatch(r"[\d.,]++", cell.text) for cell in row):
        return None
    names = [cell.text[:80] for cell in row]
    ends = [vocabulary.end(name) if len(vocabulary.words(name)) <= 4 else None for name in names]
    if delimiter == " " and not all(
        end or name.lower() in _KIND_HEADINGS for name, end in zip(names, ends, strict=True)
    ):
        return None  # with only spaces between them, other words make it a sentence
    jumps: list[_Columns] = []
    # Where two columns could be the same end, "from" and "to" win over "source" or "top".
    plain = {FROM, TO} <= {name.lower() for name in names}
    for column, (name, end) in enumerate(zip(names, ends, strict=True)):
        if not end or (plain and name.lower() not in (FROM, TO) and not vocabulary.kind(name)):
            continue
        kind = vocabulary.kind(name)
        waiting = next(
            (
                j
                for j in reversed(jumps)
                if j.kind == kind and len(j.ends) == 1 and end not in j.ends
            ),
            None,
        )
        if waiting:
            waiting.ends[end] = column
        else:
            jumps.append(_Columns({end: column}, kind))
    kind_columns = (
        column
        for column, name in enumerate(names)
        if not ends[column]
        and (_KIND_HEADINGS & set(vocabulary.words(name)) or len(vocabulary.kinds(name)) == 2)
    )
    whole = [jump for jump in jumps if len(jump.ends) == 2]
    # A spare "from" or "to" is half of another table, and its numbers must not go unnoticed.
    return _Header(row, jumps if plain else whole, next(kind_columns, None)) if whole else None


class _Table:
    def __init__(self, ledger: Ledger, delimiter: str, header: _Header) -> None:
        self._ledger, self._delimiter, self._header = ledger, delimiter, header
        self._kinds: list[str | None] = []  # by column, from a heading above it or to its left
        self._loose: list[Token] = []  # the lines that are not rows

    def read(self, texts: list[str], index: int) -> None:
        source = self._ledger.source
        if sum(map(source.text.count, self._delimiter.strip(" ") + "\n")) > limits.INPUT_TOKENS:
            raise syntax.too_much()
        syntax.check_statements(sum(bool(line.strip()) for line in texts))
        for start, end, row in _rows(source, texts[:index], self._delimiter, 0):
            self._other_row(start, end, row)
        for start, end, row in _rows(source, texts[index + 1 :], self._delimiter, index + 1):
            self._row(start, end, row)
        lines.read_lines(syntax.statements(self._loose, source), self._ledger)

    def _row(self, start: int, end: int, row: Row) -> None:
        ledger, header = self._ledger, self._header
        filled = {i: cell for i, cell in enumerate(row) if cell.text.lower() not in _EMPTY}
        squares = [filled[i] for jump in header.jumps for i in jump.ends.values() if i in filled]
        has_square = any(re.fullmatch(r"[+-]?\d[\d.,' ]*+\S{0,4}", cell.text) for cell in squares)
        names_jump = (
            len(filled) > 1 and squares and vocabulary.kind(self._cell(row, header.kind_column))
        )
        if any("\n" in cell.text and re.search(r"\d[,;\t|]\d", cell.text) for cell in row):
            ledger.problems.append(
                Remark(start, end, "A quotation mark in {} swallows the rows below.")
            )
        elif not has_square and (another := _header(row, self._delimiter)):
            self._header = another
        elif _TOTALS & {cell.text.lower().rstrip(":") for cell in filled.values()}:
            ledger.left_out.append(Remark(start, end, "a row of totals"))
        elif not (has_square or names_jump) or vocabulary.setting(row[0].text) in vocabulary.SIZES:
            self._other_row(start, end, row)
        elif any(i >= len(header.cells) and cell.text.isdigit() for i, cell in filled.items()):
            ledger.problems.append(
                Remark(start, end, "{} has more numbers than the header has columns.")
            )
        else:
            self._jumps(row, filled)
            ledger.left_out.append(Remark(start, end, "another column"))

    @staticmethod
    def _cell(row: Row, column: int | None) -> str:
        return row[column].text if column is not None and column < len(row) else ""

    def _jumps(self, row: Row, filled: dict[int, Token]) -> None:
        for jump in self._header.jumps:
            ends = {
                which: filled[column] for which, column in jump.ends.items() if column in filled
            }
            if ends:
                above = (
                    self._kinds[min(*jump.ends.values(), len(self._kinds) - 1)]
                    if self._kinds
                    else None
                )
                kind = (
                    jump.kind
                    or vocabulary.kind_of_cell(self._cell(row, self._header.kind_column))
                    or above
                )
                start = min(cell.start for cell in ends.values())
                add_named_ends(
                    self._ledger.group("table", "the table", start, named=True), ends, kind
                )

    def _other_row(self, start: int, end: int, row: Row) -> None:
        """A setting, a heading over some columns, or a line of text."""
        filled = [cell for cell in row if cell.text]
        if not filled or filled[0].text.lower().startswith("sep="):
            return
        name = vocabulary.setting(filled[0].text.rstrip(":"))
        if len(filled) == 2 and name and name != "rules":
            self._ledger.settings.append(
                Setting(name, filled[1].text, filled[1].start, filled[1].end, False)
            )
        elif all(vocabulary.kind(cell.text) and len(cell.text.split()) <= 2 for cell in filled):
            kind = vocabulary.kind(filled[0].text)
            self._kinds = [kind := vocabulary.kind(cell.text) or kind for cell in row]
        else:
            self._loose += syntax.tokens(self._ledger.source, start, end)
            if len(self._loose) > limits.INPUT_TOKENS:
                raise syntax.too_much()
