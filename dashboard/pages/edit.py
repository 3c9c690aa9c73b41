"""Design: edit the board by clicking, or as a table."""

import json

import dash_bootstrap_components as dbc
from dash import html
from dash.development.base_component import Component

from chain.base.arrays import Jump
from chain.boards.board import default_columns
from chain.boards.wording import jump_name, layout_summary
from dashboard.components import board_view
from dashboard.components import widgets as w
from dashboard.components.page import Page, Part, Scene, Updates
from dashboard.figures import paints
from dashboard.figures.board import Lights
from dashboard.pages import common
from dashboard.state.edits import UNSELECTED
from dashboard.state.links import LAYOUT_KEYS

_ROWS_A_SHEET = 40


def _layout() -> list[Component]:
    history = w.div(
        "toolbar",
        w.button("Undo", run="undo", id="undo"),
        w.button("Reset", run="reset", id="reset"),
        w.button("Start blank", act="blank", id="blank"),
        w.button("Print", act="print", id="print-board"),
        common.mean_moved(),
    )
    size = w.div(
        "toolbar",
        w.labelled("Name", dbc.Input(id="size-name", name="name"), "grow"),
        w.form_field("size", "squares", "Squares", inputmode="numeric"),
        w.form_field("size", "columns", "Columns", inputmode="numeric"),
        w.button("Apply", act="resize", id="resize"),
        **w.attributes(data_form="resize"),
    )
    adding = w.div(
        "toolbar",
        w.form_field("new", "from", "From", inputmode="numeric"),
        w.form_field("new", "to", "To", inputmode="numeric"),
        w.button("Add a jump", act="save-jump", id="add-jump"),
        **w.attributes(data_form="save-jump"),
    )
    table = w.div(
        "",
        w.div("jump-rows", id="jump-rows"),
        w.div("", w.select("sheet", "Jumps shown", {}), id="sheets"),
    )
    return [
        common.lead_with_rules(),
        w.div(
            "two-up",
            w.div(
                "", w.div("toolbar prompt", id="prompt", role="status"), board_view.board_figure()
            ),
            w.div(
                "stack",
                history,
                w.div("aside", id="made", role="status"),
                w.div("problem", id="edit-problem", role="alert"),
                w.card("The board", size),
                w.card("Snakes and ladders", w.note(id="summary"), table, adding),
            ),
        ),
    ]


def _board(scene: Scene) -> Updates:
    board = scene.board
    picked = scene.square("pick", range(1, board.squares))
    lit = [(picked, board.jumps[picked])] if picked in board.jumps and picked else []
    cancel = w.button("Cancel", sets=UNSELECTED, id="cancel")
    prompt: list[Component]
    if picked is None:
        prompt = [
            html.Span(
                "Click a square, then another, to add a jump. Click where one starts to change it."
            )
        ]
    elif not lit:
        prompt = [html.Span(f"From square {picked}: now click where it leads."), cancel]
    else:
        end, other = ("start", "end") if scene.fields.get("grab") == "start" else ("end", "start")
        prompt = [
            html.Span(f"{jump_name(lit[0]).capitalize()}: click its new {end}."),
            w.button(f"Move its {other}", sets={"grab": other}, id="grab"),
            w.button("Remove", act="remove-jump", args={"old": picked}, id="remove-picked"),
            cancel,
        ]
    paint = paints.paint(scene.game, "expected")
    return {"prompt": prompt} | board_view.board_updates(
        scene, paint, Lights(chosen=picked, jumps=lit)
    )


def _row(jump: Jump) -> Component:
    start, end = jump
    name = jump_name(jump)

    def box(which: str, square: int) -> Component:
        label = html.Label(
            f"{name}: {which}", htmlFor=f"{which}-{start}", className="visually-hidden"
        )
        control = dbc.Input(
            id=f"{which}-{start}",
            name=which,
            value=str(square),
            inputmode="numeric",
            autocomplete="off",
        )
        return html.Span([label, control])

    return w.div(
        "jump-row",
        html.Span(name.split()[0], className=name.split()[0]),
        box("from", start),
        "→",
        box("to", end),
        w.button(
            "×",
            act="remove-jump",
            kind="link",
            id=f"remove-{start}",
            **w.attributes(aria_label=f"Remove the {name}"),
        ),
        id=f"row-{start}",
        **w.attributes(
            data_form="save-jump",
            data_saves_on_leaving="true",
            data_args=json.dumps({"old": start}),
        ),
    )


def _table(scene: Scene) -> Updates:
    if not scene.changed((*LAYOUT_KEYS, "sheet")):
        return {}
    board, jumps = scene.board, list(scene.board.jumps.items())
    sheets = [
        jumps[first : first + _ROWS_A_SHEET] for first in range(0, len(jumps), _ROWS_A_SHEET)
    ] or [[]]
    sheet = scene.square("sheet", range(len(sheets))) or 0
    labels = {
        f"{i}": f"From squares {rows[0][0]}–{rows[-1][0]}" for i, rows in enumerate(sheets) if rows
    }
    usual = board.columns == default_columns(board.squares)
    return {
        "jump-rows": [_row(jump) for jump in sheets[sheet]],
        "summary": f"{layout_summary(board)}. Enter saves a row, as does leaving it.",
        "sheets.hidden": len(sheets) == 1,
        "field-sheet.options": w.options(labels),
        "field-sheet.value": str(sheet),
        "size-name.value": board.name,
        "size-squares.value": str(board.squares),
        "size-columns.value": "" if usual else str(board.columns),
        "size-columns.placeholder": "auto",
    }


PAGE = Page(
    "edit",
    "Design",
    "Edit",
    _layout,
    [common.RULES, common.HEADLINE, Part(_board, ("pick", "grab")), Part(_table, ["sheet"])],
    {"board": "Board"},
)
