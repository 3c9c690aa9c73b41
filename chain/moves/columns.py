"""The columns of a move table: each die, each throw of it, and each count that it may move by."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from chain.base.arrays import Floats, Ints, Mask
from chain.boards.rules import DEFAULT_RULES, Rules
from chain.markov.decisions import ACTION, EVENT, REPLY
from chain.moves.throws import Throw, counts_of, throws_of

_OF_THE_DICE = "die", "again", "earns", "third", "opening", "use", "reverse"


class Columns(NamedTuple):
    throws: Sequence[Throw]
    fractions: Sequence[Fraction]  # of the throw, if its die is chosen
    chances: Floats
    counts: Ints
    is_back: Mask  # it is the choice to move back by a count
    begins: Ints  # a die, a throw, or only another move
    total: Ints
    earns: Mask
    opens: Ints


def columns_of(rules: Rules) -> Columns:
    return _columns(tuple(getattr(rules, name) for name in _OF_THE_DICE))


@lru_cache(maxsize=64)
def _columns(values: tuple[object, ...]) -> Columns:
    rules, rows = DEFAULT_RULES.changed(dict(zip(_OF_THE_DICE, values, strict=True))), []
    for die in rules.dice:
        begins = ACTION
        for throw, chance in throws_of(die, rules).items():
            moves = [(count, False) for count in counts_of(throw, rules)]
            moves += [(-count, True) for count, _ in reversed(moves) if rules.reverse and count > 0]
            for move in moves:
                rows.append((throw, chance, *move, begins, throw.total, throw.earns, throw.opens))
                begins = REPLY
            begins = EVENT
    throws, fractions, *rest = zip(*rows, strict=True)
    return Columns(throws, fractions, np.array(fractions, dtype=float), *map(np.array, rest))
