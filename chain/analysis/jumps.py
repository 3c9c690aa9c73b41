"""What each snake and ladder does: how often it is ridden, and what it is worth."""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from chain.base import budgets, limits
from chain.base.arrays import Floats, Mask, Square, point_mass
from chain.base.errors import BudgetError, ChainError, LimitError
from chain.game import Game
from chain.markov.fundamental import refined
from chain.markov.solution import chance_of_taking
from chain.moves import Moves

_SMALLEST_DENOMINATOR = 1e-3  # below this the rank-one update cancels too many digits
_HISTORY_FLOATS = 10_000_000


@dataclass(frozen=True)
class JumpFigures:
    """One jump. A figure that passed the work budget, or a float's range, is None."""

    start: Square
    end: Square
    rides: float  # per game
    chance: float | None  # of at least one ride
    worth: float | None  # the mean with it minus the mean without; NaN if both are infinite


def jumps(game: Game) -> list[JumpFigures]:
    """Every jump's figures, lowest start first."""
    figures = []
    with budgets.answering("The table of jumps"):
        rides = ordinary_rides(game)
        for index, (start, end) in enumerate(game.board.jumps.items()):
            chance = worth = None
            with suppress(BudgetError, LimitError):
                chance, worth = _chance_and_worth(game, index, start)
            figures.append(JumpFigures(start, end, float(rides[index]), chance, worth))
    return figures


def ordinary_rides(game: Game) -> Floats:
    """By jump: rides per game."""
    return game.moves.rides_per_jump(game.moves.chain.flows(game.solution.visits))


def moves_riding(moves: Moves, index: int) -> Mask:
    """By state and outcome: whether the move rides this jump, first or later in a cascade."""
    leads_there = np.zeros(len(moves.follows) + 1, dtype=bool)  # the last entry is "no jump"
    leads_there[index] = True
    while (more := leads_there[moves.follows] & ~leads_there[:-1]).any():
        leads_there[:-1] |= more
    return leads_there[moves.ride]


def _chance_and_worth(game: Game, index: int, start: Square) -> tuple[float, float]:
    budgets.check()
    board, riding = game.board, moves_riding(game.moves, index)
    if not riding[game.solution.reachable].any():
        return 0.0, 0.0
    rides = rides_from_each_square(game, riding)
    if rides is None:
        chance, worth = chance_of_taking(game.solution, riding), math.nan
    else:
        end = board.jumps[start]
        chance = rides[board.rules.start] / (1 + rides[end])
        worth = -change_with_each_end(game, rides, end)[start]
    if math.isnan(worth):
        without = replace(board, jumps={a: b for a, b in board.jumps.items() if a != start})
        worth = game.solution.mean - Game(without).solution.mean
    return min(1.0, float(chance)), float(worth)


def rides_from_each_square(game: Game, riding: Mask) -> Floats | None:
    """u: rides of one jump in a game from each square, if changing it is a rank-one update."""
    chain, ordinary = game.moves.chain, game.solution.ordinary
    if not ordinary or chain.states != len(game.moves.placed) or game.rules.cascade:
        return None
    return refined(chain, ordinary, chain.average(riding))[game.moves.placed]


def change_with_each_end(game: Game, rides: Floats, end: Square) -> Floats:
    """How far the mean moves if the jump ends on each square instead; NaN where that is unsafe.

    Sherman and Morrison: u[start] · (h[new] − h[end]) ÷ (1 − u[new] + u[end]).
    """
    denominator = 1 - rides + rides[end]
    safe = denominator > _SMALLEST_DENOMINATOR * (1 + rides[end])
    gain = rides[game.rules.start] * (game.expected - game.expected[end])
    change: Floats = gain / np.where(safe, denominator, np.nan)
    return change


def long_game_rides(game: Game, turns: int) -> Floats:
    """By jump: rides in the whole game, given that it lasts more than `turns` turns."""
    solution, moves, chain = game.solution, game.moves, game.moves.chain
    turns = limits.whole(turns, "The number of turns", 0, _HISTORY_FLOATS // chain.states)
    by_turn = solution.turns
    playing = solution.reachable[: by_turn.size].astype(float)

    def rescaled(step: Callable[[Floats], Floats], vector: Floats) -> Floats:
        budgets.check()
        stepped: Floats = step(vector) * playing
        if not stepped.any():
            raise ChainError(f"No game on this board lasts more than {turns:,} turns.")
        stepped /= stepped.max()
        return stepped

    with budgets.answering("The long game"):
        # lasting[k] is, up to a factor, each state's chance of lasting k more turns.
        lasting = [playing]
        for _ in range(turns - 1):
            lasting.append(rescaled(by_turn.backward, lasting[-1]))
        tokens = point_mass(by_turn.size, chain.start)
        counts = np.zeros(chain.to.shape)
        for ahead in reversed(lasting[:turns]):
            made = chain.flows(by_turn.during(tokens)) * by_turn.at_turn_end(ahead)[chain.to]
            tokens = rescaled(by_turn.forward, tokens)
            first_rolls = made[: by_turn.size].sum()
            if not first_rolls:
                raise ChainError(f"No game lasts more than {turns:,} turns, or too few to count.")
            counts += made / first_rolls
        later = solution.visits_from(by_turn.padded(tokens / tokens.sum()))
        return moves.rides_per_jump(counts + chain.flows(later))
