"""The head start that evens out a two-player game."""

from dataclasses import dataclass

import numpy as np

from chain.analysis.race import race
from chain.base import budgets
from chain.base.arrays import TIE, Floats, Square
from chain.game import Game

_NEGLIGIBLE = 1e-15


@dataclass(frozen=True)
class HeadStart:
    square: Square  # where the second player begins
    wins: tuple[float, float]


def head_start(game: Game) -> HeadStart:
    """Of the start and the later squares with no jump on them, the fairest for the second seat."""
    start = game.rules.start
    with budgets.answering("The head start"):
        first, second = race(game, 2).wins
        if first - second < 1e-9:
            return HeadStart(start, (first, second))
        firsts, seconds = _wins_by_square(game)
    later = range(start + 1, game.board.squares)
    squares = np.array([start, *(square for square in later if square not in game.board.jumps)])
    gaps = np.abs(firsts - seconds)[squares]
    square = int(squares[np.argmax(gaps <= gaps.min() + TIE)])
    return HeadStart(square, (float(firsts[square]), float(seconds[square])))


def _wins_by_square(game: Game) -> tuple[Floats, Floats]:
    """Each seat's chance of winning, for every square on which the second could begin."""
    turns, start = game.solution.turns, game.moves.chain.start
    # By state: the chances of having won, and of being able to still, after so many turns.
    chances = np.zeros((turns.size, 2))
    chances[-1, 0], chances[:, 1] = 1, game.solution.live[: turns.size]
    firsts, seconds = np.zeros(turns.size), np.zeros(turns.size)
    while max(chances[start, 1], (1 - chances[start, 0]) * chances[:, 1].max()) > _NEGLIGIBLE:
        budgets.check()
        before, chances = chances[:, 0], turns.backward(chances)
        won = chances[:, 0]
        firsts += (won[start] - before[start]) * (1 - before)
        seconds += (won - before) * (1 - won[start])
    return firsts[game.moves.placed], seconds[game.moves.placed]
