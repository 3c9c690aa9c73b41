"""Which one change of a jump brings the mean nearest to a wanted length."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from chain.analysis.jumps import changed_mean, rerouting_of, with_end
from chain.base import budgets, limits
from chain.base.arrays import Floats, Ints, Square, tally
from chain.base.errors import BudgetError, ChainError
from chain.game import Game, Playable, as_game
from chain.markov.turns import BATCH

_SHOWN = {"move": 2, "add": 2, "remove": 1}
_TRIED = 8  # of each kind, solved in earnest


@dataclass(frozen=True)
class Change:
    kind: str  # "move" its end, "add" or "remove"
    start: Square
    end: Square  # of the jump as it would be; or as it was, if it is removed
    mean: float


def nearest_changes(game: Playable, mean: float) -> list[Change]:
    """The best few of each kind, nearest first.

    Every change is first estimated by a rank-one update, which is exact under the plainest rules.
    The most promising are then solved.
    """
    game, wanted = as_game(game), limits.positive(mean, "The wanted mean", 1e300)
    jumps = game.board.jumps
    with budgets.answering("The nearest change"):
        candidates = _promising(game, wanted)
        rerouting, found = rerouting_of(game), []
        for kind, count in _SHOWN.items():
            solved = []
            for start, end in candidates[kind]:
                budgets.check()
                try:
                    new = changed_mean(game, with_end(game.board, start, end), rerouting).mean
                except BudgetError:
                    raise
                except ChainError:
                    continue  # a ring, or an endless turn
                if math.isfinite(new):
                    solved.append(Change(kind, start, jumps[start] if end == start else end, new))
            best: dict[Square, Change] = {}
            for change in sorted(solved, key=lambda change: abs(change.mean - wanted)):
                best.setdefault(change.start, change)
            found += list(best.values())[:count]
    return sorted(found, key=lambda change: abs(change.mean - wanted))


def _promising(game: Game, wanted: float) -> dict[str, list[tuple[Square, Square]]]:
    board = game.board
    if game.traps:  # there are no means to update, so only removals are tried
        return {"move": [], "add": [], "remove": [(start, start) for start in board.jumps]}
    squares = np.arange(board.squares + 1)
    is_end = ~np.isin(squares, [*board.jumps, 0, board.squares])
    taken = {*board.special, *board.jumps.values(), board.rules.start} - board.jumps.keys()
    ranked: dict[str, list[tuple[float, Square, Square]]] = {kind: [] for kind in _SHOWN}
    for start, means in _estimates(game, np.setdiff1d(squares[1:-1], list(taken))):
        misses, old = np.nan_to_num(np.abs(means - wanted), nan=np.inf), board.jumps.get(start)
        allowed = is_end & (squares != start) & (squares != old)
        if old is not None:
            ranked["remove"].append((misses[start], start, start))
            allowed &= (squares > start) == (old > start)  # a snake stays a snake
        ends = squares[allowed][np.argsort(misses[allowed], kind="stable")[:2]].tolist()
        ranked["add" if old is None else "move"] += [(misses[end], start, end) for end in ends]
    return {kind: [(s, e) for _, s, e in sorted(each)[:_TRIED]] for kind, each in ranked.items()}


def _estimates(game: Game, starts: Ints) -> Iterator[tuple[Square, Floats]]:
    """For each square: by where a jump from it would end, the mean. Sherman and Morrison."""
    moves, rules, squares = game.moves, game.rules, np.arange(game.board.squares + 1)
    chain, ahead = moves.chain, game.expected
    states, outcomes = np.nonzero(moves.landed >= 0)
    chances = np.broadcast_to(chain.chances, chain.to.shape)[states, outcomes]
    landed = moves.landed[states, outcomes]
    for first in range(0, len(starts), BATCH):
        budgets.check()
        batch = starts[first : first + BATCH]
        landing = [tally(states[landed == s], chances[landed == s], chain.states) for s in batch]
        by_square = game.solution.passing.right(np.array(landing).T)[moves.placed]
        for start, landings in zip(batch.tolist(), by_square.T, strict=True):
            old = game.board.jumps.get(start, start)
            is_up = squares > start if old == start else old > start
            taken = np.where(is_up, rules.climb, rules.slide)
            with np.errstate(all="ignore"):
                gain = taken * landings[rules.start] * (ahead - ahead[old])
                left = 1 - taken * (landings - landings[old])
                means = game.mean + gain / np.where(left > 1e-9, left, np.nan)
            yield start, means
