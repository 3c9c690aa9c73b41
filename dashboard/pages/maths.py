"""The Maths page: the equations, and Q, N and h for the current board."""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np
from dash import Dash, Input, Output, State, dcc, html
from dash.development.base_component import Component

from chain import Game, LimitError
from chain.base import limits
from chain.base.arrays import point_mass
from chain.base.budgets import answering
from chain.boards.wording import fraction_text, listed, number, percent
from chain.markov.fractions import exact_matrices
from dashboard.components import controls
from dashboard.components import widgets as w
from dashboard.components.board_view import BoardView
from dashboard.components.guard import Updates, guarded
from dashboard.components.page import Page
from dashboard.figures import charts
from dashboard.figures.board import Lights
from dashboard.figures.paints import Paint
from dashboard.state import fields
from dashboard.state.view import View

SQUARE = fields.picked("square", "Choose a square, or click one")
EXACT = fields.switch("exact", "Exact fractions")
PAGE = Page(
    "maths",
    section="Maths",
    title="Maths",
    when_trapped="Q and N leave those squares out, and h is infinite wherever one can be reached.",
    fields=[SQUARE, EXACT],
    charts={"board": "Board", "q-chart": "Q", "n-chart": "N", "h-chart": "h"},
)
BOARD = BoardView("maths")
_PICTURES = ("q-chart", "n-chart", "h-chart")
_MOST_PRINTED_ROWS = 14
_MOST_PICTURED_ROWS = 1_000
_EQUATIONS = {
    "One turn, and the chance f that it finishes": (
        r"Q_{ij} = \Pr(i \to j), \quad f_i = \Pr(i \to \text{end})"
    ),
    "Turns begun on j, in a game from i": r"N = I + Q + Q^2 + \cdots = (I - Q)^{-1}",
    "Expected turns: one now, plus the rest": r"h = \mathbf{1} + Qh = N\mathbf{1}",
    "The length T, from the start s": r"\Pr(T = t) = e_s^{\top} Q^{\,t-1} f",
    "Its variance, from each square": r"\operatorname{Var} T = (2N - I)h - h \circ h",
    "The residence π and its decay λ": r"\pi Q = \lambda \pi",
}


def layout() -> list[Component]:
    equations = [
        w.div("equation", html.H3(name), dcc.Markdown(f"$${tex}$$", mathjax=True))
        for name, tex in _EQUATIONS.items()
    ]
    exact = w.div("", controls.switch(EXACT), id="maths-exact", hidden=True)
    chooser = w.div("toolbar", controls.select(SQUARE), exact)
    pictures = w.div(
        "pictures",
        w.card("Q: one turn", w.graph("maths-q-chart")),
        w.card("N: visits", w.graph("maths-n-chart")),
        w.card("h: expected turns", w.graph("maths-h-chart", "chart short")),
        id="maths-pictures",
    )
    matrices = w.div("", w.div("matrices", id="maths-matrices"), pictures, w.note(id="maths-note"))
    return [
        PAGE.heading_with_rules(),
        w.div("equations panel", *equations),
        w.div("two-up maths", w.div("", chooser, BOARD.figure()), matrices),
    ]


def connect(app: Dash) -> None:
    @app.callback(
        output={
            **PAGE.outputs,
            **BOARD.outputs,
            **{name: Output(f"maths-{name}", "figure") for name in _PICTURES},
            "matrices": Output("maths-matrices", "children"),
            "note": Output("maths-note", "children"),
            "squares": Output(controls.choice_id(SQUARE), "options"),
            "hide-exact": Output("maths-exact", "hidden"),
            "hide-pictures": Output("maths-pictures", "hidden"),
        },
        inputs=PAGE.inputs,
    )
    @guarded(says="lead")
    def draw(fragment: object, drawn: object) -> Updates:
        view = View.of(fragment, drawn)
        updates = PAGE.frame(view) | BOARD.jumps(view) | _lead(view) | _row(view) | _matrices(view)
        small = len(view.game.transient) <= _MOST_PRINTED_ROWS
        return updates | {"hide-exact": not small, "hide-pictures": small}

    controls.in_browser(
        app,
        "chooseSquare",
        Input(BOARD.id, "clickData"),
        State(BOARD.id, "figure"),
        prevent_initial_call=True,
    )


def _chosen(view: View) -> int:
    chosen = view.address.among(SQUARE, range(view.board.squares))
    return view.board.rules.start if chosen is None else chosen


@guarded(says="lead")
def _lead(view: View) -> Updates:
    game, size = view.game, len(view.game.transient)
    if game.traps:
        return {"lead": f"Q is {size} × {size} without the traps, and h is infinite at the start."}
    return {
        "lead": f"Q is {size} × {size}, and solving (I − Q)h = 1 gives {number(game.mean)} turns."
    }


@guarded(says="caption", clears=["board", "key"])
def _row(view: View) -> Updates:
    game, chosen = view.game, _chosen(view)
    turns = game.by_turn.turns
    row = game.moves.by_square(
        turns.forward(point_mass(turns.size, int(game.moves.placed[chosen])))
    )
    targets = np.flatnonzero(row).tolist()
    ends = listed(f"{square} ({percent(row[square])})" for square in targets)
    caption = f"A turn begun on square {chosen} ends on {ends}."
    squares = {*game.transient.tolist(), *game.traps}
    if chosen not in squares:
        caption += " No token rests there in play, so Q has no row for it."
    paint = Paint(f"one turn from square {chosen}", caption, row, shares=True)
    labels = {f"{square}": f"{square}" for square in sorted({*squares, chosen})}
    options = controls.options_showing(labels, chosen, SQUARE, view.address)
    return BOARD.painted(view, paint, Lights(targets, chosen)) | {"squares": options}


@guarded(says="note", clears=["matrices", *_PICTURES])
def _matrices(view: View) -> Updates:
    game, chosen, size = view.game, _chosen(view), len(view.game.transient)
    words = "Rows and columns are the squares that a token can rest on and still finish from."
    if len(set(game.transient.tolist())) < size:
        words += " A square has a row for each thing carried there: turns to miss, and shields."
    if not size:
        return {"note": "No token can finish, so Q has no rows.", "matrices": []}
    if size <= _MOST_PRINTED_ROWS:
        return {"note": words, "matrices": _tables(game, chosen, view[EXACT])}
    if size > _MOST_PICTURED_ROWS:
        raise LimitError(
            f"The page pictures matrices up to a limit of {_MOST_PICTURED_ROWS:,} rows, and this "
            f"one has {size:,}. Share has Q as a CSV file."
        )
    return {
        "note": f"{words} To see the numbers themselves, pick a small board such as Tiny.",
        "matrices": [],
        "q-chart": charts.matrix_chart(game, "Q", game.Q, chosen),
        "n-chart": charts.matrix_chart(game, "N", game.N, chosen),
        "h-chart": charts.expected_chart(game, chosen),
    }


def _tables(game: Game, chosen: int, exact: bool) -> list[Component]:
    squares, labels = game.transient.tolist(), game.labels
    q, n, h = game.Q.tolist(), game.N.tolist(), game.by_turn.expected[game.lengths.states].tolist()
    if exact:
        limits.check_fractions(game.board.squares)
        with answering("The table of exact fractions"):
            matrices = exact_matrices(game.solution, game.lengths.states.tolist())
        q, n = matrices.Q, matrices.N
        h = [sum(row) if np.isfinite(turns) else turns for row, turns in zip(n, h, strict=True)]

    def cell(value: Fraction | float) -> str:
        return (
            "0"
            if not value
            else fraction_text(value)
            if isinstance(value, Fraction)
            else number(value, 3)
        )

    def table(
        title: str, heads: Sequence[object], rows: Sequence[Sequence[Fraction | float]]
    ) -> Component:
        lines = [
            w.table_row([label, *map(cell, row)], lit=square == chosen)
            for label, square, row in zip(labels, squares, rows, strict=True)
        ]
        return w.card(title, w.table(["from", *heads], lines, "matrix"))

    return [
        table("Q: one turn", labels, q),
        table("N: visits", labels, n),
        table("h", ["turns"], [[x] for x in h]),
    ]
