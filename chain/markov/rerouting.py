"""What changes when a few steps of a chain lead elsewhere, from the solution that is already there.

With P′ = P + D, where D is zero outside the rows R, Woodbury's identity turns a solution x of
(I − P)x = b into x′ = x + N[:, R] (I − D N[:, R])⁻¹ D x. Its residual is then checked, which bounds
its error as in `fundamental`. None means that a full solve is needed.
"""

import numpy as np

from chain.base.arrays import Floats, Ints, Mask, point_mass
from chain.markov.chain import Chain
from chain.markov.fundamental import Fundamental, refined
from chain.markov.solution import Solution

_RESIDUAL = 1e-11
_MOST_ROWS = 120


class Rerouting:
    def __init__(self, solution: Solution, solver: Fundamental) -> None:
        self._chain, self._ahead, self._solver = solution.chain, solution.ahead, solver
        self._columns: dict[int, Floats] = {}

    def change_in_mean(self, other: Chain) -> float | None:
        """In another chain, which is cheap if it has the same states and few other rows."""
        chain = self._chain
        if other.to.shape != chain.to.shape or other.finish != chain.finish:
            return None
        rows = np.flatnonzero(((other.to != chain.to) | (other.chances != chain.chances)).any(1))
        change = self._change(rows, other, other.to, self._ahead)
        if change is None:
            return None
        ahead = self._ahead + change
        residual = chain.resting - other.average(ahead[:, None] - ahead[other.to])
        return float(change[chain.start]) if np.abs(residual).max() < _RESIDUAL else None

    def chance_of_taking(self, steps: Mask) -> float | None:
        """The chance that a game ever takes one of these steps: let such a step end it."""
        chain = self._chain
        taking, to = chain.average(steps), np.where(steps, chain.finish, chain.to)
        times = refined(chain, self._solver, taking)
        change = self._change(np.flatnonzero(taking), chain, to, times)
        if change is None:
            return None
        chance = times + change
        residual = taking - chain.average(chance[:, None] - chance[to])
        error = self._solver.right(np.abs(residual))[chain.start]
        return float(chance[chain.start]) if error < _RESIDUAL * chance[chain.start] else None

    def _change(self, rows: Ints, other: Chain, to: Ints, values: Floats) -> Floats | None:
        """If these rows had the other chain's chances, and led `to` there."""
        if not len(rows):
            return np.zeros(len(values))
        if len(rows) > _MOST_ROWS:
            return None
        chain = self._chain
        columns = np.array([*map(self._column, rows.tolist()), values])
        before, after = columns[:, chain.to[rows]], columns[:, to[rows]]
        moved = other.average(after - before, rows)
        moved += (before * (other.chances_in(rows) - chain.chances_in(rows))).sum(axis=-1)
        try:
            weights = np.linalg.solve(np.eye(len(rows)) - moved[:-1].T, moved[-1])
        except np.linalg.LinAlgError:
            return None
        change: Floats = weights @ columns[:-1]
        return change

    def _column(self, state: int) -> Floats:
        if state not in self._columns:
            self._columns[state] = self._solver.right(point_mass(self._chain.states, state))
        return self._columns[state]
