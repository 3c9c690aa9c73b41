"""On Luck: the lengths of games that were really played, over the exact curve."""

import dash_bootstrap_components as dbc
from dash import Dash, Input, Output, State, ctx, dcc, html
from dash.development.base_component import Component

import chain
from chain.analysis.playing.tally import checked, weighed, with_the_likeliest_rule
from chain.formats.reading.source import decoded
from chain.formats.tallies import ColumnsError, read_lengths
from chain.report import playing
from dashboard.components import controls
from dashboard.components import widgets as w
from dashboard.components.guard import Updates, guarded
from dashboard.components.progress import LATER_SECONDS, continuing, goes_on
from dashboard.downloads import uploaded
from dashboard.figures.played import tally_chart
from dashboard.state import fields, links
from dashboard.state.races import raced
from dashboard.state.view import View

TALLY = fields.words("tally", "The games' lengths")
OUTPUTS = {
    "typed": Output("luck-typed", "value"),
    "no-tally": Output("luck-tallied", "hidden"),
}
TEXTS, FIGURES = ("verdict", "unit"), ("dots",)


def card() -> Component:
    box = dbc.Textarea(
        id="luck-typed", rows=4, placeholder="34 41 27, or a column from a spreadsheet"
    )
    form = w.div(
        "stack",
        controls.labelled(
            "The length of each game", box, message=controls.feedback("luck-tally-problem")
        ),
        dbc.RadioItems(id="luck-column", options=[]),
        w.div(
            "toolbar",
            controls.button("Check them", "primary", id="luck-compare"),
            dcc.Upload(controls.button("Upload a file"), id="luck-upload"),
            controls.action("Clear", "clear-tally", "restart", {TALLY.key: None}),
        ),
        w.note(id="luck-unit"),
        w.note(id="luck-tally-notes"),
        dcc.Store(id="luck-lengths"),
    )
    found = w.div(
        "", w.div("answer", id="luck-verdict"), w.graph("luck-dots"), id="luck-tallied", hidden=True
    )
    return w.div("tally", w.card("Your own games", w.div("tally-parts", form, found)))


def connect(app: Dash) -> None:
    @app.callback(
        output={
            "lengths": Output("luck-lengths", "data"),
            "problem": Output("luck-tally-problem", "children"),
            "notes": Output("luck-tally-notes", "children"),
            "columns": Output("luck-column", "options"),
            "column": Output("luck-column", "value"),
            "text": Output("luck-typed", "value", allow_duplicate=True),
            "file": Output("luck-upload", "contents"),
        },
        inputs=[
            Input("luck-compare", "n_clicks"),
            Input("luck-column", "value"),
            Input("luck-upload", "contents"),
            State("luck-typed", "value"),
        ],
        prevent_initial_call=True,
    )
    @guarded(says="problem")
    def read(_: object, column: object, file: object, text: object) -> Updates:
        updates: Updates = {"columns": [], "column": None, "file": None, "notes": "", "problem": ""}
        try:  # a message may quote a pupil's name, so it is not left to be logged
            if ctx.triggered_id == "luck-upload":
                text = updates["text"] = decoded(uploaded(str(file)))
            lengths, notes = read_lengths(str(text or ""), str(column) if column else None)
        except ColumnsError as error:
            return updates | {"problem": str(error), "columns": controls.options(error.columns)}
        except chain.ChainError as error:
            return updates | {"problem": str(error)}
        numbers = " ".join(map(str, lengths))
        return updates | {"lengths": {"tally": numbers}, "text": numbers, "notes": " ".join(notes)}

    controls.in_browser(app, "tallyCame", Input("luck-lengths", "data"), prevent_initial_call=True)


def draw(view: View) -> Updates:
    updates: Updates = {}
    if view.differs(TALLY.key):
        updates |= {"typed": view[TALLY], "no-tally": not view[TALLY]}
    if view.changed():
        unit = "rounds: the winner's turns" if view.has_table else "the turns of one player alone"
        updates["unit"] = f"Count {unit}. Names beside the numbers are dropped."
    return updates | (_weighed(view) if view[TALLY] else {})


@continuing(says="lead", clears=["verdict", "dots"], fields=[TALLY], seconds=2 * LATER_SECONDS)
def _weighed(view: View) -> Updates:
    played, race = checked(view[TALLY].split()), raced(view.board, view.table)
    found = with_the_likeliest_rule(weighed(race, played), view.game, view.table.seats, played)
    said: list[Component] = [html.P(playing.tally_verdict(found, race))]
    rule = playing.likeliest_rule(found, view.board)
    if found.better_rules:
        how = "People often play by other rules than they think."
        said.append(
            controls.suggestion(
                rule, how, "fit-rule", "change", links.rule_changes(found.better_rules)
            )
        )
    elif not goes_on():
        said.append(html.P(rule))
    return {
        "lead": playing.about_tally(found, view.table.players),
        "verdict": said,
        "dots": tally_chart(race, played, view.table.words(view.board)),
    }
