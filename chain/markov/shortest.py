"""A shortest way to the finish. It is found by search, since its chance can underflow."""

from itertools import pairwise

import numpy as np
from scipy.sparse import csgraph

from chain.markov.chain import Chain

_MID_TURN = 2.0**-20  # against 1 for a turn: fewest turns first, then fewest steps


def shortest_steps(chain: Chain) -> list[tuple[int, int]]:
    """The states and outcomes of a game with the fewest turns; empty if no game ends."""
    costs = chain.matrix.copy()
    costs.data = np.repeat(np.where(chain.resting, 1.0, _MID_TURN), np.diff(costs.indptr))
    previous = csgraph.dijkstra(costs, indices=chain.start, return_predecessors=True)[1]
    path = [chain.finish]
    while previous[path[-1]] >= 0:
        path.append(int(previous[path[-1]]))
    return [
        (here, int(np.argmax((chain.to[here] == there) & (chain.chances_in(here) > 0))))
        for here, there in pairwise(path[::-1])
    ]
