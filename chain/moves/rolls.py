"""One roll: the throw, the landing and what follows it, whatever came earlier in the turn.

token    a square and the shields spent, numbered as square + (squares + 1) · spent.
ending   where the jumps and repeats leave a token that has landed. By chance there may be several.
outcome  a throw together with an ending.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from chain.base.arrays import Floats, Ints, Mask, Square
from chain.boards.board import Board, cascade_ends
from chain.boards.dice import faces_in
from chain.boards.rules import Rules
from chain.boards.special import HOLD, REPEAT
from chain.moves.landings import Ending, Landings, Route
from chain.moves.sizes import check_moves
from chain.moves.throws import Throw, throws_of

NOWHERE = -1  # in `landed`: the token does not move


@dataclass(frozen=True, eq=False)
class Rolls:
    """By token and outcome. An array that is the same for every token is that one row."""

    throws: Sequence[Throw]
    throw: Ints  # an index into those
    earns: Mask
    landed: Ints  # before any jump or repeat
    step: Ints  # to that landing; a bounce has turned it round
    token: Ints  # after the roll
    chances: Floats
    fractions_of: Callable[[int], Sequence[Fraction]]
    routes: Callable[[], tuple[Ints, Sequence[Route | None]]]  # an index into the list


class _Columns(NamedTuple):
    throws: Sequence[Throw]
    fractions: Sequence[Fraction]
    chances: Floats
    total: Ints
    earns: Mask
    opens: Ints


@lru_cache(maxsize=64)
def _columns(rules: Rules) -> _Columns:
    throws, fractions = zip(*throws_of(rules).items(), strict=True)
    total, earns, _, opens = zip(*throws, strict=True)
    chances = np.array(fractions, dtype=float)
    return _Columns(throws, fractions, chances, np.array(total), np.array(earns), np.array(opens))


def rolls_of(board: Board, most_moves: int) -> Rolls:
    rules, columns = board.rules, _columns(board.rules)
    check_moves((board.squares + 1) * (rules.shield + 1) * len(columns.total), most_moves)
    squares = np.arange(board.squares + 1)
    landed, step, passes = _landings(board, columns)
    ends, is_plain = squares.copy(), jumps_are_certain(board) and not board.squares_of(REPEAT)
    if is_plain:
        jumps = sure_ends(board)
        ends[list(jumps)] = list(jumps.values())

    def routes() -> tuple[Ints, Sequence[Route | None]]:
        landings, by_square = Landings(board, False), list[Route | None]([None] * len(squares))
        for start in board.all_jumps:
            by_square[start] = landings.endings(start)[0].route
        return landed, by_square

    rolls = Rolls(
        columns.throws,
        np.arange(len(columns.throws)),
        columns.earns,
        landed,
        step,
        np.where(landed == NOWHERE, squares[:, None], ends[landed]),
        columns.chances,
        lambda _: columns.fractions,
        routes,
    )
    if rules.finish == "reroll":
        rolls = _rerolled(rolls, ~passes)
    return rolls if is_plain else _with_endings(board, rolls, most_moves)


def jumps_are_certain(board: Board) -> bool:
    return board.rules.climb == board.rules.slide == 1 and not board.rules.shield


def sure_ends(board: Board) -> Mapping[Square, Square]:
    """Where each jump leaves a token that has all its shields, if that is certain."""
    if jumps_are_certain(board):
        return cascade_ends(board.all_jumps) if board.rules.cascade else board.all_jumps
    landings = Landings(board, bool(board.rules.shield))
    endings = ((start, landings.endings(start)) for start in board.all_jumps)
    return {s: ways[0].square for s, ways in endings if len(ways) == 1 and ways[0].square != s}


def _landings(board: Board, columns: _Columns) -> tuple[Ints, Ints, Mask]:
    """By square and throw: the landing, its step, and whether the count passes the finish."""
    finish, rules, counts = board.squares, board.rules, columns.total
    landed, step = np.arange(finish + 1)[:, None] + counts, counts
    if counts.min() <= 0:
        landed = np.maximum(landed, min(1, rules.start))
        landed[:, counts == 0] = landed[0, counts < 0] = NOWHERE
    passes = landed > finish
    if rules.finish == "overshoot":
        landed[passes] = finish
    elif rules.finish == "bounce":
        landed[passes] = np.maximum(1, 2 * finish - landed[passes])
    else:
        landed[passes] = NOWHERE
    if rules.entry is not None:
        landed[0], passes[0] = np.where(np.isin(counts, faces_in(rules.entry)), 1, NOWHERE), False
    if rules.opening:
        opens = columns.opens > 0
        landed[rules.start, opens], passes[rules.start, opens] = columns.opens[opens], False
    for square in board.squares_of(HOLD):
        held = ~np.isin(counts, board.effects[square].numbers)
        landed[square, held], passes[square, held] = NOWHERE, False
    landed[finish] = NOWHERE
    return landed, np.where(passes, -step, step) if rules.finish == "bounce" else step, passes


def _rerolled(rolls: Rolls, fits: Mask) -> Rolls:
    """The throws that fit share out the chances of those that do not."""
    kept = fits | ~fits.any(axis=1, keepdims=True)  # where none fits, each is a wasted roll
    chances = rolls.chances * kept

    def fractions_of(square: int) -> list[Fraction]:
        pairs = zip(rolls.fractions_of(square), kept[square].tolist(), strict=True)
        weights = [chance * is_kept for chance, is_kept in pairs]
        total = sum(weights)
        return [weight / total for weight in weights]

    chances /= chances.sum(axis=1, keepdims=True)
    return replace(rolls, earns=rolls.earns & fits, chances=chances, fractions_of=fractions_of)


def _listed_endings(board: Board, rolls: Rolls) -> tuple[list[Ending], Ints, Ints]:
    """Every list of endings, end to end. The first is for a landing that nothing follows.

    And by whether a shield is left, square and throw: where its list begins, and its length.
    """
    repeats, size = board.squares_of(REPEAT), board.squares + 1
    eventful = np.isin(rolls.landed, [*board.all_jumps, *repeats])
    steps = np.broadcast_to(rolls.step, eventful.shape)[eventful] if repeats else 0
    keys, which = np.unique(steps * size + rolls.landed[eventful], return_inverse=True)
    listed = [Ending(0, 1), Ending(0, 0)]
    first = np.zeros((1 + bool(board.rules.shield), *eventful.shape), dtype=np.int32)
    count = np.ones_like(first)
    for has_shield in range(len(first)):
        landings = Landings(board, bool(has_shield))
        lists = [landings.endings(key % size, key // size) for key in keys.tolist()]
        lengths = np.array(list(map(len, lists)), dtype=int)
        first[has_shield][eventful] = (len(listed) + np.cumsum(lengths) - lengths)[which]
        count[has_shield][eventful] = lengths[which]
        listed += [way for ways in lists for way in ways]
    return listed, first, count


def _with_endings(board: Board, rolls: Rolls, most_moves: int) -> Rolls:
    """Gives each throw a column for each ending. Short rows are filled up with chance 0."""
    size, shields, fill = board.squares + 1, board.rules.shield, 1
    listed, first, count = _listed_endings(board, rolls)
    spent, square = np.divmod(np.arange(size * (shields + 1))[:, None], size)
    meets = (spent[:, 0] < shields).astype(int), square[:, 0]
    counts = count[meets]
    used = counts.sum(axis=1, keepdims=True)
    check_moves(len(used) * int(used.max()), most_moves)

    is_used = np.arange(used.max()) < used
    cells = np.repeat(np.arange(counts.size), counts.ravel())
    offsets = first[meets].ravel() - (np.cumsum(counts) - counts.ravel())
    column, ending = np.zeros(is_used.shape, dtype=int), np.full(is_used.shape, fill)
    column[is_used] = cells % counts.shape[1]
    ending[is_used] = offsets[cells] + np.arange(len(cells))

    def spread(by_throw: NDArray[Any]) -> NDArray[Any]:
        return by_throw[column] if by_throw.ndim == 1 else by_throw[square, column]  # type: ignore[no-any-return]

    ends, fractions, shielded, routes = zip(*listed, strict=True)
    end = np.where(ending > fill, np.array(ends)[ending], spread(rolls.token))

    def fractions_of(token: int) -> list[Fraction]:
        by_throw = rolls.fractions_of(token % size)
        pairs = zip(column[token], ending[token], strict=True)
        return [by_throw[throw] * fractions[way] for throw, way in pairs]

    return Rolls(
        rolls.throws,
        spread(rolls.throw),
        spread(rolls.earns) & is_used,
        np.where(is_used, spread(rolls.landed), NOWHERE),
        spread(rolls.step),
        np.where(is_used, end, square) + size * (spent + np.array(shielded)[ending]),
        spread(rolls.chances) * np.array(fractions, dtype=float)[ending],
        fractions_of,
        lambda: (ending, routes),
    )
