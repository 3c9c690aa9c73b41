"""Q and N written out, over the states in which a game is alive between turns."""

import numpy as np

from chain.base import budgets
from chain.base.arrays import Floats
from chain.markov.lengths import Lengths

_BATCH = 64


def q_matrix(lengths: Lengths) -> Floats:
    """Q[i, j]: the chance that a turn begun in i ends in j."""
    return lengths.solution.turns.rows(lengths.states)[:, lengths.states]


def n_matrix(lengths: Lengths) -> Floats:
    """N = (I − Q)⁻¹, a batch of columns at a time."""
    states, every = lengths.states, np.arange(lengths.solution.chain.states)
    matrix = np.empty((len(states), len(states)))
    for first in range(0, len(states), _BATCH):
        budgets.check()
        columns = (every[:, None] == states[first : first + _BATCH]).astype(float)
        matrix[:, first : first + _BATCH] = lengths.solver.right(columns)[states]
    return matrix
