"""TOML, read by `tomllib` and handed on as statements, with the lines that it does not keep."""

import re
import tomllib
from collections import defaultdict, deque

from chain.base import limits
from chain.base.errors import LimitError
from chain.formats.reading.syntax import LINK, TEXT, Group, Item, Token, scalar, too_deep

_LOOKS_LIKE_TOML = re.compile(r"^[ \t]*(\[\[?[ \t]*[\"']?[A-Za-z]|format[ \t]*=)", re.MULTILINE)
_DOTTED_TOO_DEEP = re.compile(r"^(?:[^.=\n#]*+\.){20}", re.MULTILINE)
_KEY_OR_NUMBER = re.compile(r"([\w-]++)[\"']?[ \t]*+(?:[=.]|\]\]?[ \t]*+$)|(\w++)", re.MULTILINE)
_MOST_MARKS = 4 * limits.SQUARES + 1_000  # tomllib cannot be interrupted, so its work is bounded


def toml_statements(text: str) -> list[Item] | None:
    """None if this is not valid TOML; the looser reader then says what is wrong, and where."""
    if not _LOOKS_LIKE_TOML.search(text) or _DOTTED_TOO_DEEP.search(text):
        return None
    if sum(map(text.count, "=,[")) > _MOST_MARKS:
        raise LimitError(f"This input has more entries than a board of {limits.SQUARES:,} squares.")
    try:
        document = tomllib.loads(text)
    except (ValueError, RecursionError):
        return None
    group = _converted(document, _Lines(text), 0)
    return group.items if isinstance(group, Group) else None


class _Lines:
    """Finds each key or listed number at the next place where the text has it."""

    def __init__(self, text: str) -> None:
        self.last = 1
        self._places: dict[tuple[bool, str], deque[int]] = defaultdict(deque)
        for number, line in enumerate(text.split("\n"), 1):
            bare = re.sub(r'=[ \t]*"[^"]*"', "=", line).partition("#")[0]
            for key, word in _KEY_OR_NUMBER.findall(bare):
                self._places[bool(key), key or word].append(number)

    def find(self, text: str, is_key: bool) -> int:
        places = self._places[is_key, text]
        while len(places) > 1 and places[0] < self.last:
            places.popleft()
        self.last = places.popleft() if places else self.last
        return self.last


def _converted(value: object, lines: _Lines, depth: int, listed: bool = False) -> Token | Group:
    if depth > limits.NESTING:
        raise too_deep(lines.last)
    if isinstance(value, dict):
        group = Group("{", lines.last)
        for key, inner in value.items():
            line = lines.find(key, is_key=True)
            link = Token(LINK, "=", line)
            group.items.append([scalar(key, line), link, _converted(inner, lines, depth + 1)])
        return group
    if isinstance(value, list):
        return Group("[", lines.last, [[_converted(v, lines, depth + 1, True)] for v in value])
    if isinstance(value, int) and value.bit_length() > 128:
        return Token(TEXT, "a very large number", lines.last)
    return scalar(str(value), lines.find(str(value), is_key=False) if listed else lines.last)
