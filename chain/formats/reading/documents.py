"""Declared formats: a layout goes to `tomllib`, and JSON to `json`.

Neither says where a value stood, so each is then found in the text, to give it a place.
"""

import json
import re
import tomllib
from collections import defaultdict, deque

from chain.base import limits
from chain.base.errors import LayoutError, LimitError
from chain.formats.reading.ledger import Ledger
from chain.formats.reading.source import Source
from chain.formats.reading.syntax import (
    TEXT,
    Bracket,
    Item,
    Node,
    Token,
    count,
    scalar,
    too_deep,
    too_much,
)

_DECLARED = re.compile(r"""^[ \t]*+["']?format["']?[ \t]*+=[ \t]*+["']?\d""", re.M | re.I)
_SECTION = re.compile(r"^[ \t]*+\[\[?[ \t]*+(ladder|snake|chute|jump|rule)s?[ \t]*+\]", re.M | re.I)
# tomllib's cost grows with the square of a key's length, and it cannot be interrupted.
_LONG_KEY = re.compile(
    r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){8}[.=\]]"""
)
_MOST_MARKS = 4 * limits.SQUARES + 1_000
_VALUE = re.compile(
    r""""((?:[^"\\\n]|\\.)*+)"?|'([^'\n]*+)'?|\#[^\n]*+|([+-]?\d++\.\d[\w+-]*+|[\w+-]++)"""
)


class _Object(list[tuple[str, object]]):
    """A JSON object's entries. A dict would drop a key that is given twice."""


def parsed(ledger: Ledger) -> Item | None:
    """The document as one bracket; None if the text is neither format."""
    source = ledger.source
    if _DECLARED.search(source.text) or _SECTION.search(source.text):
        document = _toml(source)
        ledger.is_layout = document is not None
    else:
        document = _json(source)
    return None if document is None else [_Places(source).node(document, 0)]


def _json(source: Source) -> object:
    if not source.text.lstrip().startswith(("{", "[")):
        return None
    if sum(map(source.text.count, ",:[{")) > limits.INPUT_TOKENS:
        raise too_much()
    try:
        return json.loads(
            source.text,
            object_pairs_hook=_Object,
            parse_int=str,
            parse_float=str,
            parse_constant=str,
        )
    except RecursionError:
        raise too_deep(1) from None
    except ValueError:
        return None  # many languages' literals begin as JSON does


def _toml(source: Source) -> object:
    if key := _LONG_KEY.search(source.text):
        raise LimitError(f"Line {source.line(key.start())}: this key is past the limit of 8 parts.")
    if (
        sum(map(source.text.count, "=,[{")) + len(re.findall(r"\.\s*+[\w\"'-]", source.text))
        > _MOST_MARKS
    ):
        raise LimitError(f"This layout is past the limit of {_MOST_MARKS:,} entries.")
    try:
        return tomllib.loads(source.text)
    except RecursionError:
        raise too_deep(1) from None
    except ValueError as error:
        if not _DECLARED.search(source.text):
            return None
        why, _, place = str(error).partition(" (at ")
        line = int(at[1]) if (at := re.match(r"line (\d+)", place)) else len(source.line_starts)
        why = why.replace("Cannot overwrite a value", "its key is given twice")[:200]
        written = source.quote_line(source.line_starts[line - 1])
        raise LayoutError(f"Line {line}: {written} is not valid TOML: {why}.") from None


class _Places:
    """Finds each key or value at the next place where the text has it."""

    def __init__(self, source: Source) -> None:
        self._source, self._last = source, 0
        self._spans: dict[str, deque[tuple[int, int]]] = defaultdict(deque)
        for index, match in enumerate(_VALUE.finditer(source.text)):
            if index > limits.INPUT_TOKENS:
                raise too_much()
            if match.lastindex:
                self._spans[match[match.lastindex].lower()].append(match.span())

    def _token(self, text: str) -> Token:
        spans = self._spans.get(text.lower())
        while spans and len(spans) > 1 and spans[0][0] < self._last:
            spans.popleft()
        start, self._last = spans.popleft() if spans else (self._last, self._last)
        return scalar(text, start, self._last)

    def node(self, value: object, depth: int) -> Node:
        start = self._last
        if depth > limits.NESTING:
            raise too_deep(self._source.line(start))
        if isinstance(value, int) and value.bit_length() > 128:
            return Token(TEXT, "a very large number", start, start)
        if not isinstance(value, dict | list):
            return self._token("null" if value is None else str(value))
        items: list[Item] = []
        if isinstance(value, dict | _Object):
            for key, inner in value.items() if isinstance(value, dict) else value:
                name = self._token(key)
                items.append(
                    [name, Token(":", ":", name.end, name.end), self.node(inner, depth + 1)]
                )
        else:
            items = [[self.node(inner, depth + 1)] for inner in value]
        kind = "{" if isinstance(value, dict | _Object) else "["
        first = items[0][0].start if items else start
        return Bracket(kind, first, max(first, self._last), items, sum(map(count, items)))
