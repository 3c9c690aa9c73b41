"""One worker's memory, as four visitors at once draw any page of any board under any rules."""

import random
from concurrent.futures import ThreadPoolExecutor, wait

import psutil

import chain
from benchmarks import crowd
from benchmarks.callbacks import PAGES
from benchmarks.fresh import long_jumps
from benchmarks.page import OURS, started
from benchmarks.reporting import Target, print_table
from benchmarks.timing import short_jumps
from dashboard.state.links import game_fields

_READINGS = (1, 300, 600, 900, 1_200)
_SIZES = (30, 100, 100, 100, 150, 150, 400, 400, 400, 1_000, 2_500)
_RULES: tuple[dict[str, object], ...] = (
    {},
    {"finish": "bounce", "entry": 1},
    {"again": True},
    {"again": True, "third": "forfeit"},
    {"again": True, "third": "restart", "cascade": True},
    {"again": True, "earns": "1,4", "finish": "reroll", "climb": 0.5, "shield": 1},
)


def _address(seed: int) -> str:
    dice = random.Random(seed)
    squares = dice.choice(_SIZES)
    die = dice.choice(["d6", "d6", "d4", "d200" if squares <= 150 else "d20"])
    jumps = dice.choice([short_jumps, long_jumps])(squares, seed) if squares > 30 else {}
    board = chain.Board(squares, jumps, dice.choice(_RULES) | {"die": die})
    return crowd.link(game_fields(board) | {"page": dice.choice(PAGES)})


def _megabytes(server: int) -> float:
    sizes = [each.memory_info().rss for each in psutil.Process(server).children()]
    return float(max(sizes, default=0) / 1e6)


def run() -> list[Target]:
    after, peaks, errors = {}, {}, 0
    with started(f"{OURS} 1") as (port, pid), ThreadPoolExecutor(4) as visitors:
        for before, count in zip((0, *_READINGS), _READINGS, strict=False):
            asked = [
                visitors.submit(crowd.ask, port, _address(seed), None)
                for seed in range(before, count)
            ]
            sizes = []
            while wait(asked[-4:], timeout=0.05).not_done:
                sizes.append(_megabytes(pid))
            errors += [each.result().seconds for each in asked].count(None)
            after[count] = _megabytes(pid)
            peaks[count] = max([*sizes, after[count]])
    rows = {"between requests, MB": after, "peak since the last column, MB": peaks}
    print_table(
        ["boards", *(f"{count:,}" for count in after)],
        [[name, *(f"{mb:.0f}" for mb in sizes.values())] for name, sizes in rows.items()],
    )
    return [
        Target("errors", errors, at_most=0),
        Target("the worker's peak, MB", max(peaks.values()), at_most=300),
        Target("memory after 1,200 boards ÷ after 600", after[1_200] / after[600]),
    ]
