"""Explore: a table of players, their handicaps, and what bumping does."""

from contextlib import nullcontext

import dash_bootstrap_components as dbc
from dash import Dash, Input, Output, State, html
from dash.development.base_component import Component

import chain
from chain.analysis.handicaps import handicaps_tried
from chain.analysis.head_start import steps_made
from chain.boards.chances import read_chance
from chain.boards.rules import RULES
from chain.boards.table import HANDICAPS, Seat, unbumped
from chain.boards.wording import rules_line
from chain.report import sentences, tables
from dashboard.components import controls, progress, rule_controls
from dashboard.components import widgets as w
from dashboard.components.guard import Updates, guarded, own_time
from dashboard.components.page import Page
from dashboard.components.progress import Continuing, Progress
from dashboard.figures import charts
from dashboard.pages import players_position
from dashboard.state import fields, races
from dashboard.state.cache import solved
from dashboard.state.fields import Field
from dashboard.state.links import Changes
from dashboard.state.seating import HANDICAP, PLAYERS, SEATS, seat_text
from dashboard.state.view import View


def _share(text: str, what: str, _: chain.Board) -> float:
    is_hundredths = text.isdigit()  # nobody who types 60 means anything else
    share = read_chance(text + "%" * is_hundredths, what)
    if not 0 < share < 1:
        raise chain.ChainError(f"{what} must be between 0% and 100%.")
    return share


UNIT = fields.choice("unit", "Count in", {"rounds": "Rounds", "turns": "Everyone's turns"})
FAVOUR = fields.picked("favour", "The youngest is", of_board=False)
SHARE = Field("share", "Should win", _share, "60%")
PAGE = Page(
    "players",
    section="Explore",
    title="Players",
    when_trapped="That is for one token. If all are stuck nobody wins, so the chances "
    "add up to under 100%.",
    fields=[UNIT, FAVOUR, SHARE, *players_position.FIELDS],
    charts={"board": "Board", "race": "Race length"},
    files={"odds.csv": players_position.odds_csv},
    has_table_controls=True,
    counts_bumping=True,
)
_ANSWERS = ("race-length", "head-start", "favoured")
_MOST_STEPS = 100_000  # a large board is stepped turn by turn, which could go on for years
FAIREST, HELP = Continuing(PAGE, "fair-progress"), Continuing(PAGE, "help-progress")


def layout() -> list[Component]:
    table = w.card(
        "The table",
        w.div("rule-group", *rule_controls.table_controls()),
        *map(_handicap, SEATS),
    )
    length = w.card(
        "How long it takes",
        html.P(id="players-race-length", className="answer"),
        w.graph("players-race"),
        controls.segments(UNIT),
    )
    fair = w.card("A fair head start", FAIREST.bar(), w.div("answer", id="players-head-start"))
    favour = w.card(
        "Help for the youngest",
        w.div("toolbar", controls.select(FAVOUR, "medium"), controls.text(SHARE)),
        HELP.bar(),
        w.div("", id="players-favoured"),
    )
    return [
        PAGE.heading_with_rules(),
        w.div("two-up", players_position.board(), w.div("stack", players_position.odds(), table)),
        w.div("two-up even", length, w.div("stack", fair, favour)),
    ]


def _handicap(seat: int) -> Component:
    key = HANDICAP[seat].key
    boxes = [
        controls.labelled(
            RULES[name].label,
            dbc.Input(
                id={"type": "text", "key": f"{key}/{name}"},
                name=f"{key}-{name}",
                placeholder="as others",
                autocomplete="off",
            ),
        )
        for name in HANDICAPS
    ]
    own = w.div("", w.div("handicap", *boxes), controls.feedback({"type": "feedback", "key": key}))
    return rule_controls.if_it_applies(key, controls.fold(f"Player {seat}'s handicap", key, own))


def connect(app: Dash) -> None:
    @app.callback(
        output={
            **PAGE.outputs,
            **FAIREST.outputs,
            **HELP.outputs,
            **players_position.OUTPUTS,
            **{name: Output(f"players-{name}", "children") for name in _ANSWERS},
            "race": Output("players-race", "figure"),
            "youngest": Output(controls.choice_id(FAVOUR), "options"),
        },
        inputs=PAGE.inputs,
    )
    @guarded(says="lead")
    def draw(fragment: object, drawn: object) -> Updates:
        view = View.of(fragment, drawn)
        updates = PAGE.frame(view)
        if view.changed(UNIT):
            updates |= _race(view)
        if view.changed(*players_position.FIELDS):
            updates |= players_position.draw(view)
        if view.changed(FAVOUR, SHARE):
            seats = {f"{seat}": f"Player {seat}" for seat in SEATS[: view.table.players]}
            updates["youngest"] = controls.options_showing(
                seats, _youngest(view), FAVOUR, view.address
            )
        if view.changed(FAVOUR, SHARE) or HELP.is_due(view):
            updates |= _favoured(view)
        if view.changed() or FAIREST.is_due(view):
            updates |= _head_start(view)
        return progress.ask_again(updates)

    board = players_position.BOARD.id
    controls.in_browser(
        app,
        "moveToken",
        Input(board, "clickData"),
        State(board, "figure"),
        prevent_initial_call=True,
    )
    progress.connect(app, PAGE)


@guarded(says="lead", clears=["race-length", "race"])
def _race(view: View) -> Updates:
    board, table = view.board, view.table
    race = races.raced(board, table)
    lead, length = tables.about_race(race, table.pace), tables.nine_in_ten(race, table.pace)
    if board.rules.bump != "none" and table.players > 1:
        without = races.raced(unbumped(board), table)
        lead, length = tables.about_bumping(race, without, table.pace), f"{lead} {length}"
    about = f"{board.name} · {rules_line(board.rules)} · {table.words(board)}"
    return {
        "lead": lead if race.exact else [f"{lead} ", html.Small(tables.method(race))],
        "race-length": tables.joined(length, tables.method(race)),
        "race": charts.race_chart(race, view[UNIT] == "turns", about),
    }


def _youngest(view: View) -> int:
    return view.address.among(FAVOUR, SEATS[: view.table.players]) or view.table.players


def _seated(seats: dict[int, Seat], players: int) -> Changes:
    own = {HANDICAP[number].key: seat_text(seat) for number, seat in seats.items()}
    return own | {PLAYERS.key: str(players)}


@guarded(says="favoured", clears=[HELP.name])
def _favoured(view: View) -> Updates:
    table, seat = view.table, _youngest(view)
    if table.players == 1:
        return {HELP.name: "", "favoured": w.note("One player needs no help.")}
    # The search leaves bumping out, and would take too long with it.
    game = solved(unbumped(view.board))
    try:
        with own_time(view.board):
            found = chain.handicaps(game, view[SHARE], seat, seats=table.seats)
    except chain.BudgetError:
        tried = handicaps_tried(game)
        bar = HELP.report(view, Progress(tried, None), is_new=view.changed(FAVOUR, SHARE))
        if not (tried and bar[HELP.name]):
            raise
        return bar | {"favoured": ""}
    rows = [
        w.div(
            "suggestion",
            controls.setter(
                tables.handicap_name(each),
                f"favour-{each.rule}",
                _seated({seat: each.seat}, table.players),
            ),
            html.Span(f"Then {tables.about_handicap(each, seat)}"),
        )
        for each in found
    ]
    left_out = w.note(sentences.LEFT_OUT * (view.board.rules.bump != "none"))
    return {HELP.name: "", "favoured": [*rows, left_out]}


@guarded(says="head-start", clears=[FAIREST.name])
def _head_start(view: View) -> Updates:
    players = max(2, view.table.players)
    try:
        # Only the search for two carries on from one request to the next.
        with own_time(view.board) if players > 2 else nullcontext():
            fairest = chain.head_start(view.game, players)
    except chain.BudgetError:
        steps = steps_made(view.game)
        bar = FAIREST.report(view, Progress(steps, None), is_new=view.changed())
        if players > 2 or not bar[FAIREST.name] or steps > _MOST_STEPS:
            raise
        return bar | {"head-start": ""}
    usual = view.board.rules.start
    seats: dict[int, Seat] = {
        seat: {} if square == usual else {"start": square}
        for seat, square in enumerate(fairest.squares, 1)
    }
    label = "Use it" + " in place of the handicaps" * any(view.table.seats)
    use = [controls.setter(label, "use-head-start", _seated(seats, players))] * any(seats.values())
    said = html.P(tables.about_head_start(fairest, view.board))
    return {FAIREST.name: "", "head-start": [said, *use]}
