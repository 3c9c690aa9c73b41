"""The reader on the costliest input that its limits allow, beside tomllib on the largest layout."""

import io
import json
import time
import tomllib
import tracemalloc
from contextlib import suppress
from itertools import product

import docx
import openpyxl

import chain
from benchmarks.reporting import Target, print_table
from chain.base import limits

_OPENINGS = ("", "snakes = [", "from,to\n4,25\n", "format = 1\n", "ladder 4 to 14 ")
_REPEATED = (
    *" .-\n\"'#\\([1",
    "1 ", "1,", "1\n", "4,25\n", "4 -> 25\n", "4->25 ", "(4,25),", "4:25,", "a=1\n", "a\n", "a.",
    "w 1 ", "f(4,25)\n", "b[4]=25;", "{4:25,9:31}\n", "if a==4: ", "case 4:a=9;",
    "snake ", "Snakes:\n", '"a":1,', "a" * 999 + " ", "[" * 50 + "1,2" + "]" * 50 + ",",
    "/*", "1.", "size=9\n", "a;", "4 Oh no! Go back 2\n", "go back 2 ",
    "On 5 miss a turn. ", "4 sing\n", "You need a six to start.\n", "1,2,3\n", "four ", "a. ",
)  # fmt: skip


def _largest_boards() -> list[str]:
    jumps = {start: start + 1 for start in range(1, limits.SQUARES)}
    records = [{"from": start, "to": end, "type": "ladder"} for start, end in jumps.items()]
    return [
        chain.to_toml(chain.Board(limits.SQUARES, jumps)),
        json.dumps({"squares": limits.SQUARES, "jumps": records}),
    ]


def _workbook(rows: int) -> bytes:
    book, file = openpyxl.Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet()
    sheet.append(["from", "to"])
    for start in range(1, rows):
        sheet.append([start, start + 1])
    book.save(file)
    return file.getvalue()


def _document(paragraphs: int) -> bytes:
    document, file = docx.Document(), io.BytesIO()
    for square in range(1, paragraphs):
        document.add_paragraph(f"{square} Oh no! Miss a turn")
    document.save(file)
    return file.getvalue()


def _awkward() -> list[str]:
    """Each piece over and over: as often as the bytes allow, and as the counts do."""
    texts = []
    for opening, piece in product(_OPENINGS, _REPEATED):
        fitting = (limits.INPUT_BYTES - 100) // len(piece)
        most = (
            limits.INPUT_STATEMENTS,
            *(limits.INPUT_SENTENCES // each for each in (1, 2)),
            *(limits.INPUT_NUMBERS // each for each in (1, 2, 4)),
            *(limits.INPUT_TOKENS // each for each in (1, 2, 4)),
        )
        counts = {fitting, *(min(fitting, count - 20) for count in most)}
        texts += [opening + piece * count for count in counts]
    return texts


def _seconds(text: str | bytes) -> float:
    began = time.perf_counter()
    with suppress(chain.ChainError):
        chain.read(text)
    return time.perf_counter() - began


def _megabytes(text: str | bytes) -> float:
    tracemalloc.start()
    _seconds(text)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def run() -> list[Target]:
    layout, records = _largest_boards()
    slowest = sorted(_awkward(), key=_seconds)[-5:]
    began = time.perf_counter()
    tomllib.loads(layout)
    peer = time.perf_counter() - began
    names = [
        "the largest layout",
        "the same, as JSON records",
        "a workbook with as many cells as are allowed",
        "a document with as many sentences as are allowed",
        *(f"`{t[:24]!r}`…" for t in slowest),
    ]
    files = _workbook(limits.WORKBOOK_CELLS // 3), _document(limits.INPUT_SENTENCES // 2)
    inputs: list[str | bytes] = [layout, records, *files, *slowest]
    costs = [(min(_seconds(text) for _ in range(3)), _megabytes(text)) for text in inputs]
    rows = [
        [name, f"{s:.2f}", f"{s / peer:.1f}", f"{mb:.0f}"]
        for name, (s, mb) in zip(names, costs, strict=True)
    ]
    print_table(["input", "seconds", "÷ tomllib's on the first", "MB"], rows)
    return [
        Target("slowest input, seconds", max(seconds for seconds, _ in costs), at_most=1.5),
        Target("their most memory, MB", max(megabytes for _, megabytes in costs), at_most=200),
    ]
