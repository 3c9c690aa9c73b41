"""Tokens that meet: solved on their joint chain where it fits, and else simulated."""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from chain.base import budgets, limits
from chain.base.arrays import Floats
from chain.base.errors import BudgetError
from chain.markov import rounds
from chain.markov.rounds import Endings
from chain.moves import JointTurn, Meeting

_JOINT_MOVES_A_SECOND = 2_000_000  # of the budget; this bounds memory as well as time


def joint_turns(meeting: Meeting) -> list[JointTurn] | None:
    """None if they do not fit. That goes by size, so that it is the same on any processor."""
    alike = [meeting.first_alike(seat) for seat in range(len(meeting.seats))]
    most = min(limits.JOINT_MOVES, _JOINT_MOVES_A_SECOND * budgets.allowance())
    if sum(map(meeting.moves_in_turn, set(alike))) > most:
        return None
    return _built(meeting)


def _built(meeting: Meeting) -> list[JointTurn]:
    alike = [meeting.first_alike(seat) for seat in range(len(meeting.seats))]
    turns = {seat: meeting.turn(seat) for seat in set(alike)}
    return [turns[seat] for seat in alike]


def rolls_by_turn(meeting: Meeting) -> Iterator[Floats]:
    turns, start = _built(meeting), int(meeting.joint_state(meeting.origins))
    return rounds.counted_rounds([t.turn for t in turns], [t.rolled for t in turns], start)


def solve(meeting: Meeting) -> tuple[Endings, list[Floats], float] | None:
    """The endings, each seat's moves and all the rolls in one game; None if past the budget."""
    with suppress(BudgetError):
        if turns := joint_turns(meeting):
            start = int(meeting.joint_state(meeting.origins))
            endings, steps = rounds.follow([each.turn for each in turns], start)
            rolls = sum(float(own @ turn.rolled) for turn, own in zip(turns, steps, strict=True))
            return endings, list(map(meeting.made, range(len(turns)), turns, steps)), rolls
    return None


def winning_chances(meeting: Meeting, seat: int, error: float) -> Floats | None:
    """By square that this seat could be on; NaN where it never is. None if they do not fit."""
    turns = joint_turns(meeting)
    if turns is None:
        return None
    placed = meeting.seats[seat].placed
    known = np.isin(placed, meeting.resting[seat])
    states = [placed[known] if each == seat else at for each, at in enumerate(meeting.origins)]
    chances = np.full(len(placed), np.nan)
    chances[known] = rounds.winning_chances([each.turn for each in turns], seat, error)[
        meeting.joint_state(states)
    ]
    return chances
