"""Jumps whose ends are not side by side: records, lists of starts and of ends, and whole boards."""

import math
import re

from chain.formats.reading import vocabulary
from chain.formats.reading.ledger import Group, Ledger, Pair, Remark, whole
from chain.formats.reading.syntax import (
    NUMBER,
    Bracket,
    Item,
    Token,
    count,
    name_of,
    shape,
)
from chain.formats.reading.vocabulary import FROM, TO

_BARE = "bare"  # a list that is called only "snakes"


def record(bracket: Bracket) -> tuple[dict[str, Token], str | None]:
    """The ends that a record's fields name, and its kind. A square's own number is a start."""
    ends: dict[str, Token] = {}
    kind = own = None
    for item in bracket.items if len(bracket.items) <= 24 else ():
        if not re.fullmatch(r"\.?[wt]{1,2}[:=>][nwt.]{1,5}|[wt][:=]w?[\[({]", shape(item)):
            if count(item):
                return {}, None
            continue
        split = next(i for i, node in enumerate(item) if node.kind in ":=>")
        label, value = name_of(item[:split]), item[-1]
        which = vocabulary.end(label) if vocabulary.is_plain(label) else None
        if isinstance(value, Bracket):
            if value.numbers > 1 and not vocabulary.is_other(label):
                return {}, None
        elif which and (value.kind == NUMBER or label.lower() in (FROM, TO, "start", "end")):
            if ends.setdefault(which, value) is not value:
                return {}, None
            kind = kind or vocabulary.kind(label)
        elif value.kind == NUMBER and vocabulary.is_place(label):
            own = value if own is None or label.lower() != "id" else own
        elif label.lower() in ("type", "kind"):
            kind = vocabulary.kind_of_cell(value.text) or kind
    if own and set(ends) == {TO}:
        ends[FROM] = own
    return ends, kind


def destination(value: Item) -> Token | None:
    """The 14 of `4: {to: 14}`."""
    ends = record(value[0])[0] if len(value) == 1 and isinstance(value[0], Bracket) else {}
    return ends[TO] if set(ends) == {TO} else None


def _row(items: list[Item]) -> list[Token]:
    """The numbers of a list that holds nothing else."""
    plain = all(node.kind == NUMBER for item in items for node in item)
    return [node for item in items for node in item if isinstance(node, Token)] if plain else []


def _square(number: int, at: Token) -> Token:
    """A square that is known by its place in a list."""
    return Token(NUMBER, str(number), at.start, at.start)


class Lists:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._ends: dict[str | None, dict[str, list[Token]]] = {}  # by kind, and then by end

    def _group(self, kind: str | None, name: str, start: int) -> Group:
        return self._ledger.group(("ends", kind), name.split()[-1], start, bool(kind), "code")

    def took_end(self, name: str, within: str, found: list[Token], index: list[Token]) -> bool:
        """`snake_head = 17`, `snake_heads[0] = 17`, or `from: 17` under a heading."""
        which, kind = vocabulary.end(name), vocabulary.kind(name) or vocabulary.kind(within)
        if not which or vocabulary.is_other(name) or not (kind or vocabulary.names_jumps(within)):
            return False
        if index and which == TO and kind not in self._ends:
            return False  # `snake_ends[17] = 7` is a whole jump
        self._group(kind, name, found[0].start).named = True
        self._ends.setdefault(kind, {}).setdefault(which, []).extend(found)
        return True

    def took_list(self, bracket: Bracket, name: str, start: int, nested: bool) -> bool:
        if nested or vocabulary.is_other(name):
            return False
        kind, which, flat = vocabulary.kind(name), vocabulary.end(name), _row(bracket.items)
        rows = [
            _row(i[0].items if isinstance(i[0], Bracket) and len(i) == 1 else [i])
            for i in bracket.items
        ]
        if self._took_board(flat, rows, name, start):
            return True
        if kind and len(rows) == 2 and len(rows[0]) == len(rows[1]) > 2:
            group = self._ledger.group(start, name.split()[-1], start, True, "code")
            group.pairs += [Pair(a, b, kind) for a, b in zip(*rows, strict=True)]
            return True
        is_column = flat and all(len(row) == 1 for row in rows)
        if not (flat and (is_column or len(rows) == 1) and (which or (kind and len(flat) > 2))):
            return False
        listed = self._ends.setdefault(kind, {}).setdefault(which or _BARE, [])
        group = self._group(kind, name, start)
        if listed and bracket.kind != "(" and len(flat) > 1:
            group.faults.append(Remark(start, bracket.end, "{} gives that end a second time."))
        listed += flat
        return True

    def _took_board(
        self, flat: list[Token], rows: list[list[Token]], name: str, start: int
    ) -> bool:
        """One entry for every square, most of which say "none"."""
        side = len(rows)
        if side > 2 and all(len(row) == side for row in rows):
            # Rows as they are drawn: back and forth from the bottom left.
            cells = [
                cell for i, row in enumerate(rows[::-1]) for cell in (row[::-1] if i % 2 else row)
            ]
            first, blanks = 1, {-1}
        elif len(flat) > 10 and len(flat) % 10 == 1:
            cells, first, blanks = flat, 0, {0, -1}  # one more than the squares: square 0 is there
        else:
            return False
        values = [whole(cell) for cell in cells]
        kept = [i for i, value in enumerate(values) if value not in blanks and value != i + first]
        if not 0 < len(kept) < len(cells) / 2 or len({values[i] for i in kept}) < math.sqrt(
            len(kept)
        ):
            return False
        group = self._ledger.group(
            start,
            name.split()[-1] if name else "a grid",
            start,
            vocabulary.names_jumps(name),
            "code",
        )
        group.squares = len(cells) - 1 + first
        group.pairs += [
            Pair(_square(i + first, cells[i]), cells[i], vocabulary.kind(name)) for i in kept
        ]
        return True

    def finish(self) -> None:
        for kind, listed in self._ends.items():
            group, bare = self._ledger.groups["ends", kind], listed.pop(_BARE, [])
            ends = {vocabulary.directed(which, kind): found for which, found in listed.items()}
            if bare and len(ends) == 1:
                ends[FROM if TO in ends else TO] = bare
            group.named |= not self._ledger.is_program
            first = min(
                (found[0] for found in [bare, *listed.values()] if found),
                key=lambda token: token.start,
            )
            last = (bare or next(iter(listed.values())))[-1]
            if len(listed) <= 2 and ends.keys() == {FROM, TO} and len(ends[FROM]) == len(ends[TO]):
                group.pairs += [Pair(a, b, kind) for a, b in zip(ends[FROM], ends[TO], strict=True)]
            else:
                message = (
                    "The starts and ends must be two lists of one length; {} has no such partner."
                )
                group.faults.append(Remark(first.start, max(first.end, last.end), message))
