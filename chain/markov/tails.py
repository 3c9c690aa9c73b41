"""Two ways to reach turns that are too far away to step to."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from chain.base import budgets
from chain.base.arrays import TIE, Floats, first_peak
from chain.base.errors import UnsolvedError

_POWERS_BYTES = 400e6
_WINDOW = 60  # turns looked at together, so that a distribution with gaps shows its envelope


class Standing(NamedTuple):
    """The chances, after some turn, that a game is won, can still be won, or is trapped."""

    won: float
    alive: float
    trapped: float

    # A sum of many chances falls just short of 1, where the other side shows certainty.
    @property
    def finished(self) -> float:
        return min(1.0, self.won) if self.alive or self.trapped else 1.0

    @property
    def unfinished(self) -> float:
        return min(1.0, self.alive + self.trapped) if self.won else 1.0


def first_turn(holds: Callable[[int], bool], low: int, high: int | None = None) -> int:
    """The first turn after `low` at which `holds`, which stays true once it is."""
    if high is None:
        high = 2 * low + 1
        while not holds(high):
            low, high = high, 2 * high
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if holds(middle) else (middle, high)
    return high


@dataclass(frozen=True)
class Geometric:
    """From turn `since`, each turn wins or traps a fixed share of the games that are alive."""

    since: int
    then: Standing
    winning: float
    trapping: float

    @property
    def log_decay(self) -> float:
        leaving = self.winning + self.trapping
        return math.log1p(-leaving) if leaving < 1 else -math.inf

    def at(self, turn: int) -> Standing:
        if turn == self.since:
            return self.then
        exponent = min(turn - self.since, 1e308) * self.log_decay
        left = -self.then.alive * math.expm1(exponent)
        leaving = self.winning + self.trapping
        return Standing(
            self.then.won + left * (self.winning / leaving),
            self.then.alive * math.exp(exponent),
            self.then.trapped + left * (self.trapping / leaving),
        )


def squared(stochastic: Floats) -> Floats:
    """The square, with rows put back to sum to 1: else rounding doubles with each squaring."""
    budgets.check()
    square = stochastic @ stochastic
    square[square < 1e-300] = 0
    square /= square.sum(axis=1, keepdims=True)
    return square


def _standing(tokens: Floats) -> Standing:
    return Standing(float(tokens[-2]), float(tokens[:-2].sum()), float(tokens[-1]))


class Squaring:
    """Any turn of a small chain, from Q, Q², Q⁴ … The last two states are won and trapped."""

    def __init__(self, stochastic: Floats, tokens: Floats) -> None:
        self._powers: tuple[Floats, ...] = (stochastic,)
        self._tokens = tokens

    def _powers_for(self, turn: int) -> list[Floats]:
        """One for each binary digit of this turn."""
        powers = self._powers
        budgets.check()
        while len(powers) < turn.bit_length() and powers[-1][:-2, :-2].any():
            if len(powers) * powers[0].nbytes > _POWERS_BYTES:
                raise UnsolvedError("the game is too long to follow.")
            powers = self._powers = (*powers, squared(powers[-1]))
        return [powers[min(bit, len(powers) - 1)] for bit in range(turn.bit_length())]

    def _after(self, turn: int) -> Floats:
        tokens = self._tokens
        for bit, power in enumerate(self._powers_for(turn)):
            if turn >> bit & 1:
                tokens = tokens @ power
        return tokens

    def at(self, turn: int) -> Standing:
        return _standing(self._after(turn))

    def at_each(self, turns: Sequence[int]) -> list[Standing]:
        tokens = np.tile(self._tokens, (len(turns), 1))
        for bit, power in enumerate(self._powers_for(max(turns))):
            budgets.check()
            due = [row for row, turn in enumerate(turns) if turn >> bit & 1]
            tokens[due] = tokens[due] @ power
        return list(map(_standing, tokens))

    def mode(self, head: Floats) -> int:
        """The likeliest length, given the chances of the lengths up to some turn."""
        step = self._powers[0]
        wins = [step[:-2, -2]]
        for _ in range(_WINDOW - 1):
            wins.append(step[:-2, :-2] @ wins[-1])
        wins_soon = np.column_stack(wins)

        def chances(turn: int) -> Floats:
            return self._after(turn - 1)[:-2] @ wins_soon

        def height(turn: int) -> float:
            return float(chances(turn).max())

        grid, heights = [len(head)], [height(len(head))]
        while self.at(grid[-1]).alive > max(head.max(), *heights):
            grid.append(grid[-1] + grid[-1] // 16)
            heights.append(height(grid[-1]))
        best = int(np.argmax(heights))
        low, high = grid[max(best - 1, 0)], grid[min(best + 1, len(grid) - 1)]
        while high - low > 2:
            third = (high - low) // 3
            rising = height(low + third) < height(high - third)
            low, high = (low + third, high) if rising else (low, high - third)
        tie = max(height(turn) for turn in range(low, high + 1)) * (1 - TIE)
        if head.max() >= tie:
            return first_peak(head)
        turn = first_turn(lambda turn: height(turn) >= tie, len(head) - 1, high)
        return turn + int(np.argmax(chances(turn) >= tie))
