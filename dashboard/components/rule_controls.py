"""The controls for the rules, made from their declarations. A prefix makes them one variant's."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import TypedDict

from dash.development.base_component import Component

from chain import Board, ChainError
from chain.boards.declaring import rule_text
from chain.boards.dice import parse_die
from chain.boards.rules import DEFAULT_RULES, RULES
from dashboard.components import controls
from dashboard.components import widgets as w
from dashboard.state import fields
from dashboard.state.fields import Field
from dashboard.state.links import Fields, Setup

_IN_VIEW = ("finish", "start", "die")  # every other rule goes in the fold


class Hint(TypedDict, total=False):
    """What a control shows beside its value."""

    problem: str
    disabled: bool
    options: list[dict[str, object]]


def field_of(name: str, prefix: str = "") -> Field[str]:
    rule = RULES[name]
    if rule.choices:
        return fields.choice(prefix + name, rule.label, rule.choices)
    return fields.words(prefix + name, rule.label)


def control(name: str, prefix: str = "") -> Component:
    field = field_of(name, prefix)
    match RULES[name].kind:
        case "number":
            return controls.number(field)
        case "text":
            return controls.text(field, list=f"{name}-examples")
        case "switch":
            return controls.switch(field)
        case "choice" | "face":
            return controls.select(field, "grow")


def finish_toggle() -> Component:
    return controls.segments(field_of("finish"))


def start_and_die(prefix: str = "") -> list[Component]:
    return [control("start", prefix), control("die", prefix)]


def house_rules(prefix: str = "") -> Component:
    folded = [control(name, prefix) for name in RULES if name not in _IN_VIEW]
    return w.div("house-rules", *folded, w.note(f"The die can be {RULES['die'].help}."))


def hints(setup: Setup, written: Fields, prefix: str = "") -> dict[str, Hint]:
    """By field: its message, and what cannot be chosen. A refused rule can always be put right."""
    board, by_field = setup.board, {}
    for name, rule in RULES.items():
        refused = setup.refused.get(name, "")
        hint = by_field[prefix + name] = Hint(problem=refused)
        if name in _IN_VIEW:
            continue
        blocked = bool(rule.needs and getattr(board.rules, rule.needs[0]) != rule.needs[1])
        if rule.kind == "switch":
            blocked = blocked or not _can_set(board, name, not getattr(board.rules, name))
        elif rule.kind in ("choice", "face"):
            kept = [written[prefix + name]] if refused else []
            hint["options"] = _options(board, name, kept, blocked)
        hint["disabled"] = blocked and not refused
    return by_field


def _options(
    board: Board, name: str, refused: Iterable[str], blocked: bool
) -> list[dict[str, object]]:
    rule = RULES[name]
    faces = parse_die(board.rules.die).faces.tolist() if rule.kind == "face" else []
    labels = {value: value for value in refused} | {str(face): str(face) for face in faces}
    return [
        *(
            {
                "value": value,
                "label": label,
                "disabled": not (blocked or _can_set(board, name, value)),
            }
            for value, label in rule.choices.items()
        ),
        *controls.options({v: label for v, label in labels.items() if v not in rule.choices}),
    ]


def _can_set(board: Board, name: str, value: object) -> bool:
    """Whether this change can apply, once the browser has cleared the rules that need it."""
    cleared = {
        other: getattr(DEFAULT_RULES, other)
        for other, rule in RULES.items()
        if rule.needs and rule.needs[0] == name and rule.needs[1] != value
    }
    try:
        board.with_rules(**cleared, **{name: value})
    except ChainError:
        return False
    return True


def as_text(board: Board) -> dict[str, str]:
    return {name: rule_text(value) for name, value in asdict(board.rules).items()}
