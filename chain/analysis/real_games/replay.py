"""A game, from the rolls that have been made in it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from chain.analysis.real_games.notation import rolls_in
from chain.analysis.real_games.odds import Odds
from chain.analysis.real_games.referee import History, Referee, TableRoll
from chain.analysis.table.joint import FULL
from chain.analysis.table.position import Position
from chain.base import limits
from chain.base.arrays import Square
from chain.base.errors import ChainError, quoted
from chain.boards.table import Seat, minutes_for, seats_of
from chain.game import Playable, as_game
from chain.sampling.playthrough import Roll


@dataclass(frozen=True, eq=False)
class Replay:
    squares: list[Square]  # by seat
    next: int | None  # the seat that rolls next, from 1
    winner: int | None
    wins: tuple[float, ...]
    nobody: float
    mean_turns: float  # still to begin
    mean_turns_if_finished: float | None
    mean_rolls: float
    mean_rolls_if_finished: float | None
    games: int | None  # if it was simulated
    rolls: list[TableRoll] = field(repr=False)

    @property
    def exact(self) -> bool:
        return self.games is None

    def minutes(self, seconds_per_turn: float) -> float:
        return minutes_for(self.mean_rolls, seconds_per_turn)


def replay(
    game: Playable,
    rolls: str | Iterable[int | str | Roll],
    players: int | None = None,
    seats: Sequence[Seat] | None = None,
) -> Replay:
    """The rolls come in the order of play, and missed turns pass by themselves."""
    referee = Referee(Position(as_game(game), seats_of(players, seats), None))
    return replayed(referee, history_of(referee, rolls))


def history_of(referee: Referee, rolls: str | Iterable[int | str | Roll]) -> History:
    if not isinstance(rolls, Iterable):
        raise ChainError(f'The rolls must be a list, or text such as "4 6 3", not {quoted(rolls)}.')
    given = rolls_in(rolls) if isinstance(rolls, str) else list(rolls)
    limits.whole(len(given), "The number of rolls", 0, limits.REPLAYED_ROLLS)
    history = referee.history(
        [r if isinstance(r, Roll) else "".join(rolls_in(f"{r}")) for r in given]
    )
    if history.problem:
        raise ChainError(history.problem)
    return history


def replayed(referee: Referee, history: History, seed: int | None = 1) -> Replay:
    now = history.situations[-1]
    outlook, winner = Odds(referee, FULL, seed).at(now), referee.winner(now)
    return Replay(
        referee.squares(now),
        None if now.mover is None else referee.seat(now.mover) + 1,
        None if winner is None else winner + 1,
        outlook.wins,
        outlook.nobody,
        outlook.mean_turns,
        outlook.turns,
        outlook.mean_rolls,
        outlook.rolls,
        outlook.games,
        referee.rolls(history),
    )
