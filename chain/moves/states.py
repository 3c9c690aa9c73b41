"""From rolls to turns: what a state must remember, and where each roll leads from it.

Between turns a state is a token and the turns that it has to miss, numbered square by square.
Within a turn it is a token, the earning rolls that count towards `third`, and, if the turn can be
forfeited, the state in which it began.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from chain.base import limits
from chain.base.arrays import Ints
from chain.boards.board import Board
from chain.boards.declaring import Acts
from chain.boards.instructions import AGAIN, MISS
from chain.markov.chain import Chain
from chain.moves.first_legs import NOWHERE
from chain.moves.landings import NO_CARD
from chain.moves.rolls import Rolls
from chain.moves.sizes import TableLimitError, check_moves


class States(NamedTuple):
    """Each array is by state, but for `placed`."""

    placed: Ints  # by square: the state of a token that is put there to begin a game
    to: Ints
    token: Ints
    waits: Ints  # turns to miss
    earned: Ints
    owner: Ints | None
    unmoved: Ints | None = None  # as `to`, if the move is blocked
    settled: bool = False  # a strategy has given each state its own row of the rolls

    @property
    def row(self) -> Ints:
        """By state: its row of the rolls."""
        return np.arange(len(self.token)) if self.settled else self.token

    @property
    def rested(self) -> Ints:
        """By state: the same token between turns, with nothing to miss."""
        tokens, first = np.unique(self.token, return_index=True)
        return first[np.searchsorted(tokens, self.token)]


def states_of(board: Board, rolls: Rolls, most_moves: int) -> States:
    if board.rules.bump != "blocked":
        return _numbered(board, rolls, most_moves)
    # A blocked move is a roll that does not move, so each outcome gets such a twin.
    shape = rolls.token.shape
    twinned = replace(
        rolls,
        earns=np.tile(rolls.earns, 2),
        landed=np.hstack([rolls.landed, np.full(shape, NOWHERE)]),
        token=np.hstack([rolls.token, np.indices(shape)[0]]),
        card=None if rolls.card is None else np.hstack([rolls.card, np.full(shape, NO_CARD)]),
    )
    states = _numbered(board, twinned, most_moves)
    to, unmoved = np.hsplit(states.to, 2)
    return states._replace(to=to.copy(), unmoved=unmoved.copy())


def _numbered(board: Board, rolls: Rolls, most_moves: int) -> States:
    if board.rules.act_on(Acts.TURN) or board.rules.shield or board.can(MISS, AGAIN):
        return _Numbering(board, rolls, most_moves).states()
    squares, nothing = np.arange(board.squares + 1), np.zeros(board.squares + 1, dtype=int)
    return States(squares, rolls.token, squares, nothing, nothing, None)


class _Numbering:
    """Until mid-turn states are numbered, each is known by a key, which is negative."""

    def __init__(self, board: Board, rolls: Rolls, most_moves: int) -> None:
        self._rules, self._rolls, self._most_moves = board.rules, rolls, most_moves
        self._size, self._tokens = board.squares + 1, len(rolls.token)
        missed, rolls_again = np.zeros(self._size, dtype=int), np.zeros(self._size, dtype=bool)
        missed[list(board.effects)] = [each.turns_missed for each in board.effects.values()]
        rolls_again[board.squares_of(AGAIN)] = True
        self._missed = np.zeros_like(missed)  # at most
        self._missed[list(board.effects)] = list(map(board.most_missed, board.effects))
        self._per_square = (board.rules.shield + 1) * (1 + self._missed)
        self._per_square[-1] = 1
        self._placed = np.cumsum(self._per_square) - self._per_square
        self._finish = int(self._placed[-1])
        self._remembers = board.rules.third == "forfeit"

        # By token and outcome: whether the turn goes on, and the state if it does not.
        end, landed = rolls.token % self._size, rolls.landed != NOWHERE
        waits, again = missed[end] * landed, rolls_again[end] & landed
        if rolls.card is not None:  # NO_CARD indexes the last entry
            waits += np.array([*(each.turns_missed for each in board.card_effects), 0])[rolls.card]
            again |= np.array([*(e.kind == AGAIN for e in board.card_effects), False])[rolls.card]
        self._earns = np.broadcast_to(rolls.earns, end.shape)
        self._goes_on = self._earns | again
        self._goes_on &= (waits == 0) & (end != board.squares)
        self._rests = self._at_rest(end, rolls.token // self._size) + waits

    def _at_rest(self, square: Ints, spent: Ints) -> Ints:
        state: Ints = self._placed[square] + spent * (1 + self._missed[square])
        return state.clip(max=self._finish)

    def _key(self, earned: Ints, began: Ints, token: Ints) -> Ints:
        return ~((earned * self._finish + began) * self._tokens + token)

    def _parts(self, keys: Ints) -> tuple[Ints, Ints, Ints]:
        rest, token = np.divmod(~keys, self._tokens)
        return *np.divmod(rest, self._finish), token

    def _next(self, earned: Ints, began: Ints, token: Ints) -> Ints:
        """By outcome: the next state, or its key."""
        third, earns = self._rules.third, self._earns[token]
        counted = earned[:, None] + earns * (third != "free")
        onward = self._key(counted, began[:, None] * self._remembers, self._rolls.token[token])
        to = np.where(self._goes_on[token], onward, self._rests[token])
        if (earned == 2).any():
            home = np.searchsorted(self._placed, began, "right") - 1
            back = home if third == "forfeit" else np.full(len(home), self._rules.start)
            to = np.where(counted == 3, self._at_rest(back, token // self._size)[:, None], to)
        return to

    def _usual_keys(self) -> Ints:
        """Those numbered even if no roll leads there, so that moving a jump renumbers nothing."""
        if self._remembers:
            return np.zeros(0, dtype=int)
        tokens, counts = np.arange(self._tokens), np.array([0] if self._rules.again else [], int)
        counts = counts if self._rules.third == "free" else np.array([1, 2])
        return self._key(counts[:, None], 0 * tokens, tokens).ravel()

    def states(self) -> States:
        resting = np.arange(self._finish + 1)
        self._check(len(resting))
        square = np.repeat(np.arange(self._size), self._per_square)
        spent, waits = np.divmod(resting - self._placed[square], 1 + self._missed[square])
        token = square + self._size * spent
        first = self._next(0 * resting, resting, token)
        first = np.where(waits[:, None] > 0, resting[:, None] - 1, first)
        keys, later = self._mid_turn(first)
        to = np.concatenate([first, later])
        is_key = to < 0
        to[is_key] = len(resting) + np.searchsorted(~keys, ~to[is_key])
        earned, began, tokens = self._parts(keys)
        return States(
            self._placed,
            to,
            np.concatenate([token, tokens]),
            np.concatenate([waits, 0 * keys]),
            np.concatenate([0 * resting, earned]),
            np.concatenate([resting, began]) if self._remembers else None,
        )

    def _mid_turn(self, first: Ints) -> tuple[Ints, Ints]:
        """The keys of the states that these first rolls lead on to, in order, and their rows."""
        seen: set[int] = set()
        keys, rows = [np.zeros(0, dtype=int)], [first[:0]]
        reached = np.concatenate([self._usual_keys(), first[first < 0]])
        while fresh := set(reached.tolist()) - seen:
            seen |= fresh
            self._check(len(first) + len(seen))
            keys.append(np.fromiter(fresh, dtype=int))
            rows.append(self._next(*self._parts(keys[-1])))
            reached = rows[-1][rows[-1] < 0]
        order = np.argsort(~np.concatenate(keys))
        return np.concatenate(keys)[order], np.concatenate(rows)[order]

    def _check(self, states: int) -> None:
        check_moves(states * self._rolls.token.shape[1], self._most_moves)
        if states > limits.STATES:
            raise TableLimitError(
                f"This game is past the limit of {limits.STATES:,} states. Use fewer squares, "
                "shields or special squares, or do not forfeit a turn."
            )


def chain_of(board: Board, rolls: Rolls, states: States, to: Ints) -> Chain:
    row = states.row
    return Chain(
        to,
        rolls.chances if rolls.chances.ndim == 1 else rolls.chances[row],
        start=int(states.placed[board.rules.start]),
        finish=int(states.placed[-1]),
        position=states.token % (board.squares + 1),
        owner=states.owner,
        fractions_in=lambda state: rolls.fractions_of(row[state]),
    )


def left_alone(board: Board, states: States) -> Ints:
    """As `to`, for a token that nobody frees from a well."""
    waits = np.isin(states.token % (board.squares + 1), board.wells)
    return np.where(waits[:, None], states.rested[:, None], states.to)
