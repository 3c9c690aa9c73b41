"""What the mean would be with another spinner, or with one jump moved."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from chain.analysis.jumps import change_with_each_end, moves_riding, rides_from_each_square
from chain.base import budgets
from chain.base.arrays import Floats, Square
from chain.base.errors import ChainError, quoted
from chain.game import Game

SPINNERS = range(2, 21)


def spinners(game: Game) -> dict[int, float | None]:
    """The mean with each die from d2 to d20.

    None where the die lacks the entry face, or the mean passes the budget or a float's range.
    """
    means: dict[int, float | None] = dict.fromkeys(SPINNERS)
    with budgets.answering("The sweep of spinners"):
        for sides in SPINNERS:
            with suppress(ChainError):
                budgets.check()
                means[sides] = Game(game.board.with_rules(die=f"d{sides}")).solution.mean
    return means


def means_by_end(game: Game, start: Square) -> Floats:
    """By square: the mean if the jump from `start` ended there; on `start` itself, without it.

    NaN where that would close a ring under cascade, or the work budget did not reach.
    """
    board = game.board
    if start not in board.jumps:
        raise ChainError(f"No snake or ladder starts on square {quoted(start)}.")
    means: Floats = np.full(board.squares + 1, np.nan)
    others = {a: b for a, b in board.jumps.items() if a != start}
    with budgets.answering("The means for a moved jump"):
        riding = moves_riding(game.moves, list(board.jumps).index(start))
        rides = rides_from_each_square(game, riding)
        if rides is not None:
            means = game.mean + change_with_each_end(game, rides, board.jumps[start])
        unknown = np.flatnonzero(np.isnan(means)).tolist()
        for end in sorted(unknown, key=lambda end: abs(end - board.jumps[start])):
            if budgets.seconds_left() < 0:
                break
            with suppress(ChainError):
                moved = others if end == start else others | {start: end}
                means[end] = Game(replace(board, jumps=moved)).solution.mean
    return means
