"""The search for one change of the rules, or two, that brings a figure near to a wanted one."""

import math
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import Generic, TypeAlias, TypeVar

from chain.base import budgets
from chain.base.arrays import TIE
from chain.base.caching import cached_property
from chain.base.errors import unless_refused
from chain.base.parts import report
from chain.boards.board import Board
from chain.boards.table import tokens_meet
from chain.game import Game

T = TypeVar("T")
U = TypeVar("U")
Changes: TypeAlias = tuple[tuple[str, object], ...]  # rules, with their new values

_MOVES_IN_ALL_PAIRS, _FEWEST_PAIRS = 1_000_000, 10  # a larger game gets fewer pairs tried
_MOST_CONFIRMED = 15
_SLACK, _UNEVEN_SLACK, _BUMPING_SLACK = 0.01, 0.05, 0.15  # how far the screen may be out


def rules_changed(changes: Changes) -> frozenset[str]:
    """A player takes `again` and its `earns` for one rule."""
    return frozenset("again" if name == "earns" else name for name, _ in changes)


def round_squares(board: Board) -> list[int]:
    """Up to halfway, with nothing on them that would make a player ask what to do."""
    step = (
        5 if board.squares < 60 else next(s for s in (10, 50, 100, 500) if 20 * s >= board.squares)
    )
    squares = range(step, board.squares // 2 + 1, step)
    return [each for each in squares if each not in board.jumps and each not in board.special]


@dataclass(eq=False)
class Search(Generic[T]):
    """Every candidate is screened roughly, with tokens apart, and those that pass are confirmed.

    Both are kept in the game's parts, so that asking again, even for another figure, carries on.
    """

    game: Game
    question: Hashable
    options: Sequence[Changes]
    screen: Callable[[Changes], float]  # the figure; NaN if the changes will not do
    confirm: Callable[[Changes], tuple[float, T]]  # the true figure, and what to give the caller
    wanted: float
    band: tuple[float, float]  # the figures that will do, as shares of `wanted`
    _asked: set[Hashable] = field(default_factory=set)

    @property
    def tries_every_pair(self) -> bool:
        return len(self._pairs) <= self._most_pairs

    @property
    def _most_pairs(self) -> int:
        return max(_FEWEST_PAIRS, _MOVES_IN_ALL_PAIRS // self.game.moves.chain.to.size)

    @cached_property
    def _pairs(self) -> list[tuple[Changes, Changes]]:
        singles = [each for each in self.options if len(rules_changed(each)) == 1]
        return [
            (a, b) for a, b in combinations(singles, 2) if not rules_changed(a) & rules_changed(b)
        ]

    def _miss(self, figure: float) -> tuple[float, float]:
        """How far it is outside the band, and then how far from what is wanted."""
        (low, high), share = self.band, figure / self.wanted
        if not math.isfinite(share):
            return math.inf, math.inf
        return max(0.0, low - share - TIE, share - high - TIE), abs(share - 1)

    def hits(self, changes: Changes) -> bool:
        return not self._miss(self.confirmed(changes)[0])[0]

    def confirmed(self, changes: Changes) -> tuple[float, T]:
        return self._part(("true", changes), lambda: self.confirm(changes))

    def _part(self, key: Hashable, compute: Callable[[], U]) -> U:
        def counted() -> U:
            done = len(self._asked)
            most = len(self.options) + min(len(self._pairs), self._most_pairs) + _MOST_CONFIRMED
            report(self.question, done, max(most, done + 1))
            value = compute()
            report(self.question, done, done)
            return value

        self._asked.add(key)
        return self.game.parts.once((self.question, key), counted)

    def best(self, most: int) -> list[Changes]:
        """Those within the band, simplest first. Failing that, the nearest, if it helps."""
        slack = _SLACK if self.game.moves.one_roll_a_turn else _UNEVEN_SLACK
        slack = _BUMPING_SLACK if tokens_meet(self.game.board) else slack
        hits: dict[frozenset[str], Changes] = {}
        seen, tried = [], []
        for changes in self._candidates():
            seen.append(changes)
            if rules_changed(changes) in hits or self._rough_miss(changes)[0] > slack:
                continue
            tried.append(changes)
            if self.hits(changes):
                hits[rules_changed(changes)] = changes
            if len(hits) == most or len(tried) == min(3 * most, _MOST_CONFIRMED):
                break
        if hits or not seen:
            return list(hits.values())
        tried.append(min(seen, key=lambda each: self._rank(self._scaled(self._screened(each)))))
        nearest = min([(), *tried], key=lambda each: self._rank(self.confirmed(each)[0]))
        return [nearest] if nearest else []

    def _rank(self, figure: float) -> tuple[bool, float]:
        """Where the band ends at what is wanted, that is a ceiling: anything under it is better."""
        is_over = self.band[1] == 1 and not figure <= self.wanted
        return is_over, self._miss(figure)[1]

    def _screened(self, changes: Changes) -> float:
        def figure() -> float:
            budgets.check()
            with unless_refused():
                return self.screen(changes)
            return math.nan

        return self._part(("rough", changes), figure)

    def _scaled(self, rough: float) -> float:
        scale = self.confirmed(())[0] / self._screened(()) if self._screened(()) else 1.0
        return rough * (scale if math.isfinite(scale) else 1)

    def _rough_miss(self, changes: Changes) -> tuple[float, float]:
        return self._miss(self._scaled(self._screened(changes)))

    def _does_something(self, changes: Changes, *simpler: Changes) -> bool:
        figure = self._screened(changes)
        return math.isfinite(figure) and not any(
            math.isclose(figure, self._screened(each), rel_tol=1e-9) for each in simpler
        )

    def _promise(self, pair: tuple[Changes, Changes]) -> float:
        """Least first. Two changes roughly multiply, and one may cure the other's trap."""
        first, second = map(self._screened, pair)
        is_padded = any(not self._rough_miss(each)[0] for each in pair)
        low, high = self.band
        guess = self._scaled(first * second / (self._screened(()) or math.nan)) / self.wanted
        miss = abs(guess - (low + high) / 2)
        return (miss if math.isfinite(miss) else 0.0) + (high - low) * is_padded

    def _candidates(self) -> Iterator[Changes]:
        singles = [each for each in self.options if self._does_something(each, ())]
        singles.sort(key=lambda each: (len(rules_changed(each)), self._rough_miss(each)))
        yield from singles
        for pair in sorted(self._pairs, key=self._promise)[: self._most_pairs]:
            if self._does_something(both := (*pair[0], *pair[1]), *pair):
                yield both
