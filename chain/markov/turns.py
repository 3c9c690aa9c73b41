"""Q, the chain turn by turn, applied without building it: extra rolls would fill it in.

Vectors here are by square, from 0 to the finish, which keeps what reaches it.
"""

from functools import cached_property

import numpy as np

from chain.base import budgets
from chain.base.arrays import Floats, Ints, Sparse, tally
from chain.markov.fundamental import Fundamental, fundamental
from chain.moves import Moves

_BATCH = 64


class Turns:
    def __init__(self, moves: Moves) -> None:
        self._moves = moves
        self.size = moves.finish + 1

    @cached_property
    def _arrivals(self) -> Sparse:
        return self._moves.matrix.T.tocsr()

    @cached_property
    def _extra_rolls(self) -> Fundamental:
        return fundamental(self._moves, np.arange(self._moves.states) >= self.size)

    def padded(self, by_square: Floats) -> Floats:
        by_state = np.zeros((self._moves.states, *by_square.shape[1:]))
        by_state[: self.size] = by_square
        return by_state

    def during(self, tokens: Floats) -> Floats:
        """The rolls made in each state during one turn of these tokens."""
        if self._moves.one_roll_a_turn:
            return tokens
        first = self.padded(tokens)
        return first + self._extra_rolls.left(self._arrivals @ first)

    def forward(self, tokens: Floats) -> Floats:
        """tokens · Q: where they are one turn later."""
        moved: Floats = self._arrivals @ self.during(tokens)
        return moved[: self.size]

    def at_turn_end(self, values: Floats) -> Floats:
        """From each state, the expected value of the square on which this turn ends."""
        if self._moves.one_roll_a_turn:
            return values
        ended = self.padded(values)
        return ended + self._extra_rolls.right(self._moves.matrix @ ended)

    def backward(self, values: Floats) -> Floats:
        """Q · values: from each square, the expected value one turn later."""
        expected: Floats = self._moves.matrix @ self.at_turn_end(values)
        return expected[: self.size]

    def rows(self, squares: Ints) -> Floats:
        """The rows of Q for these squares, each over every square."""
        moves, count = self._moves, len(squares)
        if moves.one_roll_a_turn:
            cells = moves.to[squares] + self.size * np.arange(count)[:, None]
            flat = tally(cells, np.tile(moves.die.chances, count), count * self.size)
            return flat.reshape(count, self.size)
        rows = np.empty((count, self.size))
        for first in range(0, count, _BATCH):
            budgets.check()
            batch = squares[first : first + _BATCH]
            tokens = (np.arange(self.size)[:, None] == batch).astype(float)
            rows[first : first + _BATCH] = self.forward(tokens).T
        return rows
