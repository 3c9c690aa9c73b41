"""Design: paste or upload a board."""

import base64
import binascii
from pathlib import PurePath

import dash_bootstrap_components as dbc
from dash import Dash, Input, Output, State, dcc, html
from dash.development.base_component import Component

import chain
from chain.base import limits
from chain.formats.reading.text import decoded
from dashboard.components import controls
from dashboard.components import widgets as w
from dashboard.components.board_view import BoardView
from dashboard.components.guard import REQUEST_BUDGET, Updates, guarded, texts_in
from dashboard.components.page import Page, mean_and_median
from dashboard.figures import paints
from dashboard.state import links
from dashboard.state.view import View

PAGE = Page(
    "import",
    section="Design",
    title="Import",
    when_trapped="They are crossed out, and they make the mean infinite.",
    charts={"board": "Board"},
)
BOARD = BoardView("import")
_EXAMPLE = (
    "ladder 4 to 14\n16 -> 6\n\nOr TOML, JSON, CSV, spreadsheet cells, or a map or "
    "list from your own script."
)


def layout() -> list[Component]:
    box = dbc.Textarea(
        id="import-text", rows=13, placeholder=_EXAMPLE, spellcheck=False, **controls.REMEMBERED
    )
    size = dbc.Input(
        id="import-squares", placeholder="as read", inputmode="numeric", **controls.REMEMBERED
    )
    form = w.div(
        "stack",
        controls.labelled("Your board, as you already have it", box),
        w.div(
            "toolbar",
            controls.labelled("Squares", size, "short"),
            controls.button("Read it", "primary", id="import-read"),
            dcc.Upload(controls.button("Upload a file"), id="import-upload"),
        ),
        w.div("", id="import-understood", role="status"),
        dcc.Store(id="import-request"),
        dcc.Store(id="import-reply"),
    )
    return [
        PAGE.heading_with_rules(),
        w.div("two-up form-first", BOARD.figure(), w.card("Paste or upload", form)),
    ]


def connect(app: Dash) -> None:
    @app.callback(output={**PAGE.outputs, **BOARD.outputs}, inputs=PAGE.inputs)
    @guarded(says="lead")
    def draw(fragment: object, drawn: object) -> Updates:
        view = View.of(fragment, drawn)
        painted = BOARD.painted(view, paints.paint(view.game, "expected"))
        return PAGE.frame(view) | BOARD.jumps(view) | mean_and_median(view) | painted

    controls.in_browser(
        app,
        "askToRead",
        Input("import-read", "n_clicks"),
        Input("import-squares", "n_submit"),
        Input("import-upload", "contents"),
        State("import-upload", "filename"),
        State("import-text", "value"),
        State("import-squares", "value"),
        prevent_initial_call=True,
    )
    controls.in_browser(
        app, "readingCame", Input("import-reply", "data"), prevent_initial_call=True
    )

    @app.callback(
        output={
            "reply": Output("import-reply", "data"),
            "understood": Output("import-understood", "children"),
            "text": Output("import-text", "value"),
        },
        inputs=[Input("import-request", "data")],
        prevent_initial_call=True,
    )
    @guarded(says="reply", each=REQUEST_BUDGET)
    def read(request: object) -> Updates:
        given, updates = texts_in(request), {}
        text = given.get("text", "")
        try:
            if "file" in given:
                text = updates["text"] = decoded(_uploaded(given["file"]))
            size = given.get("squares", "").strip()
            squares = limits.whole(size, "“Squares”", 2, limits.SQUARES) if size else None
            reading = chain.read(text, squares, PurePath(given.get("filename", "My board")).stem)
            changes = links.game_changes(reading.board)
        except chain.ChainError as error:
            lines = [html.Li(line) for line in str(error).split("\n")]
            refusal = w.div("problem", "Nothing was changed.", html.Ul(lines), role="alert")
            return {**updates, "understood": refusal, "reply": {}}
        understood = w.div(
            "aside",
            html.Strong(f"Read {reading.summary}."),
            html.Ul([html.Li(note) for note in reading.notes]),
            controls.setter("Open in the editor", "open-editor", {"page": "edit"}),
        )
        return {**updates, "understood": understood, "reply": {"changes": changes}}


def _uploaded(contents: str) -> bytes:
    try:
        return base64.b64decode(contents.partition(",")[2], validate=True)
    except (binascii.Error, ValueError):
        raise chain.ChainError("The upload was damaged on its way. Try again.") from None
