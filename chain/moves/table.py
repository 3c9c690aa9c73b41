"""From a board and its rules to a chain. Only this module knows what the rules do.

state   a square, plus what the rules must remember. Only `placed` and `square` say which state is
        on which square.
landed  the square that a roll lands on, before any jump; NOWHERE if the token does not move.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from chain.base.arrays import Floats, Ints, tally
from chain.boards.board import Board, cascade_ends
from chain.boards.dice import parse_die
from chain.markov.chain import Chain

NOWHERE = -1
PENALTY = -2  # in `landed`: the roll is not moved, and the token is sent back
NO_JUMP = -1


@dataclass(frozen=True, eq=False)
class Moves:
    """A chain, and what each of its steps means on the board."""

    board: Board
    chain: Chain
    placed: Ints  # by square: the state of a token that is put there to begin a game
    face: Ints  # by outcome
    landed: Ints  # by state and outcome

    @property
    def square(self) -> Ints:
        """By state: where the token stands."""
        return self.chain.position

    def by_square(self, by_state: Floats) -> Floats:
        """The totals over each square's states between turns."""
        count = self.chain.finish + 1
        return tally(self.square[:count], by_state[:count], self.board.squares + 1)

    @cached_property
    def ride(self) -> Ints:
        """By state and outcome: the first jump ridden, as an index into the board's jumps."""
        return np.where(self.landed < 0, NO_JUMP, self._jump_on[self.landed])

    @cached_property
    def follows(self) -> Ints:
        """By jump: the jump that is ridden straight after it, in the same move."""
        ends = np.array(list(self.board.jumps.values()), dtype=int)
        return self._jump_on[ends] if self.board.rules.cascade else np.full(len(ends), NO_JUMP)

    def ridden(self, first: int) -> list[int]:
        """Every jump of a move whose first jump is `first`."""
        jumps = []
        while first != NO_JUMP:
            jumps.append(first)
            first = int(self.follows[first])
        return jumps

    def rides_per_jump(self, times: Floats) -> Floats:
        """How often each jump is ridden, given how often each move of the table is made."""
        riding = self.ride != NO_JUMP
        firsts = tally(self.ride[riding], times[riding], len(self.follows))
        rides = firsts.copy()
        carried, jumps = firsts, self.follows
        while (going := jumps != NO_JUMP).any():
            carried, jumps = carried[going], jumps[going]
            np.add.at(rides, jumps, carried)
            jumps = self.follows[jumps]
        return rides

    @cached_property
    def _jump_on(self) -> Ints:
        index = np.full(self.board.squares + 1, NO_JUMP)
        index[list(self.board.jumps)] = np.arange(len(self.board.jumps))
        return index


def move_table(board: Board) -> Moves:
    die, rules = parse_die(board.rules.die), board.rules
    squares = square = np.arange(board.squares + 1)
    landed = _landings(board, die.faces, squares)
    jumps = cascade_ends(board.jumps) if rules.cascade else board.jumps
    ends = squares.copy()
    ends[list(jumps)] = list(jumps.values())
    to = np.where(landed == NOWHERE, squares[:, None], ends[landed])
    if rules.again:
        square, to, landed = _with_extra_rolls(board, to, landed)
    chain = Chain(to, [die.fractions], rules.start, board.squares, position=square)
    return Moves(board, chain, squares, die.faces, landed)


def _landings(board: Board, faces: Ints, squares: Ints) -> Ints:
    finish, rules = board.squares, board.rules
    landed = squares[:, None] + faces
    past = landed > finish
    if rules.finish == "exact":
        landed[past] = NOWHERE
    elif rules.finish == "overshoot":
        landed[past] = finish
    else:
        landed[past] = np.maximum(1, 2 * finish - landed[past])
    if faces[0] == 0:
        landed[:, 0] = NOWHERE
    if rules.entry is not None:
        landed[0] = np.where(faces == rules.entry, 1, NOWHERE)
    landed[finish] = NOWHERE
    return landed


def _with_extra_rolls(board: Board, to: Ints, landed: Ints) -> tuple[Ints, Ints, Ints]:
    """Add a layer of states for each count of highest faces that the rules tell apart.

    Takes `to` and `landed` by square. Gives each state's square, and those two by state.
    """
    third, size, squares = board.rules.third, len(to), np.arange(len(to))
    highest = to[:, -1]
    if third == "free":
        square = np.tile(squares, 2)
        onward = size + highest[square]
    else:
        # Every earlier roll of a turn was the highest face, so the square on which the turn
        # began fixes where the token is now: that square names the state in each layer.
        square = np.concatenate([squares, highest, highest[highest]])
        onward = size + np.arange(3 * size)
    to, landed = to[square], landed[square]
    to[:, -1] = np.where(to[:, -1] == board.squares, board.squares, onward)
    if third != "free":
        to[2 * size :, -1] = board.rules.start if third == "restart" else squares
        landed[2 * size :, -1] = PENALTY
    return square, to, landed
