"""What the dice can show, told apart only as far as the rules need."""

from collections import defaultdict
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from chain.base.arrays import Square
from chain.boards.dice import Die, faces_in, parse_die
from chain.boards.opening import openings
from chain.boards.rules import Rules


class Throw(NamedTuple):
    total: int
    earns: bool  # it is of the kind that earns another roll
    dice: tuple[int, ...] = ()  # lowest first, where a rule looks at them
    opens: Square = 0  # where it lands a token from the start, if it is an opening


def throws_of(rules: Rules) -> dict[Throw, Fraction]:
    return _throws(rules.die, rules.earns if rules.again else None, rules.opening)


@lru_cache(maxsize=64)
def _throws(text: str, earns: str | None, opening: str | None) -> dict[Throw, Fraction]:
    die, opens = parse_die(text), {tuple(sorted(o.thrown)): o.square for o in openings(opening)}
    chances: dict[Throw, Fraction] = defaultdict(Fraction)

    def throw(total: int, is_double: bool, dice: tuple[int, ...] = ()) -> Throw:
        square = opens.get(dice) or opens.get((total,), 0)
        return Throw(total, _earns(die, earns, total, is_double), dice, square)

    different = die.all_different() if earns == "doubles" else {}
    for total, chance in zip(die.faces.tolist(), die.fractions, strict=True):
        chances[throw(total, False)] += different.get(total, 0)
        chances[throw(total, True)] += chance - different.get(total, 0)
    for dice in (each for each in opens if len(each) > 1):
        kind = sum(dice) + die.bonus, len(set(dice)) < len(dice)
        chances[throw(*kind)] -= die.chance_of(dice)
        chances[throw(*kind, dice)] += die.chance_of(dice)
    return {each: chance for each, chance in sorted(chances.items()) if chance}


def _earns(die: Die, earns: str | None, total: int, is_double: bool) -> bool:
    if earns == "doubles":
        return is_double
    return earns is not None and total in (
        die.faces[-1:] if earns == "highest" else faces_in(earns)
    )
