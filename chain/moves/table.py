"""The chain of a board, and what each of its steps means there."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from chain.base import graph, limits
from chain.base.arrays import Floats, Ints, Jump, Mask, tally
from chain.base.caching import cached_property
from chain.boards.board import Board
from chain.boards.dice import parse_die
from chain.boards.rules import refusal
from chain.boards.wording import counted, squares_named
from chain.markov.chain import Chain
from chain.moves.rolls import NOWHERE, Rolls, check_moves, rolls_of
from chain.moves.states import States, fewest_states, states_of

PENALTY = -2  # in `landed`: the roll is not moved, and the token is sent back
NO_JUMP = -1


@dataclass(frozen=True, eq=False)
class Moves:
    board: Board
    chain: Chain
    _rolls: Rolls
    _states: States
    endless: Mask | None  # by state, if any: no turn could end, but no lone token gets there
    _ridden: dict[tuple[int, int], tuple[Jump, ...]] = field(default_factory=dict)

    @property
    def placed(self) -> Ints:
        """By square: the state of a token that is put there to begin a game."""
        return self._states.placed

    @property
    def square(self) -> Ints:
        """By state: where the token stands."""
        return self.chain.position

    @cached_property
    def spent(self) -> Ints:
        """By state: the shields that are gone."""
        return self._states.token // (self.board.squares + 1)

    @property
    def waits(self) -> Ints:
        """By state: the turns still to miss. Such a turn is one step, with no roll."""
        return self._states.waits

    @property
    def by_squares_first(self) -> Ints:
        """Every resting state and the finish: one for each square, and then the others."""
        return np.concatenate([self.placed, np.setdiff1d(range(self.chain.finish), self.placed)])

    def moved_to(self, states: Ints, squares: Ints) -> Ints:
        """These tokens when put on other squares: with the same shields, and nothing to miss."""
        per_shield = np.diff(self.placed)[squares] // (self.board.rules.shield + 1)
        moved: Ints = self.placed[squares] + self.spent[states] * per_shield
        return moved

    def refuse_if_endless(self, states: Ints) -> None:
        if self.endless is not None:
            sources = np.isin(np.arange(self.chain.states), states)
            _refuse_if_reached(self.board, self.chain, self.endless, sources)

    def label(self, state: int) -> str:
        """A resting state, as in "20" or "20 (miss 1, 2 shields)"."""
        shields, waits = self.board.rules.shield, self.waits[state]
        left = counted(shields - int(self.spent[state]), "shield")
        carried = ", ".join(filter(None, [f"miss {waits}" if waits else "", left * bool(shields)]))
        return f"{self.square[state]}" + (f" ({carried})" if carried else "")

    def by_square(self, by_state: Floats) -> Floats:
        """The totals over each square's states between turns."""
        count = self.chain.finish + 1
        return tally(self.square[:count], by_state[:count], self.board.squares + 1)

    def _by_state(self, by_token: NDArray[Any]) -> NDArray[Any]:
        return np.broadcast_to(by_token, self._rolls.token.shape)[self._states.token]

    @cached_property
    def face(self) -> Ints:
        """By state and outcome."""
        return self._by_state(self._rolls.face)

    @cached_property
    def earns(self) -> Mask:
        """By state and outcome: whether the roll is of the kind that earns another."""
        return self._by_state(self._rolls.earns)

    @cached_property
    def landed(self) -> Ints:
        """By state and outcome: the square before any jump; or NOWHERE, or PENALTY."""
        landed = self._by_state(self._rolls.landed)
        landed[self.waits > 0] = NOWHERE
        landed[self.earns & (self._states.earned == 2)[:, None]] = PENALTY
        return landed

    @cached_property
    def ended(self) -> Ints:
        """By state and outcome: the square after any jumps, if the move landed; or NOWHERE."""
        return np.where(self.landed < 0, NOWHERE, self.square[self.chain.to])

    @cached_property
    def ride(self) -> Ints:
        """By state and outcome: the first jump ridden, as an index into the board's jumps."""
        riding = (self.landed >= 0) & (self.ended != self.landed)
        return np.where(riding, self._jump_on[self.landed], NO_JUMP)

    def next_ride(self, jumps: Ints, ended: Ints) -> Ints:
        """What is ridden straight after each of these jumps, in moves that end on these squares."""
        ends = self._jump_ends[jumps]
        return np.where(ends == ended, NO_JUMP, self._jump_on[ends])

    def ridden(self, landed: int, ended: int) -> tuple[Jump, ...]:
        """Every jump of a move that landed on one square and ended on another."""
        if (landed, ended) not in self._ridden:  # a long cascade is then walked only once
            jumps, square = [], landed
            while square >= 0 and square != ended:
                jumps.append((square, square := self.board.jumps[square]))
            self._ridden[landed, ended] = tuple(jumps)
        return self._ridden[landed, ended]

    def riding(self, jump: int) -> Mask:
        """By state and outcome: whether the move rides this jump, first or later in a cascade."""
        routes, jumps, ended = self._routes
        rides_it = np.zeros(len(jumps) + 1, dtype=bool)  # the last entry is "no jump"
        going = np.arange(len(jumps))
        while len(going):
            rides_it[going[jumps == jump]] = True
            jumps = self.next_ride(jumps, ended[going])
            going, jumps = going[jumps != NO_JUMP], jumps[jumps != NO_JUMP]
        return rides_it[routes]

    def rides_per_jump(self, times: Floats) -> Floats:
        """How often each jump is ridden, given how often each move of the table is made."""
        routes, jumps, ended = self._routes
        carried = tally(routes[routes >= 0], times[routes >= 0], len(jumps))
        rides = np.zeros(len(self.board.jumps))
        while len(jumps):
            np.add.at(rides, jumps, carried)
            jumps = self.next_ride(jumps, ended)
            going = jumps != NO_JUMP
            jumps, ended, carried = jumps[going], ended[going], carried[going]
        return rides

    @cached_property
    def _routes(self) -> tuple[Ints, Ints, Ints]:
        """Each move's route, or −1; and by route, its first jump and the square that it ends on."""
        riding, size = self.ride != NO_JUMP, self.board.squares + 1
        keys, which = np.unique(self.ride[riding] * size + self.ended[riding], return_inverse=True)
        routes = np.full(riding.shape, -1)
        routes[riding] = which
        return routes, *np.divmod(keys, size)

    @cached_property
    def _jump_on(self) -> Ints:
        index = np.full(self.board.squares + 1, NO_JUMP)
        index[list(self.board.jumps)] = np.arange(len(self.board.jumps))
        return index

    @cached_property
    def _jump_ends(self) -> Ints:
        return np.array(list(self.board.jumps.values()), dtype=int)


def move_table(board: Board, most_moves: int = limits.MOVES) -> Moves:
    check_moves(fewest_states(board) * len(parse_die(board.rules.die).faces), most_moves)
    rolls = rolls_of(board, most_moves)
    states = states_of(board, rolls, most_moves)
    chain = _chain(board, rolls, states)
    if not chain.one_step_a_turn and (endless := _endless(chain)).any():
        _refuse_if_reached(board, chain, endless, chain.start)
        # No game gets there. Ending those turns leaves them traps, and lets a turn be solved.
        tokens, at_rest = np.unique(states.token, return_index=True)
        to = np.where(
            endless[:, None], at_rest[np.searchsorted(tokens, states.token), None], chain.to
        )
        return Moves(board, _chain(board, rolls, states._replace(to=to)), rolls, states, endless)
    return Moves(board, chain, rolls, states, None)


def _chain(board: Board, rolls: Rolls, states: States) -> Chain:
    return Chain(
        states.to,
        rolls.chances if rolls.chances.ndim == 1 else rolls.chances[states.token],
        start=int(states.placed[board.rules.start]),
        finish=int(states.placed[-1]),
        position=states.token % (board.squares + 1),
        owner=states.owner,
        fractions_in=lambda state: rolls.fractions_of(states.token[state]),
    )


def _endless(chain: Chain) -> Mask:
    """The states from which the turn can never end."""
    can_end: Mask = (chain.to.min(axis=1) <= chain.finish) | chain.resting
    return ~(can_end if can_end.all() else graph.leading_to(chain.matrix, can_end))


def _refuse_if_reached(board: Board, chain: Chain, endless: Mask, sources: int | Mask) -> None:
    caught = endless & graph.reached_from(chain.matrix, sources)
    if caught.any():
        where = squares_named(np.unique(chain.position[caught]).tolist())
        fixes = ["the die", *(["those squares"] if board.special else []), "the finish"]
        raise refusal(
            "again" if board.rules.again else "die",
            lambda say: (
                f"A turn could go on for ever on {where}, where every roll leads to another. "
                f"Change {' or '.join(fixes)}"
                + (f", or {say.change('again', False)}" if board.rules.again else "")
                + "."
            ),
        )
