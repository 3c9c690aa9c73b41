"""Lucky and unlucky games."""

import math
from dataclasses import dataclass

from chain.base import budgets, limits
from chain.game import Game
from chain.sampling.playing import Playthrough, shortest_playthrough


@dataclass(frozen=True)
class Luck:
    chance: float  # that one game is at least this long
    among: float  # that at least one of the games is


def luck(game: Game, turns: int, games: int = 1) -> Luck:
    """How likely a game of `turns` or more is, alone and among `games` games."""
    turns, games = limits.turns_among(turns, games)
    chance = game.beyond(turns - 1)
    return Luck(chance, 1.0 if chance == 1 else -math.expm1(games * math.log1p(-chance)))


def shortest_game(game: Game) -> Playthrough | None:
    """One of the games with the fewest turns; None if no game ends."""
    with budgets.answering("The shortest game"):
        return shortest_playthrough(game.moves)
