"""Exact fractions, by eliminating states one at a time from the chain's equations."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import TypeAlias

import numpy as np

from chain.base import budgets, graph
from chain.markov.chain import Chain
from chain.markov.solution import Solution

# A sum of terms. A key of 0 or more is a state's value; a negative key is a named constant.
Sum: TypeAlias = dict[int, Fraction]
_TURN = -1


def exact_mean(solution: Solution) -> Fraction | None:
    chain = solution.chain
    if not solution.always_ends:
        return None
    states = sorted(np.flatnonzero(solution.reachable).tolist(), key=lambda s: s == chain.start)
    equations = _equations(chain, states, lambda s: {_TURN: Fraction(s < chain.finish)})
    return _eliminated(equations, last=chain.start)[chain.start][_TURN]


def exact_turns(chain: Chain, states: list[int]) -> list[list[Fraction]]:
    """One turn, with rows and columns for these states."""
    # A turn stops at the next state at rest, so there the unknowns give way to constants.
    turns = _solved(
        {
            state: {(~to if to <= chain.finish else to): p for to, p in _step(chain, state).items()}
            for state in _reached(chain, states)
        }
    )
    return [[turns[i].get(~j, Fraction()) for j in states] for i in states]


def exact_visits(solution: Solution, states: list[int]) -> list[list[Fraction]]:
    """N, with rows and columns for these live states."""
    chain = solution.chain
    live = [state for state in _reached(chain, states) if solution.live[state]]
    visits = _solved(_equations(chain, live, lambda s: {~s: Fraction(s < chain.finish)}))
    return [[visits[i].get(~j, Fraction()) for j in states] for i in states]


def _reached(chain: Chain, states: list[int]) -> list[int]:
    sources = np.isin(range(chain.states), states)
    return np.flatnonzero(graph.reached_from(chain.matrix, sources)).tolist()


def _step(chain: Chain, state: int) -> Sum:
    assert chain.fractions_in  # only a condensed chain lacks them
    chances: Sum = defaultdict(Fraction)
    for target, chance in zip(chain.to[state].tolist(), chain.fractions_in(state), strict=True):
        chances[target] += chance
    return chances


def _equations(chain: Chain, states: Iterable[int], own: Callable[[int], Sum]) -> dict[int, Sum]:
    """x[s] = own(s) + Σ P[s, t] · x[t], with x = 0 outside `states`."""
    inside = set(states)
    return {
        state: own(state) | {to: p for to, p in _step(chain, state).items() if to in inside}
        for state in inside
    }


def _add(total: Sum, factor: Fraction, terms: Sum) -> None:
    budgets.check()
    for key, value in terms.items():
        total[key] = total.get(key, 0) + factor * value


def _eliminated(equations: dict[int, Sum], last: int | None = None) -> dict[int, Sum]:
    """The equations in an order in which each uses only later states. Least fill goes first."""
    users: dict[int, set[int]] = defaultdict(set)
    for state, terms in equations.items():
        for key in terms:
            users[key].add(state)
    done: dict[int, Sum] = {}
    while equations:
        state = min(equations, key=lambda s: (s == last, len(equations[s]) * len(users[s])))
        terms = equations.pop(state)
        moving = 1 - terms.pop(state, Fraction())
        terms = done[state] = {key: value / moving for key, value in terms.items()}
        waiting = users.pop(state, set()) - {state}
        for user in waiting:
            _add(equations[user], equations[user].pop(state), terms)
        for key in terms:
            users[key] = (users[key] | waiting) - {state}
    return done


def _solved(equations: dict[int, Sum]) -> dict[int, Sum]:
    values: dict[int, Sum] = {}
    for state, terms in reversed(_eliminated(equations).items()):
        values[state] = {}
        for key, factor in terms.items():
            _add(values[state], factor, {key: Fraction(1)} if key < 0 else values.get(key, {}))
    return values
