"""The reader on the costliest input that its limits allow, beside tomllib on the largest layout."""

import json
import time
import tomllib
import tracemalloc
from contextlib import suppress
from itertools import product

import chain
from benchmarks.reporting import Target, print_table
from chain.base import limits

_OPENINGS = ("", "snakes = [", "from,to\n4,25\n", "format = 1\n", "ladder 4 to 14 ")
_REPEATED = (
    *" .-\n\"'#\\([1",
    "1 ", "1,", "1\n", "4,25\n", "4 -> 25\n", "4->25 ", "(4,25),", "4:25,", "a=1\n", "a\n", "a.",
    "w 1 ", "f(4,25)\n", "b[4]=25;", "{4:25,9:31}\n", "if a==4: ", "case 4:a=9;",
    "snake ", "Snakes:\n", '"a":1,', "a" * 999 + " ", "[" * 50 + "1,2" + "]" * 50 + ",",
    "/*", "1.", "size=9\n", "a;",
)  # fmt: skip


def _largest_boards() -> list[str]:
    jumps = {start: start + 1 for start in range(1, limits.SQUARES)}
    records = [{"from": start, "to": end, "type": "ladder"} for start, end in jumps.items()]
    return [
        chain.to_toml(chain.Board(limits.SQUARES, jumps)),
        json.dumps({"squares": limits.SQUARES, "jumps": records}),
    ]


def _awkward() -> list[str]:
    """Each piece over and over: as often as the bytes allow, and as the counts do."""
    texts = []
    for opening, piece in product(_OPENINGS, _REPEATED):
        fitting = (limits.INPUT_BYTES - 100) // len(piece)
        most = (
            limits.INPUT_STATEMENTS,
            *(limits.INPUT_NUMBERS // each for each in (1, 2, 4)),
            *(limits.INPUT_TOKENS // each for each in (1, 2, 4)),
        )
        counts = {fitting, *(min(fitting, count - 20) for count in most)}
        texts += [opening + piece * count for count in counts]
    return texts


def _seconds(text: str) -> float:
    began = time.perf_counter()
    with suppress(chain.ChainError):
        chain.read(text)
    return time.perf_counter() - began


def _megabytes(text: str) -> float:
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
        *(f"`{t[:24]!r}`…" for t in slowest),
    ]
    costs = [
        (min(_seconds(text) for _ in range(3)), _megabytes(text))
        for text in (layout, records, *slowest)
    ]
    rows = [
        [name, f"{s:.2f}", f"{s / peer:.1f}", f"{mb:.0f}"]
        for name, (s, mb) in zip(names, costs, strict=True)
    ]
    print_table(["input", "seconds", "÷ tomllib's on the first", "MB"], rows)
    return [
        Target("slowest input, seconds", max(seconds for seconds, _ in costs), at_most=1.5),
        Target("their most memory, MB", max(megabytes for _, megabytes in costs), at_most=200),
    ]
