"""Dice: `d6`, `2d6`, a list of faces `1,2,2,-3`, or faces with weights `1:3,2:0.5`."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from typing import TypeGuard

import numpy as np

from chain.base import limits
from chain.base.arrays import Ints
from chain.base.errors import ChainError, LimitError, quoted

HIGHER_OF_TWO = "1:1,2:3,3:5,4:7,5:9,6:11"  # rolls of an ordinary die
_SUM = re.compile(r"([0-9]{0,12})d([0-9]{1,12})")
_FACE = re.compile(
    r"([+-]?[0-9]{1,12})(?::([0-9]{1,20}/[1-9][0-9]{0,19}"
    r"|(?:[0-9]{1,20}\.?[0-9]{0,20}|\.[0-9]{1,20})(?:e[+-]?[0-9]{1,2})?))?"
)
_FORMS = "Write d6, 2d6, a list of faces such as 1,2,2,3, or faces with weights such as 1:3,2:0.5."
_THOUSANDS = re.compile("[0-9]{1,2},[0-9]{3}")  # one face, not two
_LONGEST_TEXT = 5_000


@dataclass(frozen=True, eq=False)
class Die:
    """The values that a roll can take, lowest first, and the chance of each."""

    faces: Ints
    fractions: tuple[Fraction, ...]


def die_text(die: object) -> str:
    """The written form of a die given as text, a list of faces or a mapping to weights."""
    if hasattr(die, "items"):  # a dict, or a pandas Series
        die = ",".join(f"{face}:{weight}" for face, weight in die.items())
    elif _is_list(die):
        die = ",".join(map(str, die)) + ","
    text = str(die).strip().lower().replace("−", "-")
    if len(text) > _LONGEST_TEXT:
        raise LimitError(f"A die's text is past the limit of {_LONGEST_TEXT:,} characters.")
    if text.isdigit() and not text.strip("0"):
        raise ChainError(f"A die of {quoted(text)} would never move the token. {_FORMS}")
    if text.isdigit():
        raise ChainError(
            f"The die {quoted(text)} could mean two things. Write d{text} for faces 1 to {text}, "
            f"or {text}:1 for a die that always shows {text}."
        )
    text = re.sub(r" ?([,:]) ?", r"\1", " ".join(text.split())).rstrip(",")
    return f"{text}:1" if text.isdigit() else re.sub(r"^1d", "d", text)


@lru_cache(maxsize=64)
def parse_die(text: str) -> Die:
    summed = _SUM.fullmatch(text)
    weights = _summed(summed[1] or "1", summed[2]) if summed else _listed(text)
    faces = sorted(face for face, weight in weights.items() if weight)
    if not faces:
        raise ChainError(f"The die {quoted(text)} has no face with a weight above 0.")
    _check_values(len(faces))
    for which, face in (("highest", faces[-1]), ("lowest", faces[0])):
        limits.whole(face, f"A die's {which} face", -limits.HIGHEST_FACE, limits.HIGHEST_FACE)
    total = sum(weights.values())
    fractions = tuple(Fraction(weights[face]) / total for face in faces)
    if not summed and min(fractions) * limits.RAREST_FACE < 1:
        raise LimitError(
            f"The die {quoted(text)} has a face rarer than the limit of "
            f"1 roll in {limits.RAREST_FACE:,}."
        )
    return Die(np.array(faces), fractions)


def pair_sides(text: str) -> int | None:
    """The N of a 2dN, which is what can roll doubles."""
    summed = _SUM.fullmatch(text)
    return int(summed[2]) if summed and summed[1].lstrip("0") == "2" else None


def faces_text(value: object, what: str) -> str:
    """Some of a die's faces, however they were written, as in "1,6"."""
    text = " or ".join(map(str, value)) if _is_list(value) else str(value).strip().lower()
    parts = (
        [text] if _THOUSANDS.fullmatch(text) else re.split(r"(?:[\s,]|or|and)+", text, maxsplit=999)
    )
    most = limits.HIGHEST_FACE
    named = {limits.whole(part, what, -most, most) for part in [*filter(None, parts)] or [text]}
    faces = ",".join(map(str, sorted(named)))
    return faces.replace(",", ", ") if _THOUSANDS.fullmatch(faces) else faces


def faces_in(faces: int | str) -> list[int]:
    return [int(face) for face in str(faces).split(",")]


def _is_list(value: object) -> TypeGuard[Iterable[object]]:
    return isinstance(value, Iterable) and not isinstance(value, str)


def _check_values(count: int) -> None:
    if count > limits.DIE_VALUES:
        raise LimitError(
            f"This die has {count:,} different values; the limit is {limits.DIE_VALUES}."
        )


def _summed(count_text: str, sides_text: str) -> Mapping[int, Fraction | int]:
    count = limits.whole(count_text, "The number of dice", 1, limits.DICE_SUMMED)
    sides = limits.whole(sides_text, "A die's number of sides", 1, limits.DIE_VALUES)
    _check_values(count * (sides - 1) + 1)
    ways = [1]
    for _ in range(count):
        running = [0] * sides + list(accumulate(ways + [0] * (sides - 1)))
        ways = [high - low for low, high in zip(running, running[sides:], strict=False)]
    return dict(enumerate(ways, start=count))


def _listed(text: str) -> Mapping[int, Fraction | int]:
    weights: dict[int, Fraction | int] = {}
    for part, times in Counter(text.split(",")).items():
        match = _FACE.fullmatch(part)
        if not match:
            place = "" if part == text else f" at {quoted(part)}"
            raise ChainError(f"The die {quoted(text)} cannot be read{place}. {_FORMS}")
        face = int(match[1])
        weights[face] = weights.get(face, 0) + times * Fraction(match[2] or 1)
    return weights
