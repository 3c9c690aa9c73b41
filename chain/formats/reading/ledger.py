"""What the readers found, before anything is decided."""

import re
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import NamedTuple

from chain.formats.reading import vocabulary
from chain.formats.reading.source import Source
from chain.formats.reading.syntax import Token
from chain.formats.reading.vocabulary import FROM, TO

_WHOLE = re.compile(r"([+−-]?\d{1,9})(?:[.,](?:0{1,2}|0{4,})|[Llu])?")
_SCIENTIFIC = re.compile(r"\d(\.\d{1,20})?[eE]\+?0?\d")


def whole(token: Token) -> int | None:
    """As scripts and spreadsheets write whole numbers. "1.000" could be a thousand, and is not."""
    if token.text.isdecimal() and len(token.text) < 10:
        return int(token.text)
    if match := _WHOLE.fullmatch(token.text):
        return int(match[1].replace("−", "-"))
    if _SCIENTIFIC.fullmatch(token.text) and float(token.text).is_integer():
        return int(float(token.text))
    return None


class Pair(NamedTuple):
    first: Token
    second: Token
    kind: str | None = None
    mapped: bool = False  # an entry of a map, where 0 may mean "none"
    step: int = 0  # ±1 if the text itself adds or subtracts the second number


class Remark(NamedTuple):
    """A message about a place. Its `{}` stands for the user's own text there."""

    start: int
    end: int
    message: str


@dataclass(eq=False)
class Group:
    """Pairs that stand or fall together: one list, one table, or one run of like statements."""

    name: str
    start: int
    named: bool  # a name, a heading or an arrow says that they are jumps
    family: str | None = None  # two groups of a family that both go up, or down, are variants
    lone: bool = False  # one such pair alone is no evidence, whatever its name
    pairs: list[Pair] = field(default_factory=list)
    faults: list[Remark] = field(default_factory=list)  # problems, if the group is used
    squares: int | None = None  # the size, if it lists every square


class Setting(NamedTuple):
    name: str
    value: str
    start: int
    end: int
    declared: bool  # under [rules], or in a layout: a mistake in it cannot be passed over


class Special(NamedTuple):
    square: Token
    effect: Remark  # its message is the user's words


@dataclass
class Ledger:
    source: Source
    is_layout: bool = False  # nothing in it may be left out
    is_program: bool = False  # its variables are not a board's name or rules
    groups: dict[Hashable, Group] = field(default_factory=dict)
    settings: list[Setting] = field(default_factory=list)
    special: list[Special] = field(default_factory=list)
    words: list[Special] = field(default_factory=list)
    left_out: list[Remark] = field(default_factory=list)  # the message says as what
    problems: list[Remark] = field(default_factory=list)
    unknown_rules: list[Remark] = field(default_factory=list)  # problems, except in a program
    used: list[Remark] = field(default_factory=list)  # the message says for what
    questions: list[Remark] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    lists_jumps: bool = False  # there is a place for jumps, even if it is empty

    def refuse(self, at: Token | Setting, message: str) -> None:
        self.problems.append(Remark(at.start, at.end, message))

    def group(
        self, key: Hashable, name: str, start: int, named: bool, family: str | None = None
    ) -> Group:
        if key not in self.groups:
            self.groups[key] = Group(name, start, named, family)
        return self.groups[key]


def add_named_ends(group: Group, ends: dict[str, Token], kind: str | None) -> None:
    """A jump given as, say, {"top": 17, "bottom": 5}."""
    directed = {vocabulary.directed(which, kind): token for which, token in ends.items()}
    start, end = min(t.start for t in ends.values()), max(t.end for t in ends.values())
    if len(ends) == 2 and directed.keys() == {FROM, TO}:
        group.pairs.append(Pair(directed[FROM], directed[TO], kind))
    elif len(ends) == 1:
        group.faults.append(Remark(start, end, "The jump with square {} has only one end."))
    else:
        group.faults.append(Remark(start, end, "Is the jump at {} a snake or a ladder?"))
