"""A game, from the rolls that have been made in it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from chain.analysis.playing.notation import rolls_in
from chain.analysis.playing.odds import Odds
from chain.analysis.playing.sitting import Course, Sitting, TableRoll
from chain.analysis.table.race import Position
from chain.base import limits
from chain.base.arrays import Square
from chain.base.errors import ChainError, quoted
from chain.boards.table import Seat, minutes_for, seats_of
from chain.game import Playable, as_game
from chain.sampling.playing import Roll

_GAMES, _SECONDS = 100_000, 2.0  # for a table that has to be simulated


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
    sitting = Sitting(Position(as_game(game), seats_of(players, seats), None))
    return replayed(sitting, course_of(sitting, rolls))


def course_of(sitting: Sitting, rolls: str | Iterable[int | str | Roll]) -> Course:
    if not isinstance(rolls, Iterable):
        raise ChainError(f'The rolls must be a list, or text such as "4 6 3", not {quoted(rolls)}.')
    given = rolls_in(rolls) if isinstance(rolls, str) else list(rolls)
    limits.whole(len(given), "The number of rolls", 0, limits.REPLAYED_ROLLS)
    course = sitting.course(
        [r if isinstance(r, Roll) else "".join(rolls_in(f"{r}")) for r in given]
    )
    if course.problem:
        raise ChainError(course.problem)
    return course


def replayed(sitting: Sitting, course: Course, seed: int | None = 1) -> Replay:
    now = course.moments[-1]
    outlook, winner = Odds(sitting, _GAMES, _SECONDS, seed).at(now), sitting.winner(now)
    return Replay(
        sitting.squares(now),
        None if now.mover is None else sitting.seat(now.mover) + 1,
        None if winner is None else winner + 1,
        outlook.wins,
        outlook.nobody,
        outlook.mean_turns,
        outlook.turns,
        outlook.mean_rolls,
        outlook.rolls,
        outlook.games,
        sitting.rolls(course),
    )
