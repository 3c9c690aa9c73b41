"""Tokens that bump each other: solved on their joint chain where it fits, and else simulated."""

from contextlib import suppress

import numpy as np

from chain.base import budgets, limits
from chain.base.arrays import Floats
from chain.base.errors import BudgetError
from chain.markov import rounds
from chain.markov.rounds import Endings, Turn
from chain.moves import Bumping

_JOINT_MOVES_A_SECOND = 2_000_000  # of the budget; this bounds memory as well as time


def joint_turns(bumping: Bumping) -> list[Turn] | None:
    """None if they do not fit. That goes by size, so that it is the same on any processor."""
    alike = [bumping.first_alike(seat) for seat in range(len(bumping.seats))]
    most = min(limits.JOINT_MOVES, _JOINT_MOVES_A_SECOND * budgets.allowance())
    if sum(map(bumping.moves_in_turn, set(alike))) > most:
        return None
    turns = {seat: bumping.turn(seat) for seat in set(alike)}
    return [turns[seat] for seat in alike]


def solve(bumping: Bumping) -> tuple[Endings, list[Floats]] | None:
    """The endings, and by seat and state the steps in one game; None if that passes the budget."""
    with suppress(BudgetError):
        if turns := joint_turns(bumping):
            start, movers = (
                int(bumping.joint_state(bumping.origins)),
                list(map(len, bumping.states)),
            )
            endings, steps = rounds.follow(turns, start, movers)
            visits = [np.zeros(moves.chain.states) for moves in bumping.seats]
            for by_state, states, made in zip(visits, bumping.states, steps, strict=True):
                by_state[states] = made
            return endings, visits
    return None


def winning_chances(bumping: Bumping, seat: int, error: float) -> Floats | None:
    """By square that this seat could be on; NaN where it never is. None if they do not fit."""
    turns = joint_turns(bumping)
    if turns is None:
        return None
    placed = bumping.seats[seat].placed
    known = np.isin(placed, bumping.resting[seat])
    states = [placed[known] if each == seat else at for each, at in enumerate(bumping.origins)]
    chances = np.full(len(placed), np.nan)
    chances[known] = rounds.winning_chances(turns, seat, error)[bumping.joint_state(states)]
    return chances
