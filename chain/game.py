"""A solved game: every answer about one board under one set of rules."""

from fractions import Fraction
from functools import cached_property

import numpy as np

from chain.base import budgets, limits
from chain.base.arrays import TIE, Floats, Ints, frozen, point_mass
from chain.base.budgets import answer
from chain.base.errors import ChainError, LimitError, quoted
from chain.boards.board import Board
from chain.boards.rules import Rules
from chain.markov.fractions import exact_mean
from chain.markov.lengths import SQUARING_SQUARES, Lengths
from chain.markov.residence import Residence, residence
from chain.markov.solution import Model
from chain.markov.tails import Standing, squared
from chain.sampling.playing import shortest_steps


class Game:
    """Each answer is computed when it is first asked for. Make one with `solve`.

    Arrays "by square" run from 0 to the finish. What is infinite is `math.inf`, what does not
    exist is None, and what passes its work budget raises `BudgetError`.
    """

    def __init__(self, board: Board) -> None:
        self.board = board
        self._model = Model(board)

    @property
    def rules(self) -> Rules:
        return self.board.rules

    @cached_property
    def _lengths(self) -> Lengths:
        return Lengths(self._model, self.rules.start)

    @answer("The chance of finishing")
    def finishes(self) -> float:
        """The chance that a game ever ends."""
        return self._model.finishes

    @answer("The list of traps")
    def traps(self) -> list[int]:
        """The squares that a token can come to rest on and never finish from."""
        model = self._model
        traps: list[int] = np.flatnonzero(
            model.reachable & model.moves.resting & ~model.live
        ).tolist()
        return traps

    @answer("The mean")
    def mean(self) -> float:
        return self._model.mean

    @answer("The exact mean")
    def mean_fraction(self) -> Fraction | None:
        """The mean as an exact fraction; None if it is infinite."""
        return exact_mean(self._model)

    @answer("The spread")
    def sd(self) -> float | None:
        return self._model.spread() if self._model.always_ends else None

    @answer("The mode")
    def mode(self) -> int | None:
        return self._lengths.mode()

    @answer("The median")
    def median(self) -> int | None:
        return self.quantile(0.5)

    @answer("The shortest game")
    def shortest(self) -> int | None:
        steps = shortest_steps(self._model.moves)
        return sum(state < self.board.squares for state, _ in steps) or None

    @answer("The table of expected turns")
    def expected(self) -> Floats:
        """By square: the mean length of a game from there."""
        return frozen(self._model.expected[: self.board.squares + 1].copy())

    @answer("The table of visits")
    def visits(self) -> Floats:
        """By square: the turns begun there in one game. They add up to the mean."""
        return frozen(self._model.visits[: self.board.squares + 1].copy())

    @answer("The residence")
    def residence(self) -> Residence | None:
        return residence(self._model)

    @answer("The list of transient squares")
    def transient(self) -> Ints:
        """The squares of Q's and N's rows: those a token can rest on and still finish from."""
        return self._lengths.squares.copy()

    @answer("Q")
    def Q(self) -> Floats:
        """Q[i, j]: the chance that a turn begun on transient[i] ends on transient[j]."""
        squares = self._matrix_squares()
        return frozen(self._model.turns.rows(squares)[:, squares])

    @answer("N")
    def N(self) -> Floats:
        """(I − Q)⁻¹: the turns begun on transient[j] in a game from transient[i]."""
        squares, states = self._matrix_squares(), np.arange(self._model.moves.states)
        matrix = np.empty((len(squares), len(squares)))
        for first in range(0, len(squares), 64):
            budgets.check()
            columns = (states[:, None] == squares[first : first + 64]).astype(float)
            matrix[:, first : first + 64] = self._lengths.solver.right(columns)[squares]
        return frozen(matrix)

    def _matrix_squares(self) -> Ints:
        if len(self.transient) > limits.MATRIX_ROWS:
            raise LimitError(
                f"Q and N have a limit of {limits.MATRIX_ROWS:,} rows; "
                f"this board needs {len(self.transient):,}."
            )
        return self.transient

    def pmf(self, turns: int) -> Floats:
        """P(T = 0) … P(T = turns)."""
        turns = limits.whole(turns, "The number of turns", 0, limits.TURNS)
        with budgets.answering("The distribution"):
            return self._lengths.head(turns).pmf[: turns + 1].copy()

    def within(self, turns: int) -> float:
        """P(T ≤ turns), for any number of turns."""
        return min(1.0, self._standing(turns).won)

    def beyond(self, turns: int) -> float:
        """P(T > turns), accurate even where it is tiny."""
        standing = self._standing(turns)
        return min(1.0, standing.alive + standing.trapped)

    def _standing(self, turns: int) -> Standing:
        turns = limits.whole(turns, "The number of turns", 0, 10**308)
        with budgets.answering("The distribution"):
            return self._lengths.at(turns)

    def quantile(self, share: float) -> int | None:
        """The fewest turns within which this share of all games ends; None if it never does."""
        if not 0 < share < 1:
            raise ChainError(f"A share of games must be between 0 and 1, not {quoted(share)}.")
        with budgets.answering(f"The length within which {100 * share:.4g}% of games end"):
            if self.finishes < share * (1 - TIE):
                return None
            # Exactly this share ends; it is reached only if those games have a longest length.
            if self.traps and self.finishes <= share * (1 + TIE) and self._can_repeat():
                return None
            return self._lengths.quantile(share)

    def _can_repeat(self) -> bool:
        model, squares = self._model, self.transient
        stays = model.moves.to[squares] == squares[:, None]
        return bool(stays.any() or (np.bincount(model.labels)[model.labels[squares]] > 1).any())

    def after(self, turns: int) -> Floats:
        """By square: where the token is after this many turns. The finish keeps its tokens."""
        turns = limits.whole(turns, "The number of turns", 0, limits.TURNS)
        chain = self._model.turns
        tokens = point_mass(chain.size, self.rules.start)
        with budgets.answering("The token's position"):
            if chain.size <= SQUARING_SQUARES and turns > chain.size**2 // 50:
                power = chain.rows(np.arange(chain.size))
                while turns:
                    tokens = tokens @ power if turns & 1 else tokens
                    power, turns = squared(power), turns >> 1
            for _ in range(turns):
                budgets.check()
                tokens = chain.forward(tokens)
        return tokens

    def __repr__(self) -> str:
        from chain.report.plain_text import solve_text  # reports are built on games

        return solve_text(self)


def solve(board: Board, **rules: object) -> Game:
    """The game on this board. Keywords override the board's own rules."""
    if not isinstance(board, Board):
        raise ChainError(f"solve needs a Board, not {quoted(board)}. Make one with chain.load.")
    return Game(board.with_rules(**rules))
