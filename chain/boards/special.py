"""Special squares: `miss N` and `again`."""

import re
from collections.abc import Container

from chain.base import limits
from chain.base.errors import ChainError, quoted

AGAIN = "again"
_NUMBERS = "one two three four five six seven eight nine"
_COUNTS = {word: count for count, word in enumerate(_NUMBERS.split(), 1)} | {"a": 1, "": 1}
_MISS = re.compile(
    rf"(?:miss|skip|lose|wait)(?:es|s)? ?(?:your |the )?(?:next )?(-?\d+|{'|'.join(_COUNTS)}) ?"
    r"(?:turns?|go|goes|rounds?)?"
)
_AGAIN = re.compile(
    r"(?:(?:roll|throw|spin|go|play)s? ?)?again|(?:take |have )?(?:an ?)?(?:extra|other) "
    r"(?:roll|throw|spin|turn|go)"
)


def _words(value: object) -> str:
    return " ".join(re.sub(r"_|(?<=[a-z])-(?=\w)", " ", str(value).lower()).split()).rstrip(".!")


def is_effect(text: str) -> bool:
    return bool(_MISS.fullmatch(_words(text)) or _AGAIN.fullmatch(_words(text)))


def read_effect(value: object) -> str:
    """In its standard form. A rulebook's words will do, as in "miss two turns"."""
    if _AGAIN.fullmatch(_words(value)):
        return AGAIN
    if match := _MISS.fullmatch(_words(value)):
        count = _COUNTS.get(match[1], match[1])
        return f"miss {limits.whole(count, 'The number of turns to miss', 1, limits.TURNS_MISSED)}"
    raise ChainError(
        f"A special square must be miss, miss 2 up to miss {limits.TURNS_MISSED}, or again, "
        f"not {quoted(value)}."
    )


def turns_missed(effect: str) -> int:
    return 0 if effect == AGAIN else int(effect.removeprefix("miss"))


def special_problem(square: int, squares: int, jumps: Container[int]) -> str | None:
    """Why this square cannot be special, if it cannot."""
    if not 0 < square < squares:
        return f"Square {square} cannot be special: choose one from 1 to {squares - 1}."
    if square in jumps:
        return f"Square {square} cannot both be special and have a jump start on it."
    return None
