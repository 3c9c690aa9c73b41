"""The distribution of a game's length T, from one state.

The head is found turn by turn: P(T = t) = start · Qᵗ⁻¹ · f, where f is each state's chance of
finishing in one turn. Later turns come from one of the tails.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from chain.base import budgets, graph, limits
from chain.base.arrays import TIE, Floats, Ints, Mask, first_peak, point_mass
from chain.base.caching import cached_property
from chain.base.errors import UnsolvedError
from chain.markov.fundamental import Fundamental
from chain.markov.solution import Solution
from chain.markov.tails import Geometric, Squaring, Standing, first_turn
from chain.markov.turns import SQUARING_STATES

_DENSE_STATES = 250
# A middling chain repays dense products only if many turns are wanted, so it begins by stepping.
_MIDDLING_STATES, _STEPPED_FIRST = 600, 512
_STRIDE = 32  # turns that a small chain takes in one product
_FIRST_HEAD = 32
_LEAST_STRIDDEN = 256
_HEAD_BEFORE_TAIL = 2_048
_SETTLED = 1e-11
_NOTHING = 1e-280


@dataclass(frozen=True, eq=False)
class Head:
    """The first turns, each array by turn from 0, and where the tokens are after the last."""

    pmf: Floats
    alive: Floats
    newly_trapped: Floats
    tokens: Floats  # over `Lengths.states`

    @property
    def turns(self) -> int:
        return len(self.pmf) - 1

    @cached_property
    def won(self) -> Floats:
        return np.minimum(np.cumsum(self.pmf), 1.0)

    @cached_property
    def trapped(self) -> Floats:
        return np.cumsum(self.newly_trapped)

    def at(self, turn: int) -> Standing:
        return Standing(float(self.won[turn]), float(self.alive[turn]), float(self.trapped[turn]))

    @cached_property
    def unfinished(self) -> Floats:
        """P(T > t)."""
        return np.minimum(self.alive + self.trapped, 1.0)


def more_turns(turns: int) -> int:
    """How long to make a head that has turned out too short."""
    if turns >= limits.TURNS:
        raise UnsolvedError("the game is too long to follow.")
    return turns + (_FIRST_HEAD if turns < 256 else min(turns, max(512, turns // 4)))


class Lengths:
    def __init__(self, solution: Solution, origin: int, first_turn: Floats | None = None) -> None:
        """From the middle of a turn, `first_turn` says where that one will end."""
        self.solution, self.origin = solution, origin
        chain = solution.chain
        self._sources = origin if first_turn is None else solution.turns.padded(first_turn) > 0
        from_start = origin == chain.start
        reached = (
            solution.reachable if from_start else graph.reached_from(chain.matrix, self._sources)
        )
        self._alive: Mask = reached & solution.live
        self.states: Ints = np.flatnonzero(self._alive & chain.resting)
        self._traps: Floats = (~solution.live & chain.resting)[: chain.finish + 1].astype(float)
        tokens = (self.states == origin).astype(float)
        alive = np.array([tokens.sum()])
        # Each cache is replaced whole, never changed, so threads can share a game.
        self._head = Head(np.zeros(1), alive, 1 - alive, tokens)
        if first_turn is not None:
            tokens = first_turn[self.states]
            gauges = [[0, first_turn[-1]], [1, tokens.sum()], [0, first_turn @ self._traps]]
            pmf, alive, trapped = np.array(gauges)
            self._head = Head(pmf, alive, trapped, tokens)
        self._geometric: tuple[int, Geometric | None] = (-1, None)

    @property
    def always_ends(self) -> bool:
        return bool(np.all((self.solution.sure | ~self.solution.playing)[self._sources]))

    def possible(self, turns: Sequence[int]) -> list[tuple[bool, bool]]:
        """For each: whether a game can end on that turn, and whether one can outlast it.

        Chances can underflow, so this follows the states that can be reached until they repeat.
        """
        steps, tokens = self.solution.turns, point_mass(self.solution.turns.size, self.origin) > 0
        seen: dict[bytes, int] = {}
        found: list[tuple[bool, bool]] = []
        while len(found) <= max(turns) and (key := np.packbits(tokens).tobytes()) not in seen:
            budgets.check()
            seen[key] = len(found)
            found.append((bool(tokens[-1]), bool(tokens[:-1].any())))
            tokens = steps.forward(np.append(tokens[:-1], 0.0)) > 0
        first = seen.get(np.packbits(tokens).tobytes(), 0)
        return [
            found[t if t < len(found) else first + (t - first) % (len(found) - first)]
            for t in turns
        ]

    def head(self, turns: int) -> Head:
        """A head of at least this many turns."""
        head, size = self._head, len(self.states)
        stepped = 0 if size <= _DENSE_STATES else _STEPPED_FIRST
        stepped = stepped if size <= _MIDDLING_STATES else turns
        while head.turns < turns:
            budgets.check()
            if head.turns >= stepped or not head.tokens.any():
                count = min(max(turns - head.turns, _LEAST_STRIDDEN), 2**16)
                gauges, tokens = self._strides(head.tokens, count)
            else:
                count = min(min(turns, stepped) - head.turns, max(256, head.turns // 4))
                gauges, tokens = self._steps(head.tokens, count)
            old = head.pmf, head.alive, head.newly_trapped
            pmf, alive, trapped = (np.concatenate(pair) for pair in zip(old, gauges.T, strict=True))
            head = self._head = Head(pmf, alive, trapped, tokens * (tokens > 1e-300))
        return head

    @cached_property
    def _one_turn(self) -> tuple[Floats, Floats]:
        """Q on the live states, and each one's chance to win, stay alive or be trapped."""
        rows = self.solution.turns.rows(self.states)
        matrix = rows[:, self.states]
        return matrix, np.column_stack([rows[:, -1], matrix.sum(axis=1), rows @ self._traps])

    @cached_property
    def _stride(self) -> tuple[Floats, Floats]:
        power, gauges = self._one_turn
        while gauges.shape[1] < 3 * _STRIDE:
            gauges = np.hstack([gauges, power @ gauges])
            power = power @ power
        return power, gauges

    def _strides(self, tokens: Floats, turns: int) -> tuple[Floats, Floats]:
        if not tokens.any():
            return np.zeros((turns, 3)), tokens
        power, gauges = self._stride
        stops = np.empty((-(-turns // _STRIDE), len(tokens)))
        for stop in stops:
            stop[:] = tokens
            tokens = tokens @ power
        return (stops @ gauges).reshape(-1, 3), tokens

    @cached_property
    def _step(self) -> Callable[[Floats], Floats]:
        """One turn: the tokens on the live states, then the chances won, alive and trapped."""
        turns, live = self.solution.turns, self._at_rest(np.ones(len(self.states)))
        picking = sparse.eye_array(turns.size, format="csr")[self.states]
        gauges = sparse.csr_array([point_mass(turns.size, -1), live, self._traps])
        reading = sparse.vstack([picking, gauges], format="csr")
        if self.solution.chain.one_step_a_turn:
            whole_turn = reading @ self.solution.chain.matrix[self.states].T
            return whole_turn.__matmul__  # type: ignore[no-any-return]
        # No reference to self: a cycle would keep its factors until the next full collection.
        placing = picking.T.tocsr()
        return lambda tokens: reading @ turns.forward(placing @ tokens)

    def _steps(self, tokens: Floats, turns: int) -> tuple[Floats, Floats]:
        step, gauges = self._step, np.empty((turns, 3))
        for turn in range(turns):
            if turn % 16 == 15:
                budgets.check()
                tokens[tokens < 1e-300] = 0  # subnormal numbers are slow
            moved = step(tokens)
            tokens, gauges[turn] = moved[:-3], moved[-3:]
        return gauges, tokens

    def _at_rest(self, tokens: Floats) -> Floats:
        spread = np.zeros(self.solution.turns.size)
        spread[self.states] = tokens
        return spread

    @cached_property
    def solver(self) -> Fundamental:
        """N over the states in which a game from here is alive."""
        if self.origin == self.solution.chain.start and self.solution.always_ends:
            return self.solution.passing
        return self.solution.solver(self._alive)

    def geometric(self, head: Head) -> Geometric | None:
        """The tail after `head`, if the tokens' spread has stopped changing by then."""
        checked, tail = self._geometric
        if checked != head.turns:
            tail = self._settled(head)
            self._geometric = head.turns, tail
        return tail

    def _settled(self, head: Head) -> Geometric | None:
        then = head.at(head.turns)
        if then.alive < _NOTHING:
            return Geometric(head.turns, then._replace(alive=0.0), 1.0, 0.0)
        shares = self._at_rest(head.tokens / head.tokens.sum())
        moved = self.solution.turns.forward(shares)
        winning, trapping = float(moved[-1]), float(moved @ self._traps)
        # Test against N, not Q: a drift too slow to show in one turn shows in the visits.
        visits = self.solver.left(self.solution.turns.padded(shares))[: len(shares)]
        if np.abs(visits * (winning + trapping) - shares).sum() > _SETTLED:
            return None
        return Geometric(head.turns, then, winning, trapping)

    @cached_property
    def _squaring(self) -> Squaring:
        matrix, gauges = self._one_turn
        size = len(matrix)
        stochastic = np.eye(size + 2)
        stochastic[:size] = np.column_stack([matrix, gauges[:, 0], gauges[:, 2]])
        return Squaring(
            stochastic, point_mass(size + 2, int(np.argmax(self.states == self.origin)))
        )

    def _tail(self, head: Head) -> Geometric | Squaring | None:
        if head.turns < _HEAD_BEFORE_TAIL:
            return None
        if tail := self.geometric(head):
            return tail
        # Squaring pays only once stepping on would cost more than the products.
        size = len(self.states)
        if (
            size <= SQUARING_STATES
            and isinstance(self._sources, int)
            and self.solver.steps.max() > 20 * size
        ):
            return self._squaring
        return None

    def at(self, turn: int) -> Standing:
        head = self._head
        while head.turns < turn:
            if tail := self._tail(head):
                return tail.at(turn)
            head = self.head(more_turns(head.turns))
        return head.at(turn)

    def at_each(self, turns: Sequence[int]) -> list[Standing]:
        """As `at`, but turns that need the powers of Q share each product."""
        if len(turns) < 2:
            return list(map(self.at, turns))
        self.at(max(turns))
        head = self._head
        far = [turn for turn in turns if turn > head.turns]
        tail = self._tail(head) if far else None
        known = dict(zip(far, tail.at_each(far), strict=True)) if isinstance(tail, Squaring) else {}
        return [known.get(turn) or self.at(turn) for turn in turns]

    @property
    def ends_in_bounded_time(self) -> bool:
        """Whether the games that end have a longest length: no live state can come round again."""
        labels = self.solution.labels
        stays = self.solution.chain.to[self.states] == self.states[:, None]
        return not (stays.any() or (np.bincount(labels)[labels[self.states]] > 1).any())

    def quantile(self, share: float) -> int:
        """The smallest t with P(T ≤ t) ≥ share, which the caller knows to exist."""
        head, enough = self._head, share * (1 - TIE)
        while head.won[-1] < enough:
            if tail := self._tail(head):
                return self._tail_quantile(tail, head.turns, enough)
            head = self.head(more_turns(head.turns))
        return int(np.searchsorted(head.won, enough))

    @staticmethod
    def _tail_quantile(tail: Geometric | Squaring, after: int, enough: float) -> int:
        def reached(turn: int) -> bool:
            standing = tail.at(turn)
            return standing.won >= enough or standing.alive == 0

        return first_turn(reached, after)

    def mode(self) -> int | None:
        head = self._head
        # No later length can be likelier than all the games still alive put together.
        while head.alive[-1] > head.pmf.max():
            tail = self._tail(head)
            if isinstance(tail, Squaring):
                return tail.mode(head.pmf)
            if tail:
                break
            head = self.head(more_turns(head.turns))
        return first_peak(head.pmf) if head.pmf.any() else None
