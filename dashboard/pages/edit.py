"""Design: edit the board by clicking, or as a table.

Each edit is a request of its own, and assets/editor.js sends them one at a time, so that each
starts from the one before. It also keeps what has been typed until it is part of the board.
"""

from typing import Any

import dash_bootstrap_components as dbc
from dash import ALL, Dash, Input, Output, State, dcc, html, stringify_id
from dash.development.base_component import Component

import chain
from chain.base.arrays import Jump
from chain.boards.board import default_columns
from chain.boards.wording import jump_name, layout_summary
from dashboard.components import controls
from dashboard.components import widgets as w
from dashboard.components.board_view import BoardView
from dashboard.components.guard import Updates, guarded, texts_in
from dashboard.components.page import Page, mean_and_median, mean_moved
from dashboard.figures import paints
from dashboard.figures.board import Lights
from dashboard.state import edits, fields, links
from dashboard.state.address import parse
from dashboard.state.view import View

SHEET = fields.picked("sheet", "Jumps shown", default="0")
PAGE = Page(
    "edit",
    section="Design",
    title="Edit",
    when_trapped="They are crossed out. The mean is infinite until a token can leave them.",
    fields=[edits.PICK, edits.GRAB, SHEET],
    charts={"board": "Board"},
)
BOARD = BoardView("edit")
LASTING = (dcc.Store(id="edit-request"), dcc.Store(id="edit-reply"))
_ROWS_A_SHEET = 40


def layout() -> list[Component]:
    history = w.div(
        "toolbar",
        _tool("Undo", "undo"),
        _tool("Reset", "reset"),
        _tool("Start blank", "blank"),
        controls.action("Print", "print-board", "print"),
        w.div("moved", id="edit-moved", role="status"),
    )
    jumps = w.card(
        "Snakes and ladders",
        w.note(id="edit-summary"),
        w.div("jump-rows", id="edit-jump-rows"),
        w.div("", controls.select(SHEET), id="edit-sheets", hidden=True),
        w.div("toolbar", id="edit-adding"),
    )
    prompt = w.div("toolbar prompt", id="edit-prompt", role="status")
    return [
        PAGE.heading_with_rules(),
        dcc.Store(id="edit-forms"),  # as the server drew them, without the visitor's typing
        dcc.Store(id="edit-typing"),  # changes when that typing is saved, refused or dropped
        w.div(
            "two-up",
            w.div("", prompt, BOARD.figure(controls.feedback("edit-click-problem"))),
            w.div(
                "stack",
                history,
                w.div("aside", id="edit-made", role="status"),
                w.card("The board", w.div("toolbar", id="edit-size")),
                jumps,
            ),
        ),
    ]


def connect(app: Dash) -> None:
    @app.callback(
        output={
            **PAGE.outputs,
            **BOARD.outputs,
            "moved": Output("edit-moved", "children"),
            "prompt": Output("edit-prompt", "children"),
            "summary": Output("edit-summary", "children"),
            "forms": Output("edit-forms", "data"),
            "sheets": Output(controls.choice_id(SHEET), "options"),
            "hide-sheets": Output("edit-sheets", "hidden"),
        },
        inputs=PAGE.inputs,
    )
    @guarded(says="lead")
    def draw(fragment: object, drawn: object) -> Updates:
        view = View.of(fragment, drawn)
        updates = PAGE.frame(view) | BOARD.jumps(view)
        if view.changed():
            updates |= mean_and_median(view) | {"moved": mean_moved(view)}
        if view.changed(edits.PICK, edits.GRAB):
            updates |= _board(view)
        if view.differs(*links.LAYOUT_KEYS, SHEET.key):
            updates |= _forms(view)
        return updates

    @app.callback(
        output={"reply": Output("edit-reply", "data")},
        inputs=[Input("edit-request", "data")],
        prevent_initial_call=True,
    )
    @guarded(says="reply")
    def apply(request: object) -> Updates:
        edit = texts_in(request)
        try:
            result: Updates = {"changes": edits.applied(parse(edit.get("fragment")), edit)}
        except chain.ChainError as error:
            result = {"problem": str(error)}
        return {"reply": {"edit": request, **result}}

    cells, tools = {"type": "cell", "row": ALL, "part": ALL}, {"type": "tool", "name": ALL}
    controls.in_browser(
        app,
        "queueEdits",
        Input(cells, "value"),
        Input(cells, "n_submit"),
        Input(cells, "n_blur"),
        Input(tools, "n_clicks_timestamp"),
        prevent_initial_call=True,
    )
    controls.in_browser(
        app,
        "queueClick",
        Input(BOARD.id, "clickData"),
        State(BOARD.id, "figure"),
        prevent_initial_call=True,
    )
    controls.in_browser(app, "editCame", Input("edit-reply", "data"), prevent_initial_call=True)
    controls.in_browser(
        app,
        "showForms",
        *(
            Output(f"edit-{name}", "children")
            for name in ("size", "jump-rows", "adding", "click-problem", "made")
        ),
        Output({"type": "tool", "name": "undo"}, "aria-disabled"),
        Output({"type": "tool", "name": "reset"}, "aria-disabled"),
        Input("edit-forms", "data"),
        Input("edit-typing", "data"),
        prevent_initial_call=True,
    )


def _tool(label: str, name: str, **props: Any) -> Component:
    return controls.button(label, id={"type": "tool", "name": name}, name=name, **props)


@guarded(says="caption", clears=["board", "key", "prompt"])
def _board(view: View) -> Updates:
    board, picked = view.board, edits.picked_square(view.address)
    lit = [(picked, board.jumps[picked])] if picked and picked in board.jumps else []
    cancel = controls.setter("Cancel", "cancel", edits.UNPICKED)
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
        end, other = ("start", "end") if view[edits.GRAB] == "start" else ("end", "start")
        prompt = [
            html.Span(f"{jump_name(lit[0]).capitalize()}: click its new {end}."),
            controls.setter(f"Move its {other}", "grab", {edits.GRAB.key: other}),
            _tool("Remove", "remove-picked"),
            cancel,
        ]
    paint = paints.paint(view.game, "expected")
    return {"prompt": prompt} | BOARD.painted(view, paint, Lights(chosen=picked, jumps=lit))


def _cell(row: object, part: str, saved: object, **props: Any) -> Any:
    name = {"type": "cell", "row": str(row), "part": part}
    return dbc.Input(id=name, name=f"{part}-{row}", value=str(saved), autocomplete="off", **props)


def _refusal(row: object) -> Component:
    return controls.feedback({"type": "refusal", "row": str(row)})


def _row(jump: Jump) -> Component:
    start, name = jump[0], jump_name(jump)

    # Unwrapped: a wrapper with no id is rebuilt when its row moves, and would lose the focus.
    def box(part: str, square: int) -> list[Component]:
        cell = _cell(start, part, square, inputmode="numeric")
        label = html.Label(
            f"{name}: {part}", htmlFor=stringify_id(cell.id), className="visually-hidden"
        )
        return [label, cell]

    return w.div(
        "jump-row",
        html.Span(name.split()[0], className=name.split()[0]),
        *box("from", start),
        "→",
        *box("to", jump[1]),
        _tool("×", f"remove-{start}", kind="link", **w.attributes(aria_label=f"Remove the {name}")),
        _refusal(start),
        id=f"edit-row-{start}",
    )


def _forms(view: View) -> Updates:
    board, jumps = view.board, list(view.board.jumps.items())
    sheets = [jumps[i : i + _ROWS_A_SHEET] for i in range(0, len(jumps), _ROWS_A_SHEET)] or [[]]
    sheet = view.address.among(SHEET, range(len(sheets))) or 0
    labels = {
        f"{i}": f"From squares {rows[0][0]}–{rows[-1][0]}" for i, rows in enumerate(sheets) if rows
    }

    def setting(row: str, saved: object, classes: str = "short", **props: Any) -> Component:
        return controls.labelled(
            row.title(), _cell(row, "text", saved, **props), classes, _refusal(row)
        )

    columns = "" if board.columns == default_columns(board.squares) else board.columns
    size = [
        setting("name", board.name, "grow"),
        setting("squares", board.squares, inputmode="numeric"),
        setting("columns", columns, inputmode="numeric", placeholder="auto"),
    ]
    ends = [
        controls.labelled(end.title(), _cell("new", end, "", inputmode="numeric"), "short")
        for end in ("from", "to")
    ]
    return {
        "forms": {
            "size": size,
            "rows": [_row(jump) for jump in sheets[sheet]],
            "adding": [*ends, _tool("Add a jump", "add-jump"), _refusal("new")],
        },
        "summary": f"{layout_summary(board)}. Enter saves a row, as does leaving it.",
        "sheets": controls.options_showing(labels, sheet, SHEET, view.address),
        "hide-sheets": len(sheets) == 1,
    }
