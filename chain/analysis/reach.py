"""The chance that some turn ends on a square, and does so before any ends on another."""

import numpy as np

from chain.base import budgets, graph, limits
from chain.base.arrays import Floats, Mask, Square
from chain.base.errors import ChainError
from chain.boards.wording import NEARLY_SURE
from chain.game import Game, Playable, as_game
from chain.markov.chain import Chain
from chain.markov.fundamental import fundamental, refined


def reach(game: Playable, square: Square, before: Square | None = None) -> float:
    """For a token from the start. Being placed there does not count."""
    game = as_game(game)
    return float(reach_from_each(game, square, before)[game.rules.start])


def reach_from_each(game: Game, square: Square, before: Square | None = None) -> Floats:
    """By the square that a token is placed on."""
    chain, last = game.by_turn.chain, game.board.squares
    square = limits.whole(square, "The square to reach", 0, last)
    before = None if before is None else limits.whole(before, "The square to avoid", 0, last)
    if square == before:
        raise ChainError(f"Square {square} cannot be reached before itself. Choose two squares.")
    ending = np.where(chain.to <= chain.finish, chain.position[chain.to], -1)
    reaching, to = (
        ending == square,
        np.where((ending == square) | (ending == before), chain.finish, chain.to),
    )
    cut = Chain(to, chain.chances, chain.start, chain.finish, chain.position)
    taking = chain.average(reaching) * game.by_turn.playing
    with budgets.answering("The chance of reaching a square"):
        can_reach = graph.leading_to(cut.matrix, taking > 0)
        chances = refined(cut, fundamental(cut, can_reach), taking).clip(0, NEARLY_SURE)
        fails: Mask = (~can_reach[to] & ~reaching & (chain.chances > 0)).any(axis=1)
        chances[can_reach & ~graph.leading_to(cut.matrix, fails & can_reach)] = 1
    return chances[game.moves.placed]


def reach_of_each(game: Game, before: Square | None = None) -> Floats:
    """By the square to reach, for a token from the start."""
    chances, rests = np.zeros(game.board.squares + 1), game.transient
    with budgets.answering("The chance of reaching each square"):
        if before is None and not game.traps and len(set(rests.tolist())) == len(rests):
            # Visits are the chance of a first one, times the visits from there.
            chances[rests] = (game.visits[rests] - (rests == game.rules.start)) / game.N.diagonal()
            chances[-1] = 1
            return chances.clip(0, 1)
        for square in {*rests.tolist(), *game.traps, game.board.squares} - {before}:
            budgets.check()
            chances[square] = reach(game, square, before)
    return chances
