"""The chain of one board, roll by roll: its traps, its expected turns and its visits.

live       states from which the finish can be reached; the others are traps.
sure       states from which no trap can be reached.
recurrent  traps that a token, once there, comes back to for ever.
"""

import math
from functools import cached_property

import numpy as np
from scipy.linalg import norm

from chain.base import graph
from chain.base.arrays import Floats, Mask, point_mass
from chain.base.errors import BudgetError, LimitError
from chain.boards.board import Board
from chain.markov.fundamental import Fundamental, block, by_lu, fundamental, refined
from chain.markov.turns import Turns
from chain.moves import move_table

_LARGEST = 1e306  # leaves room for the quantiles, which are a few times the mean


def too_long() -> LimitError:
    return LimitError(
        "Games on this board are so long that the mean is too large for a floating-point "
        f"number: the limit is {_LARGEST:.0e} turns."
    )


def fits(values: Floats) -> bool:
    return bool((values < _LARGEST).all())


class Model:
    def __init__(self, board: Board) -> None:
        self.moves = move_table(board)
        self.playing: Mask = np.arange(self.moves.states) != board.squares

    @cached_property
    def ordinary(self) -> Fundamental | None:
        """N over every state. Most boards have one, and then no search for traps is needed."""
        return by_lu(block(self.moves, np.flatnonzero(self.playing)))

    @cached_property
    def turns(self) -> Turns:
        return Turns(self.moves)

    @cached_property
    def reachable(self) -> Mask:
        return graph.reached_from(self.moves.matrix, self.moves.start) & self.playing

    @cached_property
    def live(self) -> Mask:
        if self.ordinary:
            return self.playing
        return graph.leading_to(self.moves.matrix, self.moves.finish) & self.playing

    @cached_property
    def sure(self) -> Mask:
        if self.ordinary:
            return self.playing
        return self.live & ~graph.leading_to(self.moves.matrix, self.playing & ~self.live)

    @property
    def always_ends(self) -> bool:
        return bool(self.sure[self.moves.start])

    @cached_property
    def labels(self) -> np.ndarray:
        return graph.components(self.moves.matrix)

    @cached_property
    def recurrent(self) -> Mask:
        if self.always_ends:
            return np.zeros(self.moves.states, dtype=bool)
        leaves = (self.labels[self.moves.to] != self.labels[:, None]).any(axis=1)
        closed: Mask = ~np.isin(self.labels, self.labels[leaves])
        return self.reachable & closed

    @cached_property
    def passing(self) -> Fundamental:
        """N over the states that a token from the start visits only so many times."""
        return self.solver(self.reachable & ~self.recurrent)

    def solver(self, inside: Mask) -> Fundamental:
        """N over `inside`, which a token leaves only to finish or to be trapped."""
        if self.ordinary:
            return self.ordinary
        solver = fundamental(self.moves, inside)
        if not fits(solver.rolls):
            raise too_long()
        return solver

    @cached_property
    def mean(self) -> float:
        return float(self.ahead[self.moves.start]) if self.always_ends else math.inf

    @cached_property
    def ahead(self) -> Floats:
        """h: the turns still to begin, from each state of a game that always ends."""
        return self._turns_from(self.ordinary or self.passing)

    @cached_property
    def expected(self) -> Floats:
        """h for every state: infinite if a trap can be reached, NaN if it cannot be found."""
        if self.ordinary:
            return self.ahead
        if self.always_ends and not (self.sure & ~self.reachable).any():
            turns = self.ahead.copy()
        else:
            try:
                turns = self._turns_from(self.solver(self.sure))
            except (LimitError, BudgetError):
                # Squares that play never reaches must not cost the others their answer.
                turns = self._turns_from(self.solver(self.sure & self.reachable))
                turns[self.sure & ~self.reachable] = np.nan
        turns[self.playing & ~self.sure] = np.inf
        return turns

    def _turns_from(self, solver: Fundamental) -> Floats:
        if not self.moves.one_roll_a_turn:
            return refined(self.moves, solver, self.moves.resting.astype(float))
        turns = np.zeros(self.moves.states)
        turns[solver.states] = solver.rolls
        return turns

    @cached_property
    def visits(self) -> Floats:
        return self.visits_from(point_mass(self.moves.states, self.moves.start))

    def visits_from(self, tokens: Floats) -> Floats:
        """tokens · N: the rolls made in each state during the rest of the game."""
        visits = self.passing.left(tokens)
        if self.recurrent.any():
            ahead = graph.reached_from(self.moves.matrix, tokens > 0)
            visits[self.recurrent & ahead] = np.inf
        return visits

    @cached_property
    def finishes(self) -> float:
        if self.always_ends or not self.live[self.moves.start]:
            return float(self.always_ends)
        winning = (self.moves.to == self.moves.finish) @ self.moves.die.chances
        solver = self.solver(self.reachable & self.live)
        return min(1.0, float(refined(self.moves, solver, winning)[self.moves.start]))

    def spread(self) -> float:
        """The standard deviation of the length of a game that always ends."""
        moves, mean, ahead, visits = self.moves, self.mean, self.ahead, self.visits
        if mean > 1e8:
            # E[T²] = Σ visits · (2h − 1). Differences of h this large would be mostly rounding.
            shares = (visits / mean * moves.resting) @ (2 * (ahead / mean) - 1 / mean)
            return mean * math.sqrt(max(float(shares) - 1, 0.0))
        # The variance is the sum of each roll's squared surprise, so nothing cancels.
        surprise = ahead[moves.to] + (moves.resting - ahead)[:, None]
        weighted = np.sqrt(visits[:, None] * moves.die.chances) * surprise
        return float(norm(weighted.ravel(), check_finite=False))
