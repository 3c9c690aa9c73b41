"""How exciting a table's game is: changes of lead, the halfway leader's luck, and close finishes.

`apart` solves tokens that never meet, `pairs` two that do, and `watched` simulates the rest.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from chain.analysis.excitement import apart, pairs, watched
from chain.analysis.excitement.standings import Figures
from chain.analysis.table.joint import FULL, Effort
from chain.analysis.table.position import Position
from chain.base import budgets
from chain.base.errors import ChainError, UnsolvedError
from chain.boards.table import Seat, seats_of
from chain.game import Playable, as_game

_NO_ERROR = Figures(0.0, 0.0, 0.0)


@dataclass(frozen=True)
class Excitement:
    """Of the games that end."""

    lead_changes: float
    halfway_leader_wins: float
    close_finish: float
    games: int | None = None  # if it was simulated
    standard_error: Figures = _NO_ERROR


def excitement(
    game: Playable, players: int | None = None, seats: Sequence[Seat] | None = None
) -> Excitement:
    """Exact, unless more than two tokens meet, or two that meet are too large to solve."""
    return excitement_at(Position(as_game(game), seats_of(players, seats)), FULL)


@budgets.answering("The excitement")
def excitement_at(position: Position, effort: Effort, seed: int | None = 1) -> Excitement:
    if len(position.games) < 2:
        raise ChainError("Excitement needs two players or more.")
    if not position.meets:
        return Excitement(*apart.figures(position))
    meeting = position.meeting
    meeting.check_turns_end()
    with suppress(UnsolvedError):
        if len(position.games) == 2:
            return Excitement(*pairs.figures(meeting, effort))
    figures, games, errors = watched.figures(meeting, effort, seed)
    return Excitement(*figures, games, errors)
