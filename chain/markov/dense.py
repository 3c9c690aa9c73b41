"""Q and N written out, over some of the resting states."""

import numpy as np

from chain.base import budgets
from chain.base.arrays import Floats, Ints
from chain.markov.fundamental import Fundamental
from chain.markov.solution import Solution
from chain.markov.turns import BATCH


def q_matrix(solution: Solution, states: Ints) -> Floats:
    """Q[i, j]: the chance that a turn begun in i ends in j."""
    rows = solution.turns.rows(states)
    is_certain = np.count_nonzero(rows, axis=1) == 1
    rows[is_certain] = rows[is_certain] > 0  # and not a sum of chances that falls just short
    return rows[:, states]


def n_matrix(solver: Fundamental, states: Ints, every: int) -> Floats:
    """N = (I − Q)⁻¹, a batch of columns at a time, in a chain of `every` states."""
    matrix = np.empty((len(states), len(states)))
    for first in range(0, len(states), BATCH):
        budgets.check()
        columns = (np.arange(every)[:, None] == states[first : first + BATCH]).astype(float)
        matrix[:, first : first + BATCH] = solver.right(columns)[states]
    return matrix
