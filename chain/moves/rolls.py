"""One roll: the die, the landing and the jumps, whatever came earlier in the turn.

token    a square and the shields spent, numbered as square + (squares + 1) · spent.
throw    a face, and whether it earns another roll. Under doubles an even face is two throws.
ending   where the jumps leave a token that has landed. With `climb` or `slide` there are several.
outcome  a throw together with an ending.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from chain.base import limits
from chain.base.arrays import Floats, Ints, Mask, Square
from chain.base.errors import LimitError
from chain.boards.board import Board, cascade_ends
from chain.boards.chances import exact_chance
from chain.boards.dice import faces_in, pair_sides, parse_die

NOWHERE = -1  # in `landed`: the token does not move


@dataclass(frozen=True, eq=False)
class Rolls:
    """By token and outcome. An array that is the same for every token is that one row."""

    face: Ints
    earns: Mask
    landed: Ints  # before any jump
    token: Ints  # after the roll
    chances: Floats
    fractions_of: Callable[[int], Sequence[Fraction]]


class Ending(NamedTuple):
    square: Square
    shielded: bool
    chance: Fraction


class TableLimitError(LimitError):
    """`rules` are those that could bring the game within the limit, the likeliest first."""

    def __init__(self, message: str, rules: Sequence[str] = ("shield", "third", "die")) -> None:
        super().__init__(message)
        self.rules = rules


class TooManyMovesError(TableLimitError):
    pass


def check_moves(count: int, most: int) -> None:
    if count > most:
        raise TooManyMovesError(
            f"This game is past the limit of {most:,} moves to tabulate. Use fewer squares, "
            "shields or values on the die, or do not forfeit a turn."
        )


def rolls_of(board: Board, most_moves: int) -> Rolls:
    rules = board.rules
    faces, earns, fractions, chances = _throws(rules.die, rules.earns if rules.again else None)
    check_moves((board.squares + 1) * (rules.shield + 1) * len(faces), most_moves)
    squares = np.arange(board.squares + 1)
    landed = _landings(board, faces, squares)
    ends = squares.copy()
    if jumps_are_certain(board):
        jumps = sure_ends(board)
        ends[list(jumps)] = list(jumps.values())
    token = np.where(landed == NOWHERE, squares[:, None], ends[landed])
    rolls = Rolls(faces, earns, landed, token, chances, lambda _: fractions)
    if rules.finish == "reroll":
        rolls = _rerolled(board, rolls)
    return rolls if jumps_are_certain(board) else _with_endings(board, rolls, most_moves)


def jumps_are_certain(board: Board) -> bool:
    return board.rules.climb == board.rules.slide == 1 and not board.rules.shield


def sure_ends(board: Board) -> Mapping[Square, Square]:
    """Where each jump leaves a token that has all its shields, if that is certain."""
    if jumps_are_certain(board):
        return cascade_ends(board.jumps) if board.rules.cascade else board.jumps
    endings = _endings(board, bool(board.rules.shield)).items()
    return {s: ways[0].square for s, ways in endings if len(ways) == 1 and ways[0].square != s}


@lru_cache(maxsize=64)
def _throws(text: str, earns: str | None) -> tuple[Ints, Mask, Sequence[Fraction], Floats]:
    die, throws = parse_die(text), []
    for face, chance in zip(die.faces.tolist(), die.fractions, strict=True):
        if earns == "doubles":
            earning = Fraction(face % 2 == 0, (pair_sides(text) or 1) ** 2)
        elif earns == "highest":
            earning = chance * int(face == die.faces[-1])
        else:
            earning = chance * (earns is not None and face in faces_in(earns))
        throws += [(face, False, chance - earning), (face, True, earning)]
    faces, earned, fractions = zip(*(throw for throw in throws if throw[2]), strict=True)
    return np.array(faces), np.array(earned), fractions, np.array(fractions, dtype=float)


def _landings(board: Board, faces: Ints, squares: Ints) -> Ints:
    finish, rules = board.squares, board.rules
    landed = squares[:, None] + faces
    if faces[0] <= 0:
        landed = np.maximum(landed, min(1, rules.start))
        landed[:, faces == 0] = landed[0, faces < 0] = NOWHERE
    past = landed > finish
    if rules.finish == "overshoot":
        landed[past] = finish
    elif rules.finish == "bounce":
        landed[past] = np.maximum(1, 2 * finish - landed[past])
    else:
        landed[past] = NOWHERE
    if rules.entry is not None:
        landed[0] = np.where(np.isin(faces, faces_in(rules.entry)), 1, NOWHERE)
    landed[finish] = NOWHERE
    return landed


def _rerolled(board: Board, rolls: Rolls) -> Rolls:
    """The faces that fit share out the chances of those that do not."""
    fits = np.arange(board.squares + 1)[:, None] + rolls.face <= board.squares
    fits[0] |= board.rules.entry is not None
    earns = rolls.earns & fits
    kept = fits | ~fits.any(axis=1, keepdims=True)  # where none fits, each is a wasted roll
    chances = rolls.chances * kept

    def fractions_of(square: int) -> list[Fraction]:
        pairs = zip(rolls.fractions_of(square), kept[square].tolist(), strict=True)
        weights = [chance * is_kept for chance, is_kept in pairs]
        total = sum(weights)
        return [weight / total for weight in weights]

    chances /= chances.sum(axis=1, keepdims=True)
    return Rolls(rolls.face, earns, rolls.landed, rolls.token, chances, fractions_of)


def _endings(board: Board, has_shield: bool) -> dict[Square, list[Ending]]:
    """By a jump's first square: what can come of landing there."""
    rules, jumps = board.rules, board.jumps
    climb, slide, whole = exact_chance(rules.climb), exact_chance(rules.slide), Fraction(1)
    found: dict[Square, list[Ending]] = {}
    for first in jumps:
        path = [first]
        while rules.cascade and path[-1] not in found and jumps[path[-1]] in jumps:
            path.append(jumps[path[-1]])
        for start in reversed(path):
            end = jumps[start]
            chance = climb if end > start else slide
            if has_shield and end < start:
                taken = [Ending(start, True, whole)]
            elif rules.cascade and end in jumps:
                taken = found[end]
            else:
                taken = [Ending(end, False, whole)]
            ways = [Ending(start, False, 1 - chance)]
            ways += [Ending(square, spent, chance * p) for square, spent, p in taken]
            found[start] = [way for way in ways if way.chance]
            if len(found[start]) > limits.CASCADE_BY_CHANCE + 1:
                raise TableLimitError(
                    f"The cascade from square {start} is past the limit of "
                    f"{limits.CASCADE_BY_CHANCE} jumps that are each taken by chance.",
                    ["cascade", "climb", "slide"],
                )
    return found


def _with_endings(board: Board, rolls: Rolls, most_moves: int) -> Rolls:
    """Gives each throw a column for each ending. Short rows are filled up with chance 0."""
    size, shields = board.squares + 1, board.rules.shield
    # Every list of endings, end to end. The first is for a throw that meets no jump.
    listed, fill = [Ending(0, False, Fraction(1)), Ending(0, False, Fraction())], 1
    first, count = np.zeros((2, size + 1), dtype=int), np.ones((2, size + 1), dtype=int)
    for has_shield in {0, min(1, shields)}:
        for start, ways in _endings(board, bool(has_shield)).items():
            first[has_shield, start], count[has_shield, start] = len(listed), len(ways)
            listed += ways
    spent, square = np.divmod(np.arange(size * (shields + 1))[:, None], size)
    meets = (spent < shields).astype(int), rolls.landed[square[:, 0]]
    counts = count[meets]
    used = counts.sum(axis=1, keepdims=True)
    check_moves(len(used) * int(used.max()), most_moves)
    is_used = np.arange(used.max()) < used
    cells = np.repeat(np.arange(counts.size), counts.ravel())
    offsets = first[meets].ravel() - (np.cumsum(counts) - counts.ravel())
    throw, ending = np.zeros(is_used.shape, dtype=int), np.full(is_used.shape, fill)
    throw[is_used] = cells % len(rolls.face)
    ending[is_used] = offsets[cells] + np.arange(len(cells))
    ends, shielded, fractions = zip(*listed, strict=True)
    end = np.where(ending > fill, np.array(ends)[ending], rolls.token[square, throw])
    chances = np.broadcast_to(rolls.chances, rolls.landed.shape)[square, throw]

    def fractions_of(token: int) -> list[Fraction]:
        by_throw = rolls.fractions_of(token % size)
        return [
            by_throw[t] * fractions[e] for t, e in zip(throw[token], ending[token], strict=True)
        ]

    return Rolls(
        rolls.face[throw],
        np.broadcast_to(rolls.earns, rolls.landed.shape)[square, throw] & is_used,
        np.where(is_used, rolls.landed[square, throw], NOWHERE),
        np.where(is_used, end, square) + size * (spent + np.array(shielded)[ending]),
        chances * np.array(fractions, dtype=float)[ending],
        fractions_of,
    )
