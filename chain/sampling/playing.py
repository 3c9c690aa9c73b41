"""Single games, roll by roll: a random one, or a shortest one."""

from bisect import bisect_right
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy.sparse import csgraph

from chain.base import graph, limits
from chain.base.arrays import Jump, Square
from chain.boards.board import Board
from chain.moves import NOWHERE, PENALTY, Moves, move_table

_EXTRA_ROLL = 2.0**-20  # against 1 for a turn: fewest turns first, then fewest rolls


@dataclass(frozen=True)
class Roll:
    turn: int
    face: int
    start: Square
    landed: Square | None  # before any jump; None if the roll was not moved
    jumps: tuple[Jump, ...]
    end: Square
    penalty: bool  # a third highest face sent the token back


@dataclass(frozen=True)
class Playthrough:
    rolls: tuple[Roll, ...]
    finished: bool
    trapped: bool  # stopped because the finish can no longer be reached

    @property
    def turns(self) -> int:
        return self.rolls[-1].turn if self.rolls else 0


def random_numbers(seed: int | None) -> np.random.Generator:
    checked = None if seed is None else limits.whole(seed, "The seed", 0, limits.SEED)
    return np.random.default_rng(checked)


def play(board: Board, seed: int | None = None, **rules: object) -> Playthrough:
    """One game. It stops early if the token is trapped, or after 10,000 rolls."""
    moves = move_table(board.with_rules(**rules))
    live = graph.leading_to(moves.matrix, moves.finish)
    thresholds = np.cumsum(moves.die.chances)[:-1].tolist()
    state, steps = moves.start, []
    for draw in random_numbers(seed).random(limits.PLAYED_ROLLS):
        if state == moves.finish or (state < moves.finish and not live[state]):
            break
        steps.append((state, bisect_right(thresholds, draw)))
        state = int(moves.to[steps[-1]])
    return Playthrough(_rolls(moves, steps), state == moves.finish, not live[state])


def shortest_steps(moves: Moves) -> list[tuple[int, int]]:
    """The states and faces of a game with the fewest turns; empty if no game ends."""
    costs = moves.matrix.copy()
    costs.data = np.repeat(np.where(moves.resting, 1.0, _EXTRA_ROLL), np.diff(costs.indptr))
    previous = csgraph.dijkstra(costs, indices=moves.start, return_predecessors=True)[1]
    path = [moves.finish]
    while previous[path[-1]] >= 0:
        path.append(int(previous[path[-1]]))
    return [(here, moves.to[here].tolist().index(there)) for here, there in pairwise(path[::-1])]


def shortest_playthrough(moves: Moves) -> Playthrough | None:
    steps = shortest_steps(moves)
    return Playthrough(_rolls(moves, steps), finished=True, trapped=False) if steps else None


def _rolls(moves: Moves, steps: list[tuple[int, int]]) -> tuple[Roll, ...]:
    jumps = list(moves.board.jumps.items())
    rides: dict[int, tuple[Jump, ...]] = {}
    rolls, turn = [], 0
    for state, face in steps:
        turn += state < moves.finish
        landed, first = int(moves.landed[state, face]), int(moves.ride[state, face])
        if first not in rides:
            rides[first] = tuple(jumps[index] for index in moves.ridden(first))
        rolls.append(
            Roll(
                turn=turn,
                face=int(moves.die.faces[face]),
                start=int(moves.square[state]),
                landed=None if landed in (NOWHERE, PENALTY) else landed,
                jumps=rides[first],
                end=int(moves.square[moves.to[state, face]]),
                penalty=landed == PENALTY,
            )
        )
    return tuple(rolls)
