"""Candy Land: its whole answer beside a numpy script's, and a toggle beside a plain one."""

import time
from collections.abc import Callable
from dataclasses import replace
from statistics import median

import numpy as np
from threadpoolctl import threadpool_limits

import chain
from benchmarks import page
from benchmarks.contenders import whole_answer
from benchmarks.reporting import Target, print_table
from benchmarks.scripts import Array, whole_of

_RUNS = 100
_BOARD = chain.load("candy-land")


def _script() -> Array:
    last, marks = _BOARD.squares, _BOARD.marks
    holds = {square: text.split()[1] for square, text in _BOARD.special.items()}
    deck = _BOARD.rules.deck
    matrix, cards = np.zeros((last + 1, last + 1)), sum(deck.values())
    for card, count in deck.items():
        mark, _, double = f"{card}".partition("*")
        for square in range(last):
            ahead = [each for each in marks[mark] if each > square or len(marks[mark]) == 1]
            end = [*ahead, last, last][bool(double)]
            end = square if holds.get(square, mark) != mark else _BOARD.jumps.get(end, end)
            matrix[square, end] += count / cards
    matrix[last, last] = 1
    return whole_of(matrix)


def _ours() -> Array:
    return whole_answer(replace(_BOARD))


def _seconds(work: Callable[[], Array]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def run() -> list[Target]:
    with threadpool_limits(1):
        if not np.allclose(_ours(), _script(), rtol=1e-8, atol=1e-10):
            raise SystemExit("The script disagrees on Candy Land.")
        times = [(_seconds(_ours), _seconds(_script)) for _ in range(_RUNS)]
    ours, theirs = map(median, zip(*times, strict=True))
    print_table(
        ["snakechain, ms", "numpy script, ms"], [[f"{1e3 * ours:.2f}", f"{1e3 * theirs:.2f}"]]
    )
    games = {
        "no house rules": chain.load("milton-bradley"),
        "Candy Land": _BOARD.with_rules(finish="exact"),
    }
    speed = Target("Candy Land's whole answer: speed ÷ script's", theirs / ours, at_least=3)
    return [speed, *page.beside_a_plain_toggle(games, "Exact finish")]
