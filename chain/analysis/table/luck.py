"""Lucky and unlucky games."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from chain.analysis.table.race import Race, race
from chain.base import budgets, limits
from chain.boards.table import Seat, seats_of
from chain.game import Game, Playable, as_game
from chain.sampling.playthrough import Playthrough, shortest_playthrough


@dataclass(frozen=True)
class Luck:
    chance: float  # that one game is at least this long
    among: float  # that at least one of the games is
    standard_error: float | None = None  # of `chance`, if the table was simulated


def luck(
    game: Playable,
    turns: int,
    games: int = 1,
    players: int | None = None,
    seats: Sequence[Seat] | None = None,
) -> Luck:
    """How likely a game of `turns` or more is, alone and among `games`. A table counts rounds."""
    game = as_game(game)
    table = seats_of(players, seats, usual=1)
    return luck_in(game if table == [{}] else race(game, seats=table), turns, games)


def luck_in(lengths: Game | Race, turns: int, games: int) -> Luck:
    turns, games = limits.turns_among(turns, games)
    chance = lengths.beyond(turns - 1)
    among = 1.0 if chance == 1 else -math.expm1(games * math.log1p(-chance))
    if isinstance(lengths, Race) and not lengths.exact:
        return Luck(chance, among, lengths.error_of(chance))
    return Luck(chance, among)


def shortest_game(game: Playable) -> Playthrough | None:
    """One of the games with the fewest turns; None if no game ends."""
    game = as_game(game)
    with budgets.answering("The shortest game"):
        return shortest_playthrough(game.moves)
