"""A game's matrices, over the squares that play uses, or over all of them as a textbook has it."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from chain.base import budgets, limits
from chain.base.arrays import Floats, Ints
from chain.base.caching import cached_property
from chain.drawing.art import uses_square_zero
from chain.game import Game
from chain.markov.fractions import exact_turns, exact_visits
from chain.markov.matrices import n_matrix, q_matrix


@dataclass(frozen=True, eq=False)
class Matrices:
    game: Game
    every_square: bool

    @cached_property
    def _full(self) -> Ints:
        states = self.game.moves.by_squares_first
        return (
            states
            if uses_square_zero(self.game.board)
            else states[self.game.moves.square[states] > 0]
        )

    def states(self, name: str) -> Ints:
        """The rows of P, or of Q, N and h, which leave out the finish and the traps."""
        if name == "P":
            return self._full
        if self.every_square:
            return self._full[self.game.by_turn.live[self._full]]
        return self.game.lengths.states

    def labels(self, name: str) -> list[str]:
        return [self.game.moves.label(state) for state in self.states(name).tolist()]

    def floats(self, name: str) -> Floats:
        """P, Q or N; or h, as a column."""
        solution, states = self.game.by_turn, self.states(name)
        with budgets.answering(name):
            if name == "h":
                return solution.expected[states, None]
            limits.check_matrix(len(states))
            if name != "N":
                return q_matrix(solution, states)
            if not self.every_square:
                return self.game.N
            return n_matrix(solution.solver(solution.live), states, solution.chain.states)

    def fractions(self, name: str) -> list[list[Fraction | float]]:
        limits.check_fractions(self.game.board.squares)
        states = self.states(name).tolist()
        with budgets.answering("The table of exact fractions"):
            if name in "PQ":
                return [[*row] for row in exact_turns(self.game.moves.chain, states)]
            visits = exact_visits(self.game.solution, states)
        if name == "N":
            return [[*row] for row in visits]
        pairs = zip(visits, self.floats("h")[:, 0].tolist(), strict=True)
        return [[sum(row, Fraction()) if np.isfinite(turns) else turns] for row, turns in pairs]
