"""The head start that evens out a game. For two players, it is found however long games are."""

from dataclasses import dataclass

import numpy as np

from chain.analysis.apart import first_to_finish
from chain.analysis.fair_starts import before_any_turn, fair_starts, later_squares
from chain.analysis.race import Position
from chain.base import budgets, limits
from chain.base.arrays import TIE, Floats, Square
from chain.game import Game, Playable, as_game
from chain.markov.solution import too_long
from chain.markov.tails import squared

_NEGLIGIBLE = 1e-15
_DOUBLING_STATES = 512  # above this, products of matrices usually cost more than stepping
_MOST_DOUBLINGS = 1_030


@dataclass(frozen=True)
class HeadStart:
    square: Square  # where the second player begins
    wins: tuple[float, ...]
    squares: tuple[Square, ...]  # by seat


def head_start(game: Playable, players: int = 2) -> HeadStart:
    """The fairest squares for the later seats. Bumping is left out."""
    game = as_game(game)
    players, start = (
        limits.whole(players, "The number of players", 2, limits.PLAYERS),
        game.rules.start,
    )
    with budgets.answering("The head start"):
        if players > 2:
            squares = fair_starts(game, players)
            wins, _, _ = first_to_finish(Position(game, [{}] * players, squares).apart.tokens)
            return HeadStart(squares[1], tuple(wins.tolist()), tuple(squares))
        is_small = game.by_turn.turns.size <= _DOUBLING_STATES
        by_state = _by_doubling(game) if is_small else _by_stepping(game)
    firsts, seconds = (wins[game.moves.placed] for wins in by_state)
    squares = later_squares(game, start) if firsts[start] - seconds[start] >= 1e-9 else [start]
    gaps = np.abs(firsts - seconds)[squares]
    square = squares[np.argmax(gaps <= gaps.min() + TIE)]
    return HeadStart(square, (float(firsts[square]), float(seconds[square])), (start, square))


def steps_made(game: Game) -> int:
    """How far an unfinished `head_start` has got. Asking again carries on from there."""
    return int(game.unfinished.get("head start", [0])[0])


def _is_decided(won: float, alive: Floats, start: int) -> bool:
    """`won` is the first player's chance of having finished, and `alive` is by state."""
    return bool(max(alive[start], (1 - won) * alive.max()) <= _NEGLIGIBLE)


def _by_doubling(game: Game) -> tuple[Floats, Floats]:
    """Each seat's chance of winning, for every state in which the second could begin.

    outlasts[i, j] = Σₜ P(from i, still playing after t) · P(from j, finishing on t + 1). With Qᵏ,
    its first k terms give the next k, so games of any length take a few products.
    """
    turns, start = game.by_turn.turns, game.moves.chain.start
    if "head start" not in game.unfinished:
        step, playing = turns.rows(np.arange(turns.size)), game.by_turn.playing[: turns.size]
        game.unfinished["head start"] = 0, step, np.outer(playing, step[:, -1] * playing)
    doublings, power, outlasts = game.unfinished["head start"]
    while not _is_decided(power[start, -1], power @ game.by_turn.live[: turns.size], start):
        if doublings > _MOST_DOUBLINGS:
            raise too_long()
        budgets.check()
        outlasts = outlasts + power @ outlasts @ power.T
        doublings, power = doublings + 1, squared(power)
        game.unfinished["head start"] = doublings, power, outlasts
    return outlasts[:, start], turns.rows(np.array([start]))[0] @ outlasts


def _by_stepping(game: Game) -> tuple[Floats, Floats]:
    """The same, turn by turn."""
    turns, start = game.by_turn.turns, game.moves.chain.start
    nothing = np.zeros(turns.size)
    steps, chances, firsts, seconds = game.unfinished.get(
        "head start", (0, before_any_turn(game), nothing, nothing)
    )
    while not _is_decided(chances[start, 0], chances[:, 1], start):
        budgets.check()
        steps, before, chances = steps + 1, chances[:, 0], turns.backward(chances)
        won = chances[:, 0]
        firsts = firsts + (won[start] - before[start]) * (1 - before)
        seconds = seconds + (won - before) * (1 - won[start])
        game.unfinished["head start"] = steps, chances, firsts, seconds
    return firsts, seconds
