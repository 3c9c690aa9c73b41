"""A solved game: every answer about one board under one set of rules."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any, TypeAlias, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from chain.base import budgets, limits
from chain.base.arrays import TIE, Floats, Ints, first_peak, frozen, point_mass
from chain.base.budgets import answer
from chain.base.caching import cached_property
from chain.base.notebooks import html_table
from chain.base.parts import Parts
from chain.boards.board import Board, OnBoard, as_board
from chain.boards.rules import Rules
from chain.boards.table import without_wells
from chain.boards.wording import rules_line
from chain.markov.condensing import condensed, steps_in_a_turn
from chain.markov.dense import n_matrix, q_matrix
from chain.markov.fractions import exact_mean
from chain.markov.lengths import Lengths
from chain.markov.residence import LongRun, long_run
from chain.markov.shortest import shortest_steps
from chain.markov.solution import Solution
from chain.moves import TableLimitError, TooManyMovesError, move_table
from chain.summary import Residence, figure, figure_text, labels_for, summary_text


class Game(OnBoard):
    """Each answer is computed when it is first asked for. Make one with `solve`.

    Arrays "by square" run from 0 to the finish. What is infinite is `math.inf`, what does not
    exist is None, and what passes its work budget raises `BudgetError`. Threads may share a game:
    what it keeps is replaced whole and never changed, and callers get read-only arrays or copies.

    `moves`, `solution`, `by_turn`, `lengths` and `long_run` are by state. They, `most_moves`,
    `without_wells`, `played` and `parts` serve the layers above, and are not public.
    """

    def __init__(
        self, board: Board, most_moves: int = limits.MOVES, room: int | None = None
    ) -> None:
        """`most_moves` is for a whole table, and `room` what other games have left of it."""
        self.board, self.most_moves = board, most_moves
        self.moves = move_table(board, most_moves if room is None else room)
        self.solution = Solution(self.moves.chain)
        self.parts = Parts()

    @property
    def rules(self) -> Rules:
        return self.board.rules

    @cached_property
    def by_turn(self) -> Solution:
        """Serves as `solution` does for the resting states, and may have far fewer others."""
        smaller = condensed(self.moves.chain)
        return Solution(smaller) if smaller else self.solution

    @cached_property
    def lengths(self) -> Lengths:
        return Lengths(self.by_turn, self.moves.chain.start)

    @answer("The chance of finishing")
    def finishes(self) -> float:
        """The chance that a game ever ends."""
        return self.by_turn.finishes

    @property
    def traps(self) -> list[int]:
        """The squares that a token can come to rest on and never finish from."""
        return list(self._traps)

    @answer("The list of traps")
    def _traps(self) -> list[int]:
        return sorted(set(self.moves.square[self.by_turn.traps].tolist()))

    @answer("The mean")
    def mean(self) -> float:
        return self.by_turn.mean

    @answer("The mean of the games that end")
    def mean_if_finished(self) -> float | None:
        """None if no game ends, or too few to count."""
        solution = self.by_turn
        if solution.always_ends or not self.finishes:
            return self.mean if self.finishes else None
        mean = solution.ahead_if_finished(solution.reachable & solution.live)[solution.chain.start]
        return None if math.isnan(mean) else float(mean)

    @property
    def without_wells(self) -> "Game":
        """A rough guide to a table's game, since a well only traps a token that is solved alone."""
        if not self.board.wells:
            return self
        return self.parts.once("no wells", lambda: Game(without_wells(self.board), self.most_moves))

    def played(self, strategy: str) -> "Game":
        """The same game under this strategy. Its table can be large, so it is built once."""
        if strategy == self.rules.strategy or not self.rules.has_choice:
            return self
        board = self.board.with_rules(strategy=strategy)
        return self.parts.once(("played", strategy), lambda: Game(board, self.most_moves))

    @answer("The mean number of rolls")
    def mean_rolls(self) -> float:
        """The rolls in a game. A missed turn has none, and one that is thrown again counts once."""
        chain, rolls = self.moves.chain, ~self.moves.idle
        if math.isinf(self.mean) or self.moves.one_roll_a_turn:
            return self.mean
        visits = self.by_turn.visits
        if chain.owner is not None:
            visits = visits[chain.owner] * steps_in_a_turn(chain)
        return float(visits @ rolls)

    @cached_property
    def rolls_a_turn(self) -> Floats:
        """By resting state: the mean rolls in a turn that begins there."""
        rolls = (self.solution.playing & ~self.moves.idle).astype(float)
        return self.solution.turns.in_a_turn(rolls)

    @answer("The exact mean")
    def mean_fraction(self) -> Fraction | None:
        """The mean as an exact fraction; None if it is infinite."""
        limits.check_fractions(self.board.squares)
        return exact_mean(self.solution)

    @answer("The spread")
    def sd(self) -> float | None:
        return self.by_turn.spread() if self.by_turn.always_ends else None

    @answer("The mode")
    def mode(self) -> int | None:
        return self.lengths.mode()

    @answer("The median")
    def median(self) -> int | None:
        return self.quantile(0.5)

    @answer("The shortest game")
    def shortest(self) -> int | None:
        chain = self.by_turn.chain
        return sum(state < chain.finish for state, _ in shortest_steps(chain)) or None

    @answer("The table of expected turns")
    def expected(self) -> Floats:
        """By square: the mean length of a game from there."""
        return frozen(self.by_turn.expected[self.moves.placed])

    @answer("The table of expected turns")
    def expected_if_finished(self) -> Floats:
        """By square: the mean length of the games from there that end; NaN where none does."""
        expected = self.by_turn.ahead_if_finished(self.by_turn.live)[self.moves.placed]
        expected[-1] = 0
        return frozen(expected)

    @answer("The table of visits")
    def visits(self) -> Floats:
        """By square: the turns begun there in one game. They add up to the mean."""
        return frozen(self.moves.by_square(self.by_turn.visits))

    @answer("Where long games live")
    def long_run(self) -> LongRun | None:
        return long_run(self.by_turn)

    @answer("Where long games live")
    def residence(self) -> Residence | None:
        if self.long_run is None:
            return None
        share, squares = self.moves.by_square(self.long_run.share), self.board.squares
        top_ten = min(1.0, float(np.sort(share)[-10:].sum()))
        yardstick = 20 / (squares - 1) if squares > 21 else None
        return Residence(frozen(share), first_peak(share), top_ten, yardstick, self.long_run.decay)

    @answer("The list of transient squares")
    def transient(self) -> Ints:
        """The squares of Q's and N's rows: those a token can rest on and still finish from."""
        return frozen(self.moves.square[self.lengths.states])

    @property
    def labels(self) -> list[str]:
        """The same rows by name, with what a token carries there: "20 (miss 1)"."""
        with budgets.answering("The list of transient squares"):
            return [self.moves.label(state) for state in self.lengths.states.tolist()]

    @answer("P")
    def P(self) -> Floats:
        """One turn, from and to squares 0 to the finish, and then any other resting states."""
        states = self.moves.by_squares_first
        limits.check_matrix(len(states))
        return frozen(q_matrix(self.by_turn, states, states))

    @answer("Q")
    def Q(self) -> Floats:
        """Q[i, j]: the chance that a turn begun on transient[i] ends on transient[j]."""
        limits.check_matrix(len(states := self.lengths.states))
        return frozen(q_matrix(self.by_turn, states, states))

    @answer("N")
    def N(self) -> Floats:
        """(I − Q)⁻¹: the turns begun on transient[j] in a game from transient[i]."""
        limits.check_matrix(len(states := self.lengths.states))
        return frozen(n_matrix(self.lengths.solver, states, states, self.by_turn.chain.states))

    def pmf(self, turns: int) -> Floats:
        """P(T = 0) … P(T = turns)."""
        turns = limits.whole(turns, "The number of turns", 0, limits.TURNS)
        with budgets.answering("The distribution"):
            return self.lengths.head(turns).pmf[: turns + 1].copy()

    @overload
    def within(self, turns: int) -> float: ...
    @overload
    def within(self, turns: Sequence[int] | Ints) -> Floats: ...
    def within(self, turns: ArrayLike) -> float | Floats:
        """P(T ≤ turns), for any number of turns, or an array of them."""
        return self._chances(turns, "finished")

    @overload
    def beyond(self, turns: int) -> float: ...
    @overload
    def beyond(self, turns: Sequence[int] | Ints) -> Floats: ...
    def beyond(self, turns: ArrayLike) -> float | Floats:
        """P(T > turns), accurate even where it is tiny."""
        return self._chances(turns, "unfinished")

    def _chances(self, turns: ArrayLike, which: str) -> float | Floats:
        given = np.asarray(turns, dtype=object)
        checked = [limits.whole(each, "The number of turns", 0, 10**308) for each in given.flat]
        with budgets.answering("The distribution"):
            standings = self.lengths.at_each(checked)
        chances = np.array([getattr(each, which) for each in standings], dtype=float)
        return chances.reshape(given.shape) if given.ndim else float(chances[0])

    @overload
    def quantile(self, share: float) -> int | None: ...
    @overload
    def quantile(self, share: Sequence[float] | Floats) -> NDArray[Any]: ...
    def quantile(self, share: ArrayLike) -> int | NDArray[Any] | None:
        """The fewest turns within which this share of all games ends; None if it never does.

        An array of shares gives an array, with NaN for None.
        """
        given = np.asarray(share, dtype=object)
        found = [self._quantile(each) for each in given.flat]
        if not given.ndim:
            return found[0]
        return np.array(found, dtype=float if None in found else None).reshape(given.shape)

    def _quantile(self, share: float) -> int | None:
        share = limits.share(share)
        with budgets.answering(f"The length within which {100 * share:.4g}% of games end"):
            if self.finishes < share * (1 - TIE):
                return None
            # Exactly this share ends; it is reached only if those games have a longest length.
            at_the_edge = self.traps and self.finishes <= share * (1 + TIE)
            if at_the_edge and not self.lengths.ends_in_bounded_time:
                return None
            return self.lengths.quantile(share)

    def after(self, turns: int) -> Floats:
        """By square: where the token is after this many turns. The finish keeps its tokens."""
        turns = limits.whole(turns, "The number of turns", 0, limits.TURNS)
        tokens = point_mass(self.by_turn.turns.size, self.moves.chain.start)
        with budgets.answering("The counter's position"):
            return self.moves.by_square(self.by_turn.turns.after(tokens, turns))

    def __repr__(self) -> str:
        return summary_text(self)

    def _repr_html_(self) -> str:
        rows = [(label, figure_text(figure(self, label))) for label in labels_for(self)]
        return html_table(
            f"{self.board.name} · {rules_line(self.rules)} · one player's turns", rows
        )


Playable: TypeAlias = Board | Game


def solve(board: Playable, **rules: object) -> Game:
    """The game on this board. Keywords override the board's own rules."""
    return Game(as_board(board).with_rules(**rules))


def as_game(given: Playable) -> Game:
    return given if isinstance(given, Game) else solve(given)


class SharedLimit:
    """Games that are held at once, such as a table's seats', share one limit on their moves."""

    def __init__(self, most_moves: int, build: Callable[[Board, int], Game] = Game) -> None:
        self._most_moves, self._build = most_moves, build
        self._games: dict[Board, Game] = {}

    def hold(self, game: Game) -> Game:
        return self._games.setdefault(game.board, game)

    def game(self, board: Board) -> Game:
        if board in self._games:
            return self._games[board]
        left = self._most_moves - sum(game.moves.chain.to.size for game in self._games.values())
        try:
            return self.hold(self._build(board, left))
        except TooManyMovesError:
            if not self._games:
                raise
            raise TableLimitError(
                f"With the others, this game is past the limit of {self._most_moves:,} moves to "
                "tabulate at once. Let fewer of them differ, or use fewer squares, shields or "
                "values on the die."
            ) from None
