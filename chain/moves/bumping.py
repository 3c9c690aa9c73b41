"""Tokens that bump each other, and the joint chain of all their states."""

import math
from collections.abc import Sequence

import numpy as np
from scipy import sparse

from chain.base import budgets, graph
from chain.base.arrays import Ints, Mask
from chain.base.caching import cached_property
from chain.markov.rounds import Alone, Turn
from chain.moves.table import Moves

_DENSE_STATES = 160
_MOST_LISTED = 5_000


class Bumping:
    """The seats are in order of play, and `origins` are the states that they begin in."""

    def __init__(self, seats: Sequence[Moves], origins: Sequence[int]) -> None:
        self.seats, self.origins = seats, origins
        board = seats[0].board
        self._swaps = board.rules.bump == "swap"
        # By square. NOWHERE indexes the finish, so a move that did not land bumps nobody.
        self.is_exposed: Mask = np.full(board.squares + 1, board.rules.bump != "none")
        self.is_exposed[[0, -1, *(seat.board.rules.start for seat in seats)]] = False

    def sent(self, seat: int, states: Ints, rolled_from: Ints) -> Ints:
        """Where this seat's tokens go when rolls from these squares bump them."""
        moves = self.seats[seat]
        home = np.full_like(rolled_from, moves.board.rules.start)
        return moves.moved_to(states, rolled_from if self._swaps else home)

    def step(self, states: Sequence[int], seat: int, outcome: int) -> tuple[int, ...]:
        """Every token's state after this outcome of a seat's roll."""
        moves, state = self.seats[seat], states[seat]
        ended, after = moves.ended[state, outcome], list(states)
        for other, theirs in enumerate(self.seats):
            if self.is_exposed[ended] and theirs.square[states[other]] == ended:
                after[other] = int(self.sent(other, np.array(states[other]), moves.square[state]))
        after[seat] = int(moves.chain.to[state, outcome])
        return tuple(after)

    def never_won_from(self, states: Sequence[int]) -> set[tuple[int, ...]]:
        """Where later rounds can begin, if no roll ever wins and they are few enough to list.

        Tokens that would each finish alone can bump each other for ever.
        """
        seen = {(0, tuple(states))}
        waiting = list(seen)
        while waiting:
            budgets.check()
            seat, now = waiting.pop()
            chain = self.seats[seat].chain
            for outcome in np.flatnonzero(chain.chances_in(now[seat])).tolist():
                after = self.step(now, seat, outcome)
                if after[seat] == chain.finish or len(seen) > _MOST_LISTED:
                    return set()
                following = (seat + (after[seat] < chain.finish)) % len(now), after
                if following not in seen:
                    seen.add(following)
                    waiting.append(following)
        return {now for seat, now in seen if seat == 0}

    @cached_property
    def states(self) -> list[Ints]:
        """By seat: the states that it can be in, the resting ones first."""
        found = [
            np.arange(moves.chain.states) == origin
            for moves, origin in zip(self.seats, self.origins, strict=True)
        ]
        counts = None
        while counts != (counts := [int(each.sum()) for each in found]):
            used = zip(self.seats, found, strict=True)
            squares = np.unique(np.concatenate([moves.square[each] for moves, each in used]))
            for seat, moves in enumerate(self.seats):
                every_shield = np.unique(moves.spent[: moves.chain.finish], return_index=True)[1]
                found[seat][self.sent(seat, every_shield[:, None], squares)] = True
                found[seat] = graph.reached_from(moves.chain.matrix, found[seat])
                found[seat][moves.chain.finish] = False
        return [np.flatnonzero(each) for each in found]

    @cached_property
    def resting(self) -> list[Ints]:
        pairs = zip(self.seats, self.states, strict=True)
        return [states[states < moves.chain.finish] for moves, states in pairs]

    def check_turns_end(self) -> None:
        """A bump can put a token where no lone one ever goes."""
        for seat, moves in enumerate(self.seats):
            if moves.endless is not None:
                moves.refuse_if_endless(self.states[seat])

    def moves_in_turn(self, seat: int) -> int:
        others = math.prod(len(self.resting[other]) for other in self._after(seat))
        return len(self.states[seat]) * others * int(self.seats[seat].chain.to.shape[1])

    def first_alike(self, seat: int) -> int:
        """The first seat whose turn has the same matrix as this one's."""
        order = [(id(m), s.tobytes()) for m, s in zip(self.seats, self.states, strict=True)]
        turned = [order[first:] + order[:first] for first in range(len(order))]
        return turned.index(turned[seat])

    def joint_state(self, states: Sequence[Ints | int]) -> Ints:
        """The row for these resting states when the first seat is to roll."""
        ranks = [np.searchsorted(*pair) for pair in zip(self.resting, states, strict=True)]
        return np.asarray(np.ravel_multi_index(ranks, [len(each) for each in self.resting]))

    def _after(self, seat: int) -> list[int]:
        return [(seat + later) % len(self.seats) for later in range(1, len(self.seats))]

    def turn(self, seat: int) -> Turn:
        """This seat's turn, step by step.

        A row is the mover's state and then the others' in order of play. A step that ends the turn
        puts the mover last, so it leads to a row of the next seat's matrix.
        """
        moves, states, others = self.seats[seat], self.states[seat], self._after(seat)
        shape = [len(self.resting[other]) for other in others]
        count, chain = math.prod(shape), moves.chain
        rank = np.zeros(chain.states, dtype=np.int32)
        rank[states] = np.arange(len(states))
        to, won = chain.to[states], len(states) * count
        # A column is offset + stride · the others' joint state.
        offset = np.where(to < chain.finish, rank[to], rank[to] * count).astype(np.int32)
        stride = np.where(to < chain.finish, len(self.resting[seat]), 1).astype(np.int32)
        offset[to == chain.finish], stride[to == chain.finish] = won, 0
        columns = offset[:, None] + stride[:, None] * np.arange(count, dtype=np.int32)[:, None]
        ranks = np.indices(shape).reshape(len(shape), count)
        held = [self.resting[other][each] for other, each in zip(others, ranks, strict=True)]
        squares = np.array([self.seats[o].square[s] for o, s in zip(others, held, strict=True)])
        ended, disturbed = moves.ended[states], np.zeros(won + 1, dtype=bool)
        for square in np.unique(ended[self.is_exposed[ended]]):
            budgets.check()
            rows, outcomes = (each[:, None] for each in np.nonzero(ended == square))
            met = np.flatnonzero((squares == square).any(axis=0))
            after = np.zeros((len(rows), len(met)), dtype=int)
            for index, other in enumerate(others):
                sent = self.sent(other, held[index][met], moves.square[states[rows]])
                now = np.where(squares[index, met] == square, sent, held[index][met])
                after = after * shape[index] + np.searchsorted(self.resting[other], now)
            bumped = offset[rows, outcomes] + stride[rows, outcomes] * after
            disturbed[columns[rows, met, outcomes]] = disturbed[bumped] = True
            columns[rows, met, outcomes] = bumped
        chances = np.broadcast_to(chain.chances_in(states), to.shape)[:, None]
        starts = np.arange(0, columns.size + 1, to.shape[1], dtype=np.int32)
        entries = np.broadcast_to(chances, columns.shape).ravel(), columns.ravel(), starts
        alone = None
        if chain.one_step_a_turn and len(states) <= _DENSE_STATES:
            alone = Alone(chain.matrix[states][:, states].toarray(), np.flatnonzero(disturbed))
        steps = sparse.csr_array(entries, shape=(won, won + 1))
        return Turn(steps, len(self.resting[seat]) * count, alone)
