"""Design: paste or upload a board."""

import base64
import binascii
from pathlib import PurePath

import dash_bootstrap_components as dbc
from dash import html
from dash.development.base_component import Component

import chain
from chain.base import limits
from chain.formats.reading.text import decoded
from dashboard.components import board_view
from dashboard.components import widgets as w
from dashboard.components.page import Action, Outcome, Page, Part, Scene
from dashboard.figures import paints
from dashboard.pages import common
from dashboard.state import links as address
from dashboard.state.links import Fields

_EXAMPLE = (
    "ladder 4 to 14\n16 -> 6\n\nOr TOML, JSON, CSV, spreadsheet cells, or a map or "
    "list from your own script."
)


def _layout() -> list[Component]:
    box = dbc.Textarea(
        id="bring-text", name="text", rows=13, placeholder=_EXAMPLE, spellcheck=False
    )
    form = w.div(
        "stack",
        w.labelled("Your board, as you already have it", box),
        w.div(
            "toolbar",
            w.form_field("bring", "squares", "Squares", placeholder="as read", inputmode="numeric"),
            w.button("Read it", act="read", kind="primary", id="read"),
            w.button("Upload a file", run="upload", id="upload"),
        ),
        html.Div(id="understood", role="status"),
        **w.attributes(data_form="read", data_remembered="true"),
    )
    return [
        common.lead_with_rules(),
        w.div("two-up form-first", board_view.board_figure(), w.card("Paste or upload", form)),
    ]


def _read(_: Scene, args: Fields) -> Outcome:
    text, updates = args.get("text", ""), {}
    try:
        if "file" in args:
            uploaded = decoded(_uploaded(args["file"]))
            if not text.strip():
                updates["bring-text.value"] = uploaded  # so that its lines can be seen and mended
            text = uploaded
        size = args.get("squares", "").strip()
        squares = limits.whole(size, "The number of squares", 2, limits.SQUARES) if size else None
        reading = chain.read(text, squares, PurePath(args.get("filename", "My board")).stem)
        changes = address.game_changes(reading.board)
    except chain.ChainError as error:
        lines = [html.Li(line) for line in str(error).split("\n")]
        refusal = w.div("problem", "Nothing was changed.", html.Ul(lines), role="alert")
        return Outcome(updates | {"understood": refusal})
    notes = html.Ul([html.Li(note) for note in reading.notes])
    summary = w.div(
        "aside",
        html.Strong(f"Read {reading.summary}."),
        notes,
        w.button("Open in the editor", sets={"page": "edit"}),
    )
    return Outcome(updates | {"understood": summary}, go=changes, fresh=True)


def _uploaded(encoded: str) -> bytes:
    try:
        return base64.b64decode(encoded, validate=True)
    except (binascii.Error, ValueError):
        raise chain.ChainError("The upload was damaged on its way. Try again.") from None


PAGE = Page(
    "import",
    "Design",
    "Import",
    _layout,
    [
        common.RULES,
        common.HEADLINE,
        Part(lambda scene: board_view.board_updates(scene, paints.paint(scene.game, "expected"))),
    ],
    {"board": "Board"},
)
ACTIONS = {"read": Action(_read)}
