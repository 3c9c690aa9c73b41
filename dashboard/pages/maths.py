"""The Maths page: the equations, and Q, N and h for the current board."""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np
from dash import dcc, html
from dash.development.base_component import Component

from chain import Game, LimitError
from chain.base.arrays import point_mass
from chain.base.budgets import answering
from chain.boards.wording import fraction_text, listed, number, percent
from chain.markov.fractions import exact_matrices
from dashboard.components import board_view
from dashboard.components import widgets as w
from dashboard.components.page import Page, Part, Scene, Updates
from dashboard.figures import charts
from dashboard.figures.board import Lights
from dashboard.figures.paints import Paint
from dashboard.pages import common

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


def _layout() -> list[Component]:
    equations = [
        w.div("equation", html.H3(name), dcc.Markdown(f"$${tex}$$", mathjax=True))
        for name, tex in _EQUATIONS.items()
    ]
    chooser = w.div(
        "toolbar",
        w.select("square", "Choose a square, or click one", {}),
        w.div("", w.switch("exact", "Exact fractions"), id="exact-switch"),
    )
    pictures = w.div(
        "pictures",
        w.card("Q: one turn", w.graph("q-chart")),
        w.card("N: visits", w.graph("n-chart")),
        w.card("h: expected turns", w.graph("h-chart", "chart short")),
        id="pictures",
    )
    matrices = w.div("", w.div("matrices", id="matrices"), pictures, w.note(id="matrix-note"))
    return [
        common.lead_with_rules(),
        w.div("equations panel", *equations),
        w.div("two-up maths", w.div("", chooser, board_view.board_figure()), matrices),
    ]


def _chosen(scene: Scene) -> int:
    chosen = scene.square("square", range(scene.board.squares))
    return scene.board.rules.start if chosen is None else chosen


def _lead(scene: Scene) -> Updates:
    game, size = scene.game, len(scene.game.transient)
    if game.traps:
        return {"lead": f"Q is {size} × {size} without the traps, and h is infinite at the start."}
    return {
        "lead": f"Q is {size} × {size}, and solving (I − Q)h = 1 gives {number(game.mean)} turns."
    }


def _row(scene: Scene) -> Updates:
    game, chosen = scene.game, _chosen(scene)
    row = game.solution.turns.forward(point_mass(game.board.squares + 1, chosen))
    targets = np.flatnonzero(row).tolist()
    ends = listed(f"{square} ({percent(row[square])})" for square in targets)
    caption = f"A turn begun on square {chosen} ends on {ends}."
    squares = sorted({*game.transient.tolist(), *game.traps})
    if chosen not in squares:
        caption += " No token rests there in play, so Q has no row for it."
    paint = Paint(f"one turn from square {chosen}", caption, row, shares=True)
    return board_view.board_updates(scene, paint, Lights(targets, chosen)) | {
        "field-square.options": w.options({f"{s}": f"{s}" for s in sorted({*squares, chosen})}),
        "field-square.value": str(chosen),
    }


def _switches(scene: Scene) -> Updates:
    small = len(scene.game.transient) <= _MOST_PRINTED_ROWS
    exact = scene.fields.get("exact") == "true"
    return {"field-exact.value": exact, "exact-switch.hidden": not small, "pictures.hidden": small}


def _matrices(scene: Scene) -> Updates:
    game, chosen, size = scene.game, _chosen(scene), len(scene.game.transient)
    words = "Rows and columns are the squares that a token can rest on and still finish from."
    if not size:
        return {"matrix-note": "No token can finish, so Q has no rows.", "matrices": []}
    if size <= _MOST_PRINTED_ROWS:
        exact = scene.fields.get("exact") == "true"
        return {"matrix-note": words, "matrices": _tables(game, chosen, exact)}
    if size > _MOST_PICTURED_ROWS:
        raise LimitError(
            f"The page pictures matrices up to a limit of {_MOST_PICTURED_ROWS:,} rows, and this "
            f"one has {size:,}. Share has Q as a CSV file."
        )
    return {
        "matrix-note": f"{words} To see the numbers themselves, pick a small board such as Tiny.",
        "matrices": [],
        "q-chart.figure": charts.matrix_chart(game, "Q", game.Q, chosen),
        "n-chart.figure": charts.matrix_chart(game, "N", game.N, chosen),
        "h-chart.figure": charts.expected_chart(game, chosen),
    }


def _tables(game: Game, chosen: int, exact: bool) -> list[Component]:
    squares = game.transient.tolist()
    q, n, h = game.Q.tolist(), game.N.tolist(), game.expected[squares].tolist()
    if exact:
        with answering("The table of exact fractions"):
            matrices = exact_matrices(game.solution, squares)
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
            w.table_row([square, *map(cell, row)], lit=square == chosen)
            for square, row in zip(squares, rows, strict=True)
        ]
        return w.card(title, w.table(["from", *heads], lines, "matrix"))

    return [
        table("Q: one turn", squares, q),
        table("N: visits", squares, n),
        table("h", ["turns"], [[x] for x in h]),
    ]


_PICTURES = ["q-chart.figure", "n-chart.figure", "h-chart.figure"]
PAGE = Page(
    "maths",
    "Maths",
    "Maths",
    _layout,
    [
        common.RULES,
        Part(_lead, says="lead"),
        Part(_row, ["square"], says="caption"),
        Part(_switches, ["exact"]),
        Part(_matrices, ("square", "exact"), "matrix-note", ["matrices", *_PICTURES]),
    ],
    {"board": "Board", "q-chart": "Q", "n-chart": "N", "h-chart": "h"},
)
