"""Exact fractions, by eliminating states one at a time from the move table's equations."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import TypeAlias

import numpy as np

from chain.base import budgets, limits
from chain.base.errors import LimitError
from chain.markov.solution import Model
from chain.moves import Moves

# A sum of terms. A key of 0 or more is a state's value; a negative key is a named constant.
Sum: TypeAlias = dict[int, Fraction]
_TURN = -1


@dataclass(frozen=True)
class ExactMatrices:
    Q: list[list[Fraction]]
    N: list[list[Fraction]]


def fraction_text(value: Fraction) -> str:
    """ "p/q", or "p" for a whole number. Decimal has no cap on digits, as `str` of an int has."""
    top, bottom = Decimal(value.numerator), Decimal(value.denominator)
    return f"{top}" if bottom == 1 else f"{top}/{bottom}"


def check_size(squares: int) -> None:
    if squares > limits.FRACTION_SQUARES:
        raise LimitError(
            f"Exact fractions have a limit of {limits.FRACTION_SQUARES} squares; "
            f"this board has {squares:,}."
        )


def exact_mean(model: Model) -> Fraction | None:
    moves = model.moves
    check_size(moves.finish)
    if not model.always_ends:
        return None
    states = sorted(np.flatnonzero(model.reachable).tolist(), key=lambda s: s == moves.start)
    equations = _equations(moves, states, lambda s: {_TURN: Fraction(s < moves.finish)})
    return _eliminated(equations, last=moves.start)[moves.start][_TURN]


def exact_matrices(model: Model, squares: list[int]) -> ExactMatrices:
    """Q and N, with rows and columns for these squares."""
    moves = model.moves
    check_size(moves.finish)
    live = np.flatnonzero(model.reachable & model.live).tolist()
    visits = _solved(_equations(moves, live, lambda s: {~s: Fraction(s < moves.finish)}))
    # A turn stops at the next state at rest, so there the unknowns give way to constants.
    turns = _solved(
        {
            state: {(~to if to <= moves.finish else to): p for to, p in _roll(moves, state).items()}
            for state in live
        }
    )
    return ExactMatrices(
        [[turns[i].get(~j, Fraction()) for j in squares] for i in squares],
        [[visits[i].get(~j, Fraction()) for j in squares] for i in squares],
    )


def _roll(moves: Moves, state: int) -> Sum:
    chances: Sum = defaultdict(Fraction)
    for target, chance in zip(moves.to[state].tolist(), moves.die.fractions, strict=True):
        chances[target] += chance
    return chances


def _equations(moves: Moves, states: Iterable[int], own: Callable[[int], Sum]) -> dict[int, Sum]:
    """x[s] = own(s) + Σ P[s, t] · x[t], with x = 0 outside `states`."""
    inside = set(states)
    return {
        state: own(state) | {to: p for to, p in _roll(moves, state).items() if to in inside}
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
