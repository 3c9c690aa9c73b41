"""What each snake and ladder does: how often it is ridden, and what it is worth."""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from chain.base import budgets, graph, limits
from chain.base.arrays import Floats, Mask, Square, point_mass
from chain.base.errors import BudgetError, ChainError, LimitError
from chain.game import Game
from chain.markov.fundamental import fundamental, refined
from chain.markov.solution import Model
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
    model = game._model
    figures = []
    with budgets.answering("The table of jumps"):
        rides = ordinary_rides(game)
        for index, (start, end) in enumerate(game.board.jumps.items()):
            chance = worth = None
            with suppress(BudgetError, LimitError):
                chance, worth = _chance_and_worth(model, index, start)
            figures.append(JumpFigures(start, end, float(rides[index]), chance, worth))
    return figures


def ordinary_rides(game: Game) -> Floats:
    """By jump: rides per game."""
    model = game._model
    return model.moves.rides_per_jump(move_counts(model.moves, model.visits))


def move_counts(moves: Moves, visits: Floats) -> Floats:
    return visits[:, None] * moves.die.chances


def moves_riding(moves: Moves, index: int) -> Mask:
    """By state and face: whether the move rides this jump, first or later in a cascade."""
    leads_there = np.zeros(len(moves.follows) + 1, dtype=bool)  # the last entry is "no jump"
    leads_there[index] = True
    while (more := leads_there[moves.follows] & ~leads_there[:-1]).any():
        leads_there[:-1] |= more
    return leads_there[moves.ride]


def _chance_and_worth(model: Model, index: int, start: Square) -> tuple[float, float]:
    budgets.check()
    riding = moves_riding(model.moves, index)
    if not riding[model.reachable].any():
        return 0.0, 0.0
    rides = rides_from_each_square(model, riding)
    if rides is None:
        chance, worth = _chance_of_riding(model, riding), math.nan
    else:
        end = model.moves.board.jumps[start]
        chance = rides[model.moves.start] / (1 + rides[end])
        worth = -change_with_each_end(model, rides, end)[start]
    if math.isnan(worth):
        board = model.moves.board
        without = replace(board, jumps={a: b for a, b in board.jumps.items() if a != start})
        worth = model.mean - Model(without).mean
    return min(1.0, float(chance)), float(worth)


def rides_from_each_square(model: Model, riding: Mask) -> Floats | None:
    """u: rides of one jump in a game from each square, if changing it is a rank-one update."""
    moves = model.moves
    if not model.ordinary or not moves.one_roll_a_turn or moves.board.rules.cascade:
        return None
    return refined(moves, model.ordinary, riding @ moves.die.chances)


def change_with_each_end(model: Model, rides: Floats, end: Square) -> Floats:
    """How far the mean moves if the jump ends on each square instead; NaN where that is unsafe.

    Sherman and Morrison: u[start] · (h[new] − h[end]) ÷ (1 − u[new] + u[end]).
    """
    denominator = 1 - rides + rides[end]
    safe = denominator > _SMALLEST_DENOMINATOR * (1 + rides[end])
    gain = rides[model.moves.start] * (model.ahead - model.ahead[end])
    change: Floats = gain / np.where(safe, denominator, np.nan)
    return change


def _chance_of_riding(model: Model, riding: Mask) -> float:
    """Let a ride end the game; the chance of that ending is the chance of a first ride."""
    moves = model.moves
    inside = model.reachable & graph.leading_to(moves.matrix, riding.sum(axis=1) > 0)
    solver = fundamental(moves, inside, np.where(riding, moves.finish, moves.to))
    return float(solver.right(riding @ moves.die.chances)[moves.start])


def long_game_rides(game: Game, turns: int) -> Floats:
    """By jump: rides in the whole game, given that it lasts more than `turns` turns."""
    model, moves = game._model, game._model.moves
    turns = limits.whole(turns, "The number of turns", 0, _HISTORY_FLOATS // moves.states)
    chain = model.turns
    playing = model.reachable[: chain.size].astype(float)

    def rescaled(step: Callable[[Floats], Floats], vector: Floats) -> Floats:
        budgets.check()
        stepped: Floats = step(vector) * playing
        if not stepped.any():
            raise ChainError(f"No game on this board lasts more than {turns:,} turns.")
        stepped /= stepped.max()
        return stepped

    with budgets.answering("The long game"):
        # lasting[k] is, up to a factor, each square's chance of lasting k more turns.
        lasting = [playing]
        for _ in range(turns - 1):
            lasting.append(rescaled(chain.backward, lasting[-1]))
        tokens = point_mass(chain.size, moves.start)
        counts = np.zeros(moves.to.shape)
        for ahead in reversed(lasting[:turns]):
            made = move_counts(moves, chain.during(tokens)) * chain.at_turn_end(ahead)[moves.to]
            tokens = rescaled(chain.forward, tokens)
            first_rolls = made[: chain.size].sum()
            if not first_rolls:
                raise ChainError(f"No game lasts more than {turns:,} turns, or too few to count.")
            counts += made / first_rolls
        later = model.visits_from(chain.padded(tokens / tokens.sum()))
        return moves.rides_per_jump(counts + move_counts(moves, later))
