"""Tokens that take turns and never meet, so that each one's own lengths settle the race.

With S the chance of still playing, seat i wins in round t with chance
P(Tᵢ = t) · Π(earlier seats) S(t) · Π(later seats) S(t − 1).
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import NamedTuple

import numpy as np

from chain.base import budgets
from chain.base.arrays import Floats, point_mass
from chain.markov.lengths import Head, Lengths, more_turns
from chain.markov.solution import Solution
from chain.markov.tails import Geometric

_NEGLIGIBLE = 1e-17
_ROUNDS_BEFORE_TAIL = 2_048
_FIRST_GUESS = 256


@dataclass(frozen=True, eq=False)
class Independent:
    tokens: Sequence[Lengths]  # in the order of play

    def by_seat(self, rounds: int) -> Floats:
        return _endings([token.head(rounds) for token in self.tokens], rounds)

    def within(self, rounds: int) -> float:
        won = [token.at(rounds).won for token in self.tokens]
        return 1.0 if max(won) >= 1 else -math.expm1(sum(math.log1p(-w) for w in won))

    def beyond(self, rounds: int) -> float:
        return math.prod(token.at(rounds).unfinished for token in self.tokens)

    def possible(self, rounds: Sequence[int]) -> list[bool]:
        """Whether someone can win in each of these rounds."""
        now, before = (
            np.array([token.possible([max(0, r - lag) for r in rounds]) for token in self.tokens])
            for lag in (0, 1)
        )
        by_seat = [
            now[seat, :, 0] & now[:seat, :, 1].all(axis=0) & before[seat + 1 :, :, 1].all(axis=0)
            for seat in range(len(self.tokens))
        ]
        return list(np.any(by_seat, axis=0).tolist())

    def _chances_to_play(self, seat: int) -> Iterator[float]:
        """Round by round: that no other seat has won before this one's turn."""
        done = 0
        while True:
            rounds = more_turns(done)
            chances = np.ones(rounds - done)
            for other, token in enumerate(self.tokens):
                if other != seat:
                    first = done + (other < seat)
                    chances *= token.head(rounds).unfinished[first : first + len(chances)]
            yield from chances.tolist()
            done = rounds

    def visits(self, seat: int, solution: Solution) -> Floats:
        """By state of this seat's full chain: its steps in a race that always ends."""
        turns = self.tokens[seat].solution.turns
        tokens, begun = point_mass(turns.size, self.tokens[seat].origin), np.zeros(turns.size)
        for chance in self._chances_to_play(seat):
            budgets.check()
            if chance * tokens.sum() < _NEGLIGIBLE:
                break
            begun += chance * tokens
            tokens = turns.forward(tokens)
            tokens[-1] = 0
        return solution.turns.during(begun)

    def winning_chances(self, seat: int, error: float) -> Floats:
        """By state that this seat could begin in, with the others where they are."""
        solution = self.tokens[seat].solution
        turns = solution.turns
        finishing, alive = point_mass(turns.size, -1), solution.live[: turns.size].astype(float)
        wins, term = np.zeros(turns.size), np.zeros(turns.size)
        guess = np.full(turns.size, np.inf)
        for done, chance in enumerate(self._chances_to_play(seat), 1):
            budgets.check()
            if chance * alive.max() < error:
                break
            finishing = turns.backward(finishing)
            finishing[-1] = 0
            before, term = term, chance * finishing
            wins, alive = wins + term, turns.backward(alive)
            if done >= _FIRST_GUESS and done.bit_count() == 1 and 0 < term.sum() < before.sum():
                # In a long game the terms come to shrink geometrically. Each doubling tests that.
                last, guess = guess, wins + term * term.sum() / (before.sum() - term.sum())
                if np.abs(guess - last).max() < error:
                    return np.asarray(guess)
        return wins


def _endings(heads: list[Head], rounds: int) -> Floats:
    """By round from 1, and by seat: the chance that this seat wins in this round."""
    playing = np.array([head.unfinished[: rounds + 1] for head in heads])
    return np.column_stack(
        [
            head.pmf[1 : rounds + 1]
            * playing[:seat, 1:].prod(axis=0)
            * playing[seat + 1 :, :-1].prod(axis=0)
            for seat, head in enumerate(heads)
        ]
    )


class Finish(NamedTuple):
    wins: Floats
    nobody: float
    mean_rounds: float
    rounds_if_finished: float
    followed: int  # rounds, after which the rest is negligible or geometric


def first_to_finish(tokens: Sequence[Lengths]) -> Finish:
    sure = [token for token in tokens if token.always_ends]
    # Races still open after the head can last about this much longer, on average.
    longest = min((token.solver.steps.max() for token in sure), default=1.0)
    rounds, tails = 256, None
    while True:
        heads = [token.head(rounds) for token in tokens]
        ending = 1.0 if sure else max(float(head.won[rounds]) for head in heads)
        if _undecided(heads, rounds) * longest <= _NEGLIGIBLE * ending:
            break
        if rounds >= _ROUNDS_BEFORE_TAIL:
            found = [token.geometric(head) for token, head in zip(tokens, heads, strict=True)]
            if all(found):
                tails = [tail for tail in found if tail]
                rounds = max(head.turns for head in heads)
                heads = [token.head(rounds) for token in tokens]
                break
        rounds = more_turns(rounds)
    endings = _endings(heads, rounds)
    wins, ended = endings.sum(axis=0), float(endings.sum(axis=1) @ np.arange(1, rounds + 1))
    mean = float(np.prod([head.unfinished[:rounds] for head in heads], axis=0).sum())
    if tails:
        later_wins, later_rounds, later_ended = _geometric_rest(tails, rounds)
        wins, mean, ended = wins + later_wins, mean + later_rounds, ended + later_ended
    if sure:
        return Finish(
            wins / wins.sum() if np.count_nonzero(wins) == 1 else wins, 0.0, mean, mean, rounds
        )
    ending = float(wins.sum())
    return Finish(wins, max(0.0, 1 - ending), math.inf, ended / (ending or math.nan), rounds)


def _undecided(heads: list[Head], rounds: int) -> float:
    """A bound on the chance that someone wins later than this."""
    playing = [float(head.unfinished[rounds]) for head in heads]
    return sum(
        float(head.alive[rounds]) * math.prod(playing[:seat] + playing[seat + 1 :])
        for seat, head in enumerate(heads)
    )


def _geometric_rest(tails: list[Geometric], rounds: int) -> tuple[Floats, float, float]:
    """After `rounds`: the wins, the rounds, and each win times its round, added up.

    Each chance is a sum of geometric series by then.
    """

    def playing(tail: Geometric, later: int) -> tuple[Floats, Floats]:
        """S(rounds + later + k) = Σ sizes · exp(rates · k)."""
        now = tail.at(rounds + later)
        doomed = now.alive * tail.trapping / (tail.winning + tail.trapping)
        return np.array([now.trapped + doomed, now.alive - doomed]), np.array([0, tail.log_decay])

    def total(factors: list[tuple[Floats, Floats]], power: int = 1) -> float:
        """Over k from 0: their product, times k + 1 if the power is 2."""
        sizes = reduce(np.multiply.outer, (size for size, _ in factors)).ravel()
        rates = reduce(np.add.outer, (rate for _, rate in factors)).ravel()
        leaving = -np.expm1(rates[rates < 0])
        return float((sizes[rates < 0] / leaving / leaving ** (power - 1)).sum())

    wins, ended = [], 0.0
    for seat, tail in enumerate(tails):
        winning = np.array([tail.at(rounds).alive * tail.winning]), np.array([tail.log_decay])
        others = [playing(other, i < seat) for i, other in enumerate(tails) if i != seat]
        wins.append(total([winning, *others]))
        ended += rounds * wins[-1] + total([winning, *others], 2)
    return np.array(wins), total([playing(tail, 0) for tail in tails]), ended
