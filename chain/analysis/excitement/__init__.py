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
from chain.analysis.table.race import race_apart
from chain.base import budgets
from chain.base.errors import ChainError, UnsolvedError
from chain.boards.table import Seat, seats_of
from chain.game import Playable, as_game

_LONGEST_SIMULATED = 10_000  # rounds, for nine games in ten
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
    """Exact, unless more than two tokens meet, or the game is too large or long to follow."""
    return excitement_at(Position(as_game(game), seats_of(players, seats)), FULL)


def excitement_if_known(position: Position, effort: Effort, seed: int | None) -> Excitement | None:
    """None for one player, and where the game is too long or too seldom ends."""
    with suppress(UnsolvedError):
        return excitement_at(position, effort, seed) if position.games[1:] else None
    return None


@budgets.answering("The excitement")
def excitement_at(position: Position, effort: Effort, seed: int | None = 1) -> Excitement:
    if len(position.games) < 2:
        raise ChainError("Excitement needs two players or more.")
    meeting = position.meeting
    if position.meets:
        meeting.check_turns_end()
    with suppress(UnsolvedError):
        if not position.meets:
            return Excitement(*apart.figures(position))
        if len(position.games) == 2:
            return Excitement(*pairs.figures(meeting, effort))
    if not position.meets and not race_apart(position).within(_LONGEST_SIMULATED) > 0.9:
        raise UnsolvedError("too few games end soon enough.")
    figures, games, errors = watched.figures(meeting, effort, seed)
    return Excitement(*figures, games, errors)
