"""The advisor, for three players on a board in its box, beside one race of that table."""

import time
from collections.abc import Callable
from functools import partial

from threadpoolctl import threadpool_limits

import chain
from benchmarks.reporting import Target, print_table

_PLAYERS, _PACE = 3, 15
_OUT_OF_REACH = 1  # minutes, for which every pair of rules is tried


def _quickest(work: Callable[[], object]) -> float:
    times = []
    for _ in range(5):
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    return min(times)


def run() -> list[Target]:
    board = chain.load("milton-bradley")
    with threadpool_limits(1):
        race = _quickest(partial(chain.race, board, _PLAYERS))
        seconds = {
            minutes: _quickest(partial(chain.advise, board, minutes, _PLAYERS, _PACE))
            for minutes in (8, 10, 12, 25, _OUT_OF_REACH)
        }
    rows = [[f"{m}", f"{each:.2f}", f"{each / race:,.0f}"] for m, each in seconds.items()]
    print_table(["wanted minutes", "seconds", "÷ one race's"], rows)
    return [Target("the slowest advice, s", max(seconds.values()), at_most=1)]
