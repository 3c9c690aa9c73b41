"""The controls for the rules. With a prefix, they belong to one variant of a comparison."""

from dash.development.base_component import Component

from chain import Board, ChainError
from chain.boards.board import cascade_ends
from chain.boards.declaring import rule_text
from chain.boards.dice import parse_die
from chain.boards.wording import FINISH_NAMES
from dashboard.components import widgets as w
from dashboard.components.page import Scene, Updates, field_id

FINISH_LABELS = {finish: name.capitalize() for finish, name in FINISH_NAMES.items()}
_THIRD_LABELS = {
    "free": "Nothing special",
    "restart": "Back to the start",
    "forfeit": "Lose the turn",
}


def finish_toggle() -> Component:
    return w.segments("finish", "The finish rule", FINISH_LABELS)


def start_and_die(prefix: str = "") -> list[Component]:
    return [
        w.whole_number(f"{prefix}start", "Start square"),
        w.text(f"{prefix}die", "Die", list="dice"),
    ]


def house_rules(prefix: str = "") -> Component:
    return w.div(
        "house-rules",
        w.switch(f"{prefix}cascade", "Jumps cascade"),
        w.switch(f"{prefix}again", "The highest face rolls again"),
        w.select(f"{prefix}third", "A third in one turn", _THIRD_LABELS),
        w.select(f"{prefix}entry", "Roll to enter (from square 0)", {}),
        w.note("The die can be d6, 2d6, faces such as 1,2,2,3, or weights such as 1:3,2:0.5."),
    )


def rule_values(scene: Scene, board: Board, prefix: str = "") -> Updates:
    """Each control's value, with the choices that cannot apply taken away."""
    rules, faces = board.rules, parse_die(board.rules.die).faces.tolist()
    entries = {"none": "Any face"} | {str(face): str(face) for face in faces}
    thirds = w.options(_THIRD_LABELS)
    thirds[0]["disabled"] = rules.again and len(faces) == 1
    values = {
        "finish.value": rules.finish,
        "cascade.value": rules.cascade,
        "cascade.disabled": _has_ring(board),
        "again.value": rules.again,
        "again.disabled": len(faces) == 1 and not rules.again,
        "third.value": rules.third,
        "third.options": thirds,
        "third.disabled": not rules.again,
        "entry.options": w.options(entries),
        "entry.value": rule_text(rules.entry),
        "entry.disabled": rules.start != 0,
    }
    return (
        {field_id(prefix) + key: value for key, value in values.items()}
        | scene.typed(f"{prefix}start", rules.start)
        | scene.typed(f"{prefix}die", rules.die)
    )


def _has_ring(board: Board) -> bool:
    try:
        cascade_ends(board.jumps)
    except ChainError:
        return True
    return False
