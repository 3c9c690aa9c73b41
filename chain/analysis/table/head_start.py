"""The head start that evens out a game. For two players, it is found however long games are."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from chain.analysis.aiming import nearest
from chain.analysis.table.fair_starts import (
    before_any_turn,
    fair_starts,
    later_squares,
    starts_to_try,
)
from chain.analysis.table.race import Race, Racing, race, trial_wins
from chain.base import budgets, limits
from chain.base.arrays import TIE, Floats, Square
from chain.boards.rules import RuleError
from chain.boards.table import Seat, start_matters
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
    """The fairest squares for the later seats, and the chances with those as their own starts."""
    game = as_game(game)
    players = limits.whole(players, "The number of players", 2, limits.PLAYERS)
    return fairest(game, players, lambda seats: race(game, seats=seats))[0]


def fairest(game: Game, players: int, racing: Racing) -> tuple[HeadStart, Race | None]:
    """With the race that `racing` gave for it, if one was needed."""
    with budgets.answering("The head start"):
        if players > 2:
            squares = game.parts.once(("fair", players), lambda: tuple(fair_starts(game, players)))
        elif start_matters(game.board):
            squares = game.rules.start, _second_start(game)
        else:
            return _for_two(game), None
    raced = racing(seats_on(game, squares))
    return HeadStart(squares[1], raced.wins, squares), raced


def seats_on(game: Game, squares: Sequence[Square]) -> list[Seat]:
    return [{} if square == game.rules.start else {"start": square} for square in squares]


def _chances(game: Game) -> tuple[Floats, Floats]:
    """Each of two seats' chances, by the square that the second's token is put on."""
    is_small = game.by_turn.turns.size <= _DOUBLING_STATES
    firsts, seconds = _by_doubling(game) if is_small else _by_stepping(game)
    return firsts[game.moves.placed], seconds[game.moves.placed]


def _for_two(game: Game) -> HeadStart:
    start, (firsts, seconds) = game.rules.start, _chances(game)
    squares = later_squares(game, start) if firsts[start] - seconds[start] >= 1e-9 else [start]
    gaps = np.abs(firsts - seconds)[squares]
    square = squares[np.argmax(gaps <= gaps.min() + TIE)]
    return HeadStart(square, (float(firsts[square]), float(seconds[square])), (start, square))


def _second_start(game: Game) -> Square:
    """Where a start is also the square that a token is sent back to, placing it is only a guide."""
    start = game.rules.start

    def if_placed() -> dict[Square, float]:
        firsts, seconds = _chances(game.guide)
        return {square: firsts[square] - seconds[square] for square in later_squares(game, start)}

    def lead(square: Square) -> float:
        try:
            first, second = trial_wins(game, seats_on(game, [start, square]))
        except RuleError:
            return math.inf  # from there a turn could go on for ever
        return first - second

    return nearest(game.parts, "second start", if_placed, lead, 0.0, starts_to_try(game))


def _is_decided(won: float, alive: Floats, start: int) -> bool:
    """`won` is the first player's chance of having finished, and `alive` is by state."""
    return bool(max(alive[start], (1 - won) * alive.max()) <= _NEGLIGIBLE)


def _by_doubling(game: Game) -> tuple[Floats, Floats]:
    """Each seat's chance of winning, for every state in which the second could begin.

    outlasts[i, j] = Σₜ P(from i, still playing after t) · P(from j, finishing on t + 1). With Qᵏ,
    its first k terms give the next k, so games of any length take a few products.
    """
    turns, start = game.by_turn.turns, game.moves.chain.start
    live = game.by_turn.live[: turns.size]

    def first() -> tuple[int, Floats, Floats]:
        step, playing = turns.rows(np.arange(turns.size)), game.by_turn.playing[: turns.size]
        return 0, step, np.outer(playing, step[:, -1] * playing)

    def doubled(part: tuple[int, Floats, Floats]) -> tuple[int, Floats, Floats] | None:
        doublings, power, outlasts = part
        if _is_decided(power[start, -1], power @ live, start):
            return None
        if doublings > _MOST_DOUBLINGS:
            raise too_long()
        return doublings + 1, squared(power), outlasts + power @ outlasts @ power.T

    *_, outlasts = game.parts.chained("head start", first, doubled)
    return outlasts[:, start], turns.rows(np.array([start]))[0] @ outlasts


def _by_stepping(game: Game) -> tuple[Floats, Floats]:
    """The same, turn by turn."""
    turns, start = game.by_turn.turns, game.moves.chain.start
    nothing = np.zeros(turns.size)

    def stepped(part: tuple[Floats, Floats, Floats]) -> tuple[Floats, Floats, Floats] | None:
        chances, firsts, seconds = part
        if _is_decided(chances[start, 0], chances[:, 1], start):
            return None
        later = turns.backward(chances)
        before, won = chances[:, 0], later[:, 0]
        return (
            later,
            firsts + (won[start] - before[start]) * (1 - before),
            seconds + (won - before) * (1 - won[start]),
        )

    begun = before_any_turn(game), nothing, nothing
    return game.parts.chained("head start", lambda: begun, stepped)[1:]
