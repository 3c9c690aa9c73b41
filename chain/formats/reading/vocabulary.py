"""The words that people use for the parts of a board."""

import re
from functools import lru_cache

from chain.boards.rules import RULE_NAMES

LADDER, SNAKE = "ladder", "snake"
FROM, TO, LOW, HIGH = "from", "to", "low", "high"


def _meaning(meanings: dict[str, str]) -> dict[str, str]:
    return {word: meaning for meaning, words in meanings.items() for word in words.split()}


_KINDS = _meaning(
    {
        LADDER: "ladder ladders",
        SNAKE: "snake snakes chute chutes slide slides shoot shoots serpent serpents",
    }
)
_ENDS = _meaning(
    {
        FROM: "from start starts starting source sources src begin begins origin origins head "
        "heads mouth entry",
        TO: "to end ends ending dest dests destination destinations dst target targets tail tails "
        "exit finish stop",
        LOW: "bottom bottoms foot feet base low lower",
        HIGH: "top tops high upper",
    }
)
_SETTINGS = _meaning(
    {
        "squares": "squares size boardsize cells spaces tiles numsquares nsquares totalsquares "
        "numberofsquares squarecount lastsquare finalsquare goal",
        "columns": "columns cols width",
        "name": "name title boardname",
        "source": "source",
        "format": "format",
        "rules": "rules",
        "die": "dice",
    }
) | {rule: rule for rule in RULE_NAMES}
SETTING_WORDS = tuple(_SETTINGS)

_JUMP_WORDS = "jump jumps board map move moves link links transitions portals teleports layout"
JUMP_WORDS = frozenset(_JUMP_WORDS.split())
_FILLER = (
    "a an the on at of and is up down go goes going lead leads takes you square squares cell "
    "position pos no number new put set add append push insert entry pair tuple point const let "
    "var val int self this list array arrays as"
)
FILLER = frozenset(_FILLER.split()) | JUMP_WORDS | set(_KINDS) | set(_ENDS)


@lru_cache(maxsize=1024)
def words(label: str) -> tuple[str, ...]:
    """The words of snake_case, camelCase or ordinary text, in lower case."""
    return tuple(re.findall(r"[^\W\d_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", label).lower()))


def kinds(label: str) -> set[str]:
    return {_KINDS[word] for word in words(label) if word in _KINDS}


def kind(label: str) -> str | None:
    """LADDER or SNAKE, if the label names just one of them."""
    named = kinds(label)
    return named.pop() if len(named) == 1 else None


def kind_of_cell(text: str) -> str | None:
    """As `kind`, for a cell that is known to hold one, where a letter or a direction will do."""
    short = {"l": LADDER, "up": LADDER, "s": SNAKE, "c": SNAKE, "down": SNAKE}
    return kind(text) or short.get(text.strip().lower())


def end(label: str) -> str | None:
    """Which end of a jump the label names, if it names just one."""
    named = {_ENDS[word] for word in words(label) if word in _ENDS}
    if len(named) > 1:
        named -= {LOW, HIGH}
    return named.pop() if len(named) == 1 else None


def directed(which: str, jump_kind: str | None) -> str | None:
    """FROM or TO. A top or a bottom is one or the other only once the kind is known."""
    if which in (FROM, TO):
        return which
    if jump_kind is None:
        return None
    return FROM if (which == LOW) == (jump_kind == LADDER) else TO


def setting(label: str) -> str | None:
    if re.search(r"\d", label):
        return None
    declaring = ("const", "let", "var", "val", "int", "final", "static", "self", "define")
    return _SETTINGS.get("".join(word for word in words(label) if word not in declaring))
