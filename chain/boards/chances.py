"""A chance as people write one: `0.75`, `3/4` or `75%`."""

import re
from fractions import Fraction

from chain.base import limits
from chain.base.errors import ChainError, LimitError, quoted

_CHANCE = re.compile(
    r"([0-9]{1,20}/[1-9][0-9]{0,19}|(?:[0-9]{1,20}\.?[0-9]{0,30}|\.[0-9]{1,30})(?:e-[0-9]{1,2})?)(%?)"
)


def read_chance(value: object, what: str) -> float:
    match = _CHANCE.fullmatch("".join(str(value).lower().replace(",", ".").split()))
    chance = Fraction(match[1]) / (100 if match[2] else 1) if match else None
    if chance is None or chance > 1:
        raise ChainError(
            f"{what} must be a chance from 0 to 1, such as 0.75, 3/4 or 75%, not {quoted(value)}."
        )
    if 0 < min(chance, 1 - chance) * limits.RAREST_FACE < 1:
        raise LimitError(
            f"{what} must be 0, 1, or no nearer to them than the limit of "
            f"1 in {limits.RAREST_FACE:,}."
        )
    return float(chance)


def exact_chance(chance: float) -> Fraction:
    """The fraction that was meant, so that 1/3 is a third."""
    simple = Fraction(chance).limit_denominator(10**6)
    return simple if float(simple) == chance else Fraction(repr(chance))


def chance_text(chance: float) -> str:
    decimal, fraction = repr(chance).removesuffix(".0"), str(exact_chance(chance))
    return fraction if len(decimal) > max(8, len(fraction)) else decimal
