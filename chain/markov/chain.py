"""An absorbing Markov chain, step by step, whose length is counted in turns of one or more steps.

state     whatever the next step depends on. Those before `finish` are *resting*: a turn begins
          there. `finish` absorbs. Those after it are in the middle of a turn.
outcome   one of the ways that a step can go: a column of the table.
position  how far along a state is. Several states may share one.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property

import numpy as np
from scipy import sparse

from chain.base.arrays import Floats, Ints, Mask, Sparse, tally


class Chain:
    """`to[state, outcome]` is the next state, and `odds[kind[state]][outcome]` its chance.

    Without `kind`, every state has the first odds, and `chances` is that one row.
    """

    def __init__(
        self,
        to: Ints,
        odds: Sequence[Sequence[Fraction]],
        start: int,
        finish: int,
        kind: Ints | None = None,
        position: Ints | None = None,
    ) -> None:
        table = np.array([[float(chance) for chance in row] for row in odds])
        self.chances: Floats = table[0] if kind is None else table[kind]
        if not table.all():
            # An outcome that cannot happen repeats one that can, so that it is never a path.
            possible = np.broadcast_to(self.chances > 0, to.shape)
            to = np.where(possible, to, np.take_along_axis(to, possible.argmax(axis=1)[:, None], 1))
        self.to, self.start, self.finish, self.states = to, start, finish, len(to)
        self.position: Ints = np.arange(self.states) if position is None else position
        self._odds, self._kind = odds, kind

    @property
    def one_step_a_turn(self) -> bool:
        return self.states == self.finish + 1

    @cached_property
    def resting(self) -> Mask:
        return np.arange(self.states) < self.finish

    @cached_property
    def matrix(self) -> Sparse:
        """P: the chance that one step leads from one state to another."""
        states, outcomes = self.to.shape
        chances = np.broadcast_to(self.chances, self.to.shape).flatten()
        rows = np.arange(0, states * outcomes + 1, outcomes, dtype=np.int32)
        entries = chances, self.to.ravel().astype(np.int32), rows
        matrix = sparse.csr_array(entries, shape=(states, states))
        matrix.sum_duplicates()
        return matrix

    def chances_in(self, states: Ints | int) -> Floats:
        """The chances of these states' outcomes, in a shape that broadcasts over `to[states]`."""
        return self.chances if self._kind is None else self.chances[states]

    def fractions_in(self, state: int) -> Sequence[Fraction]:
        return self._odds[0 if self._kind is None else self._kind[state]]

    def average(self, values: Floats | Mask, states: Ints | None = None) -> Floats:
        """By state: the mean of values that are given by state and outcome."""
        if self._kind is None:
            return values @ self.chances
        means: Floats = np.vecdot(values, self.chances if states is None else self.chances[states])
        return means

    def flows(self, tokens: Floats) -> Floats:
        """By state and outcome: how many of these tokens go that way. They may be infinite."""
        flows = np.zeros(self.to.shape)
        np.multiply(tokens[:, None], self.chances, out=flows, where=self.chances > 0)
        return flows

    def stepped(self, tokens: Floats) -> Floats:
        """tokens · P."""
        return tally(self.to, tokens[:, None] * self.chances, self.states)
