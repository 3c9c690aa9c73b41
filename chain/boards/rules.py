"""The house rules and the checks on them. docs/rules.md says what each one means."""

import difflib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields, replace
from typing import Any

from chain.base import limits
from chain.base.errors import ChainError, quoted
from chain.boards.dice import die_text, parse_die

FINISHES = ("exact", "overshoot", "bounce")
THIRDS = ("free", "restart", "forfeit")


@dataclass(frozen=True)
class Rules:
    """How a game is played. Values may be given as text, as flags and links carry them."""

    start: int = 0
    die: str = "d6"
    finish: str = "exact"
    cascade: bool = False
    again: bool = False
    third: str = "free"
    entry: int | None = None

    def __post_init__(self) -> None:
        for name in RULE_NAMES:
            object.__setattr__(self, name, rule_value(name, getattr(self, name)))
        faces = parse_die(self.die).faces
        if self.entry is not None and self.start != 0:
            raise ChainError(
                f"entry needs start 0, but start is {self.start}. Set start to 0 or entry to none."
            )
        if self.entry is not None and self.entry not in faces:
            raise ChainError(
                f"entry is {self.entry}, which the die {quoted(self.die)} never shows. "
                "Choose one of its faces, or set entry to none."
            )
        if self.third != "free" and not self.again:
            raise ChainError(
                f"third = {self.third} needs again. Turn again on, or set third to free."
            )
        if self.again and self.third == "free" and len(faces) == 1:
            raise ChainError(
                f"With again, the die {quoted(self.die)} always earns another roll, so a turn need "
                "never end. Turn again off, or set third to restart or forfeit."
            )

    def changed(self, changes: Mapping[str, object]) -> "Rules":
        values: dict[str, Any] = {name: rule_value(name, new) for name, new in changes.items()}
        return replace(self, **values)


RULE_NAMES = tuple(field.name for field in fields(Rules))


def rule_value(name: str, value: object) -> Any:
    """One rule's value in its standard form, whatever the other rules are."""
    if name not in _READERS:
        raise no_such_rule(name)
    return _READERS[name](value)


def no_such_rule(name: str) -> ChainError:
    close = difflib.get_close_matches(str(name)[:30], RULE_NAMES, n=1)
    fix = f"Did you mean {close[0]}?" if close else f"The rules are {', '.join(RULE_NAMES)}."
    return ChainError(f"There is no rule called {quoted(name)}. {fix}")


def rule_text(value: object) -> str:
    """A rule's value as flags and links write it."""
    return str(value).lower()


def _choice(name: str, value: object, choices: tuple[str, ...]) -> str:
    text = str(value).strip().lower()
    if text not in choices:
        listed = f"{', '.join(choices[:-1])} or {choices[-1]}"
        raise ChainError(f"{name} must be {listed}, not {quoted(value)}.")
    return text


def _switch(name: str, value: object) -> bool:
    spelt = {"yes": "true", "on": "true", "1": "true", "no": "false", "off": "false", "0": "false"}
    return _choice(name, spelt.get(str(value).lower(), value), ("true", "false")) == "true"


def _die(value: object) -> str:
    text = die_text(value)
    parse_die(text)
    return text


def _entry(value: object) -> int | None:
    if str(value).strip().lower() in ("none", "null"):
        return None
    return limits.whole(value, "entry (a face, or none)", 0, limits.HIGHEST_FACE)


_READERS: dict[str, Callable[[object], Any]] = {
    "start": lambda value: limits.whole(value, "start", 0, limits.SQUARES - 1),
    "die": _die,
    "finish": lambda value: _choice("finish", value, FINISHES),
    "cascade": lambda value: _switch("cascade", value),
    "again": lambda value: _switch("again", value),
    "third": lambda value: _choice("third", value, THIRDS),
    "entry": _entry,
}
DEFAULT_RULES = Rules()
