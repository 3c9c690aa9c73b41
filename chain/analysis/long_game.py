"""Which jumps a long game rides."""

from collections.abc import Callable

import numpy as np

from chain.base import budgets, limits
from chain.base.arrays import Floats, point_mass
from chain.base.errors import ChainError
from chain.game import Game, Playable, as_game

_HISTORY_FLOATS = 10_000_000


def turns_passed(game: Game, turns: int) -> int:
    """Of twice `turns`: how far an unfinished answer has got. Asking again carries on."""
    lasting, played = game.unfinished.get(("long game", turns), ({}, [0]))
    return len(lasting) + int(played[0])


def long_game_rides(game: Playable, turns: int) -> Floats:
    """By jump: rides in the whole game, given that it lasts more than `turns` turns."""
    game = as_game(game)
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
        question, none_yet = ("long game", turns), np.zeros(chain.to.shape)
        begun = {0: playing}, (0, point_mass(by_turn.size, chain.start), none_yet)
        lasting, (played, tokens, counts) = game.unfinished.setdefault(question, begun)
        for more in range(len(lasting), turns):
            lasting[more] = rescaled(by_turn.backward, lasting[more - 1])
        for turn in range(played, turns):
            ahead = lasting[turns - 1 - turn]
            made = chain.flows(by_turn.during(tokens)) * by_turn.at_turn_end(ahead)[chain.to]
            tokens = rescaled(by_turn.forward, tokens)
            first_rolls = made[: by_turn.size].sum()
            if not first_rolls:
                raise ChainError(f"No game lasts more than {turns:,} turns, or too few to count.")
            counts = counts + made / first_rolls
            game.unfinished[question] = lasting, (turn + 1, tokens, counts)
        game.unfinished.pop(question, None)  # it can take megabytes
        later = solution.visits_from(by_turn.padded(tokens / tokens.sum()))
        return moves.rides_per_jump(counts + chain.flows(later))
