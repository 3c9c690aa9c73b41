"""The move table: what each face does in each state. Only this module knows the rules.

state   a square, plus what the rules must remember within a turn. States 0 to the finish are
        tokens at rest between turns; later states are tokens that have earned another roll.
landed  the square that a roll lands on, before any jump; NOWHERE if the token does not move.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from chain.base.arrays import Floats, Ints, Mask, Sparse, tally
from chain.boards.board import Board, cascade_ends
from chain.boards.dice import Die, parse_die

NOWHERE = -1
PENALTY = -2  # in `landed`: the roll is not moved, and the token is sent back
NO_JUMP = -1


@dataclass(frozen=True, eq=False)
class Moves:
    board: Board
    die: Die
    square: Ints  # by state: where the token stands
    to: Ints  # by state and face: the next state
    landed: Ints  # by state and face

    @property
    def finish(self) -> int:
        return self.board.squares

    @property
    def start(self) -> int:
        return self.board.rules.start

    @property
    def states(self) -> int:
        return len(self.to)

    @property
    def one_roll_a_turn(self) -> bool:
        return self.states == self.finish + 1

    @cached_property
    def resting(self) -> Mask:
        """The states in which a turn begins."""
        return np.arange(self.states) < self.finish

    @cached_property
    def matrix(self) -> Sparse:
        """P: the chance that one roll leads from one state to another."""
        states, faces = self.to.shape
        entries = np.tile(self.die.chances, states), self.to.ravel().astype(np.int32)
        rows = np.arange(0, states * faces + 1, faces, dtype=np.int32)
        matrix = sparse.csr_array((*entries, rows), shape=(states, states))
        matrix.sum_duplicates()
        return matrix

    @cached_property
    def ride(self) -> Ints:
        """By state and face: the first jump ridden, as an index into the board's jumps."""
        return np.where(self.landed < 0, NO_JUMP, self._jump_on[self.landed])

    @cached_property
    def follows(self) -> Ints:
        """By jump: the jump that is ridden straight after it, in the same move."""
        ends = np.array(list(self.board.jumps.values()), dtype=int)
        return self._jump_on[ends] if self.board.rules.cascade else np.full(len(ends), NO_JUMP)

    def rolled(self, tokens: Floats) -> Floats:
        """tokens · P."""
        return tally(self.to, tokens[:, None] * self.die.chances, self.states)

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
        index = np.full(self.finish + 1, NO_JUMP)
        index[list(self.board.jumps)] = np.arange(len(self.board.jumps))
        return index


def move_table(board: Board) -> Moves:
    die = parse_die(board.rules.die)
    squares = np.arange(board.squares + 1)
    landed = _landings(board, die.faces, squares)
    jumps = cascade_ends(board.jumps) if board.rules.cascade else board.jumps
    ends = squares.copy()
    ends[list(jumps)] = list(jumps.values())
    to = np.where(landed == NOWHERE, squares[:, None], ends[landed])
    single = Moves(board, die, squares, to, landed)
    return _with_extra_rolls(single) if board.rules.again else single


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


def _with_extra_rolls(single: Moves) -> Moves:
    """Add a layer of states for each count of highest faces that the rules tell apart."""
    third, size, squares = single.board.rules.third, single.states, single.square
    highest = single.to[:, -1]
    if third == "free":
        square = np.tile(squares, 2)
        onward = size + highest[square]
    else:
        # Every earlier roll of a turn was the highest face, so the square on which the turn
        # began fixes where the token is now: that square names the state in each layer.
        square = np.concatenate([squares, highest, highest[highest]])
        onward = size + np.arange(3 * size)
    to, landed = single.to[square], single.landed[square]
    to[:, -1] = np.where(to[:, -1] == single.finish, single.finish, onward)
    if third != "free":
        to[2 * size :, -1] = single.start if third == "restart" else squares
        landed[2 * size :, -1] = PENALTY
    return Moves(single.board, single.die, square, to, landed)
