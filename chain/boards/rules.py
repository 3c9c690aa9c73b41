"""The house rules, each declared once. docs/rules.md says what they mean.

A rule's keyword, flag, layout key, link field and control all come from its line in `Rules`.
"""

import difflib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields, replace
from typing import Any

from chain.base import limits
from chain.base.errors import ChainError, quoted
from chain.boards.chances import read_chance
from chain.boards.declaring import (
    Labels,
    Rule,
    Terms,
    choice,
    declared,
    rule_text,
    switch,
)
from chain.boards.dice import OR, Die, die_text, faces_in, faces_text, parse_dice
from chain.boards.opening import openings, read_opening

CHOICE = "choice"
BEST, GREEDY, RANDOM = STRATEGIES = "best", "greedy", "random"


def _start(value: object, what: str) -> int:
    return limits.whole(value, what, 0, limits.SQUARES - 1)


def _die(value: object, _: str) -> str:
    text = die_text(value)
    parse_dice(text)
    return text


def _entry(value: object, what: str) -> int | str | None:
    if str(value).strip().lower() in ("none", "null"):
        return None
    faces = faces_text(value, f"{what} (faces such as 1,6, or none)")
    return faces if "," in faces else int(faces)


def _earns(value: object, what: str) -> str:
    word = str(value).strip().lower()
    if word in ("highest", "doubles"):
        return word
    return faces_text(value, f"{what} (highest, doubles, or faces such as 1,6)")


def _shield(value: object, what: str) -> int:
    return limits.whole(value, what, 0, limits.SHIELDS)


def _climb(value: object, what: str) -> float | str:
    if str(value).strip().lower() in (CHOICE, "choose"):
        return CHOICE
    return read_chance(value, f"{what}, unless it is choice,")


def _jump_chance(label: str, jump: str) -> Rule:
    words = f"the chance that a {jump} is taken, such as 0.75, 3/4 or 75%"
    read, words = (_climb, f"{words}; or choice") if jump == "ladder" else (read_chance, words)
    return Rule(label, words, read, "chance", group="Jumps", formats={2: "^(?!1$)", 3: "cho"})


@dataclass(frozen=True)
class Rules:
    """How a game is played. Values may be given as text, as flags and links carry them."""

    start: int = declared(0, Rule("Start square", "0 is off the board", _start, "number"))
    die: str = declared(
        "d6",
        Rule(
            "Die",
            "d6, 2d6, d4+d6, d6+1, faces such as 1,2,3,-2, weights such as 1:3,2:0.5, "
            "or a choice such as d4 or d6",
            _die,
            "text",
            formats={2: "(^|[^eE])[-+−]", 3: "d[0-9]+ *[-+−]|or"},
        ),
    )
    finish: str = declared(
        "exact",
        choice(
            "Finish",
            "what a roll past the finish does",
            {
                "exact": "Exact finish",
                "overshoot": "Going past wins",
                "bounce": "Bounce back",
                "reroll": "Reroll to fit",
            },
            formats={2: "reroll"},
        ),
    )
    cascade: bool = declared(False, switch("Jumps cascade", "take jump after jump", "Jumps"))
    again: bool = declared(
        False, switch("A roll can earn another", "some rolls earn another; see --earns", "Dice")
    )
    third: str = declared(
        "free",
        choice(
            "A third in one turn",
            "what the third earning roll of a turn does",
            {"free": "Nothing special", "restart": "Back to the start", "forfeit": "Lose the turn"},
            needs=("again", True),
            group="Dice",
        ),
    )
    entry: int | str | None = declared(
        None,
        Rule(
            "Roll to enter",
            "the faces that leave square 0, such as 6 or 1,6; or none",
            _entry,
            "faces",
            {"none": "Any face"},
            needs=("start", 0),
            group="Dice",
            formats={2: "[-,]"},
        ),
    )
    earns: str = declared(
        "highest",
        Rule(
            "Extra roll",
            "which rolls earn another: highest, doubles, or faces such as 1,6",
            _earns,
            "faces",
            {"highest": "The highest face rolls again", "doubles": "Doubles roll again"},
            needs=("again", True),
            group="Dice",
            formats={2: "^(?!highest$)"},
        ),
    )
    climb: float | str = declared(1.0, _jump_chance("Chance to climb", "ladder"))
    slide: float = declared(1.0, _jump_chance("Chance to slide", "snake"))
    shield: int = declared(
        0,
        Rule(
            "Shields",
            "how many snakes a token ignores",
            _shield,
            "choice",
            {"0": "None", "1": "Ignore 1 snake"}
            | {f"{count}": f"Ignore {count} snakes" for count in range(2, limits.SHIELDS + 1)},
            group="Jumps",
            formats={2: "^(?!0$)"},
        ),
    )
    bump: str = declared(
        "none",
        choice(
            "Landing on another token",
            "what landing on another player's token does to it",
            {
                "none": "Does nothing",
                "start": "Sends it to its start",
                "swap": "Swaps the two",
                "blocked": "Is not allowed",
            },
            group="Table",
            formats={2: "^(?!none$)", 3: "blocked"},
        ),
    )
    opening: str | None = declared(
        None,
        Rule(
            "Opening throws",
            "from the start, throws that land on a square, such as 6:10 or 4+5:53; or none",
            read_opening,
            "text",
            group="Dice",
            formats={3: "^(?!none$)"},
        ),
    )
    use: str = declared(
        "sum",
        choice(
            "With two dice, move by",
            "what a throw of two dice may move by: their sum, either one, or any of those",
            {"sum": "Their sum", "either": "Either one", "any": "Either one, or their sum"},
            group="Choices",
            formats={3: "^(?!sum$)"},
        ),
    )
    reverse: bool = declared(
        False,
        switch(
            "May move backwards",
            "choose to move back by the count",
            "Choices",
            formats={3: "^(?!false$)"},
        ),
    )
    strategy: str = declared(
        BEST,
        choice(
            "Strategy",
            "how choices are made: for the fewest turns, for the furthest square, or at random",
            {BEST: "Best", GREEDY: "Go furthest", RANDOM: "At random"},
            group="Choices",
            formats={3: "^(?!best$)"},
        ),
    )

    def __post_init__(self) -> None:
        for name in RULES:
            if (value := getattr(self, name)) is not getattr(Rules, name):
                object.__setattr__(self, name, rule_value(name, value))
        for name, rule in RULES.items():
            if rule.needs and getattr(self, name) != getattr(Rules, name):
                self._check_need(name, *rule.needs)
        self._check_die()

    def changed(self, changes: Mapping[str, object]) -> "Rules":
        values: dict[str, Any] = {name: rule_value(name, new) for name, new in changes.items()}
        return replace(self, **values)

    @property
    def dice(self) -> list[Die]:
        return parse_dice(self.die)

    @property
    def totals(self) -> list[int]:
        """What a throw of any of the dice can come to, lowest first."""
        return sorted({total for die in self.dice for total in die.faces.tolist()})

    @property
    def counts(self) -> list[int]:
        """What a roll can move by, lowest first."""
        counts: set[int] = set()
        for die in self.dice:
            is_split = self.use != "sum" and len(die.sides) == 2
            counts.update(range(1, max(die.sides) + 1) if is_split else ())
            counts.update(() if is_split and self.use == "either" else die.faces.tolist())
        return sorted(counts)

    @property
    def has_choice(self) -> bool:
        return OR in self.die or self.use != "sum" or self.reverse or self.climb == CHOICE

    @property
    def climb_chance(self) -> float:
        """For a player who wants to."""
        return 1.0 if isinstance(self.climb, str) else self.climb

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
        dice, die = self.dice, quoted(self.die)
        if self.use != "sum" and all(len(each.sides) != 2 for each in dice):
            raise refusal(
                "use",
                lambda say: (
                    f"{say.setting('use', self.use)} needs two dice, and the die is {die}. "
                    f"{say.change('die', '2d6', opening=True)}, or {say.change('use', 'sum')}."
                ),
            )
        if self.entry is not None or self.again:
            self._check_faces("entry", self.counts)
            self._check_faces("earns", self.totals)
        if self.earns == "doubles" and all(len(each.sides) < 2 for each in dice):
            raise refusal(
                "earns",
                lambda say: (
                    f"Doubles need two dice, and the die is {die}. "
                    f"{say.change('die', '2d6', opening=True)}, "
                    f"or {say.change('earns', 'highest')}."
                ),
            )
        if barred := [o for o in openings(self.opening) if not any(map(o.can_be_thrown, dice))]:
            raise refusal(
                "opening",
                lambda say: (
                    f"{say.rule('opening')} lands {barred[0].name} on square {barred[0].square}, "
                    f"but the die {die} never throws that. Choose a die or a throw that fit "
                    f"together, or {say.change('opening', None)}."
                ),
            )
        if self.again and self.third == "free" and all(len(each.faces) == 1 for each in dice):
            raise refusal(
                "again",
                lambda say: (
                    f"The die {die} always earns another roll, so a turn need never end. "
                    f"{say.change('again', False, opening=True)}, or choose another die."
                ),
            )

    def _check_faces(self, name: str, shown: list[int]) -> None:
        value = getattr(self, name)
        named = [] if rule_text(value) in RULES[name].choices else faces_in(value)
        if missing := [face for face in named if face not in shown]:
            verb = "is" if len(named) == 1 else "has"
            raise refusal(
                name,
                lambda say: (
                    f"{say.rule(name)} {verb} {missing[0]}, which the die {quoted(self.die)} never "
                    f"shows. Choose one of its faces, or {say.change(name, getattr(Rules, name))}."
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
