"""The house rules, each declared once. docs/rules.md says what they mean.

A rule's keyword, flag, layout key, link field and control all come from its line in `Rules`.
"""

import difflib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields, replace
from typing import Any

from chain.base import limits
from chain.base.errors import ChainError, quoted
from chain.boards.declaring import (
    Labels,
    Rule,
    Terms,
    choice,
    declared,
    switch,
)
from chain.boards.dice import die_text, parse_die


def _start(value: object, what: str) -> int:
    return limits.whole(value, what, 0, limits.SQUARES - 1)


def _die(value: object, _: str) -> str:
    text = die_text(value)
    parse_die(text)
    return text


def _entry(value: object, what: str) -> int | None:
    if str(value).strip().lower() in ("none", "null"):
        return None
    return limits.whole(value, f"{what} (a face, or none)", 0, limits.HIGHEST_FACE)


@dataclass(frozen=True)
class Rules:
    """How a game is played. Values may be given as text, as flags and links carry them."""

    start: int = declared(0, Rule("Start square", "0 is off the board", _start, "number"))
    die: str = declared(
        "d6",
        Rule("Die", "d6, 2d6, faces such as 1,2,2,3, or weights such as 1:3,2:0.5", _die, "text"),
    )
    finish: str = declared(
        "exact",
        choice(
            "Finish",
            "what a roll past the finish does",
            {"exact": "Exact finish", "overshoot": "Overshoot wins", "bounce": "Bounce back"},
        ),
    )
    cascade: bool = declared(False, switch("Jumps cascade", "take jump after jump"))
    again: bool = declared(
        False, switch("The highest face rolls again", "the highest face rolls again")
    )
    third: str = declared(
        "free",
        choice(
            "A third in one turn",
            "what a third highest face in a turn does",
            {"free": "Nothing special", "restart": "Back to the start", "forfeit": "Lose the turn"},
            needs=("again", True),
        ),
    )
    entry: int | None = declared(
        None,
        Rule(
            "Roll to enter",
            "the face that leaves square 0, or none",
            _entry,
            "face",
            {"none": "Any face"},
            needs=("start", 0),
        ),
    )

    def __post_init__(self) -> None:
        for name in RULES:
            object.__setattr__(self, name, rule_value(name, getattr(self, name)))
        for name, rule in RULES.items():
            if rule.needs and getattr(self, name) != getattr(Rules, name):
                self._check_need(name, *rule.needs)
        self._check_die()

    def changed(self, changes: Mapping[str, object]) -> "Rules":
        values: dict[str, Any] = {name: rule_value(name, new) for name, new in changes.items()}
        return replace(self, **values)

    def _check_need(self, name: str, other: str, needed: object) -> None:
        if getattr(self, other) != needed:
            raise refusal(
                name,
                lambda say: (
                    f"{say.rule(name)} needs {say.setting(other, needed)}. "
                    f"{say.change(other, needed, opening=True)}, "
                    f"or {say.change(name, getattr(Rules, name))}."
                ),
            )

    def _check_die(self) -> None:
        faces, die = parse_die(self.die).faces, quoted(self.die)
        if self.entry is not None and self.entry not in faces:
            raise refusal(
                "entry",
                lambda say: (
                    f"{say.rule('entry')} is {self.entry}, which the die {die} never shows. "
                    f"Choose one of its faces, or {say.change('entry', None)}."
                ),
            )
        if self.again and self.third == "free" and len(faces) == 1:
            raise refusal(
                "again",
                lambda say: (
                    f"The die {die} always earns another roll, so a turn need never end. "
                    f"{say.change('again', False, opening=True)}, or choose another die."
                ),
            )


RULES: Mapping[str, Rule] = {each.name: each.metadata["rule"] for each in fields(Rules)}
RULE_NAMES = tuple(RULES)


class RuleError(ChainError):
    """A rule cannot apply. `labelled` says so in the controls' words, and not the keywords'."""

    rule = labelled = ""


def refusal(name: str, wording: Callable[[Terms], str]) -> RuleError:
    error = RuleError(wording(Terms()))
    error.rule, error.labelled = name, wording(Labels(RULES))
    return error


def rule_value(name: str, value: object) -> Any:
    """One rule's value in its standard form, whatever the other rules are."""
    if name not in RULES:
        raise no_such_rule(name)
    return RULES[name].read(value, name)


def no_such_rule(name: str) -> ChainError:
    close = difflib.get_close_matches(str(name)[:30], RULE_NAMES, n=1)
    fix = f"Did you mean {close[0]}?" if close else f"The rules are {', '.join(RULE_NAMES)}."
    return ChainError(f"There is no rule called {quoted(name)}. {fix}")


DEFAULT_RULES = Rules()
