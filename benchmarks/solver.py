"""snakechain beside its peers, on boards of 100, 1,000 and 10,000 squares."""

import json
import os
import subprocess
import sys
import tracemalloc
from typing import Any

import numpy as np

import chain
from benchmarks.contenders import OURS, WORK, our_means
from benchmarks.reporting import Target, print_table
from benchmarks.timing import short_jumps
from run import ROOT, environment

SIZES = (100, 1_000, 10_000)
_PATIENCE = 60
_PASSES = 4  # a shared machine's speed drifts, so the contenders take turns
_TOO_SLOW_TO_REPEAT = 15
_ONE_THREAD = dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "NUMBA_NUM_THREADS"), "1")
_LIBRARIES = {
    "stormpy": (".venv-peers", "stormpy", "quantecon", "icepool"),
    "QuantEcon": (".venv-peers", "stormpy", "quantecon", "icepool"),
    "icepool": (".venv-peers", "stormpy", "quantecon", "icepool"),
    "PyDTMC": (".venv-pydtmc", "pydtmc>=10.1"),
}
Cell = dict[str, Any]


def _cell(work: str, name: str, squares: int) -> Cell | None:
    python = environment(*_LIBRARIES[name]) if name in _LIBRARIES else sys.executable
    command = [str(python), "-m", "benchmarks.timing", work, name, str(squares)]
    try:
        done = subprocess.run(
            command,
            cwd=ROOT,
            env=os.environ | _ONE_THREAD,
            stdout=subprocess.PIPE,
            timeout=_PATIENCE,
            check=True,
        )
    except subprocess.TimeoutExpired:
        return None
    cell: Cell = json.loads(done.stdout.splitlines()[-1])
    return cell


def _check(work: str, name: str, squares: int, cell: Cell, ours: Cell) -> None:
    if work == "games":
        game = chain.solve(chain.Board(squares, short_jumps(squares)))
        agrees = abs(cell["answer"] - game.mean) < 5 * (game.sd or 0) / cell["games"] ** 0.5
    else:
        theirs = np.array(cell["answer"])
        agrees = np.allclose(theirs, ours["answer"][: len(theirs)], rtol=1e-8, atol=1e-12)
    if not agrees:
        raise SystemExit(f"{name} disagrees on {work} at {squares:,} squares.")


def _cost(cell: Cell) -> float:
    """Seconds for the work, or for one game."""
    return float(cell["seconds"] / (cell["games"] or 1))


def _best_cells(work: str, names: list[str], squares: int) -> dict[str, Cell]:
    """Each contender's quickest pass. One that runs out of time is left out."""
    best: dict[str, Cell] = {}
    for _ in range(_PASSES):
        for name in names:
            if cell := _cell(work, name, squares):
                best[name] = min(cell, best.get(name, cell), key=_cost)
                _check(work, name, squares, cell, best[OURS])
        names = [name for name, cell in best.items() if cell["seconds"] < _TOO_SLOW_TO_REPEAT]
    return best


def _measured(work: str) -> dict[str, dict[int, Cell]]:
    cells: dict[str, dict[int, Cell]] = {name: {} for name in WORK[work]}
    names = list(cells)
    for squares in SIZES:
        best = _best_cells(work, names, squares)
        names = list(best)
        for name, cell in best.items():
            cells[name][squares] = cell

    def shown(cell: Cell | None) -> str:
        if cell is None:
            return "over a minute"
        return (
            f"{cell['games'] / cell['seconds']:,.0f}"
            if work == "games"
            else f"{1e3 * cell['seconds']:,.2f}"
        )

    heading = {"means": "means, ms", "games": "games a second"}[work]
    rows = [[name, *(shown(row.get(size)) for size in SIZES)] for name, row in cells.items()]
    print_table([heading, *(f"{size:,} squares" for size in SIZES)], rows)
    return cells


def _allocated(squares: int) -> float:
    """The peak of Python's and numpy's allocations, plus SuperLU's factors, which they miss."""
    jumps = short_jumps(squares)
    tracemalloc.start()
    our_means(squares, jumps)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    solver: Any = chain.solve(chain.Board(squares, jumps)).solution.ordinary
    return float(peak + 12 * solver.inverse.factors.nnz)


def run() -> list[Target]:
    means, games = _measured("means"), _measured("games")

    def fastest(cells: dict[str, dict[int, Cell]], names: list[str], size: int) -> float:
        return min(_cost(cells[name][size]) for name in names if size in cells[name])

    scripts, targets = ["numpy script", "scipy script"], []
    for size in SIZES:
        ours = fastest(means, [OURS], size)
        targets += [
            Target(
                f"means at {size:,}: time ÷ fastest library's",
                ours / fastest(means, list(_LIBRARIES), size),
                at_most=1,
            ),
            Target(
                f"means at {size:,}: time ÷ faster script's",
                ours / fastest(means, scripts, size),
                at_most=1.5,
            ),
        ]
    for size in SIZES[:2]:
        speed = fastest(games, [*scripts, *_LIBRARIES], size) / fastest(games, [OURS], size)
        targets.append(Target(f"a billion games at {size:,}: speed ÷ fastest peer's", speed))
    growth = fastest(means, [OURS], 10_000) / fastest(means, [OURS], 1_000)
    return [
        *targets,
        Target(
            "a billion games: process's peak, MB",
            max(c["megabytes"] for c in games[OURS].values()),
            at_most=200,
        ),
        Target("means, 1,000 → 10,000 squares: time", growth, at_most=15),
        Target(
            "means, 1,000 → 10,000 squares: memory",
            _allocated(10_000) / _allocated(1_000),
            at_most=15,
        ),
    ]
