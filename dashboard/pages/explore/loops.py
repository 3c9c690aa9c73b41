"""Explore: the loops that tokens go round."""

from dash import Dash
from dash.development.base_component import Component

import chain
from chain.analysis.loops import Loop
from chain.report import sentences
from chain.report.plain_text import loop_cells
from dashboard.components import controls
from dashboard.components import widgets as w
from dashboard.components.board_view import UNPAINTED, BoardView
from dashboard.components.guard import Updates
from dashboard.components.page import Page
from dashboard.components.progress import continuing
from dashboard.downloads import csv_text
from dashboard.figures.board import Lights
from dashboard.figures.paints import Paint
from dashboard.state import fields
from dashboard.state.view import View

LOOP = fields.picked("loop", "The lit loop")


def _csv(view: View) -> str:
    rows = [
        (sentences.loop_name(each), each.laps, each.round_again) for each in chain.loops(view.game)
    ]
    return csv_text(view.board, ["loop", "laps", "round_again"], rows)


PAGE = Page(
    "loops",
    section="Explore",
    title="Loops",
    when_trapped="Laps count those games too, and a loop that a stuck token goes round has ∞.",
    fields=[LOOP],
    charts={"board": "Board"},
    files={"loops.csv": _csv},
    has_long_answers=True,
)
BOARD = BoardView("loops")


def layout() -> list[Component]:
    words = (
        "A lap is riding a loop's jumps in order, and then its first again, with no other jump "
        "between. “Round again” is the share of its first jump's rides that start a lap."
    )
    ranking = w.card(
        "Loops, by one token's laps per game",
        w.div("", id="loops-table"),
        w.note(words),
        controls.download("loops.csv"),
    )
    return [PAGE.heading_with_rules(), w.div("two-up", BOARD.figure(), ranking)]


def connect(app: Dash) -> None:
    @PAGE.draws(app, BOARD.outputs, ["table"])
    def draw(view: View) -> Updates:
        plain = BOARD.painted(view, UNPAINTED) if view.changed(LOOP) else {}
        return PAGE.frame(view) | BOARD.jumps(view) | plain | _loops(view)


@continuing(says="lead", clears=["table"], fields=[LOOP])
def _loops(view: View) -> Updates:
    loops = chain.loops(view.game)
    lead = w.unbroken(sentences.about_loops(loops, alone=view.has_table))
    if not loops:
        return {"lead": lead, "table": ""}
    chosen = view.address.among(LOOP, range(1, len(loops) + 1)) or 1
    lines = []
    for rank, loop in enumerate(loops, 1):
        name, *figures = loop_cells(loop)
        choose = controls.action(name, f"loop-{rank}", "light", {LOOP.key: str(rank)}, kind="link")
        lines.append(w.table_row([choose, *figures], lit=rank == chosen))
    loop = loops[chosen - 1]
    caption = f"Lit: {sentences.loop_name(loop)}, and the squares that lead round again."
    lights = Lights(_path(loop, view.board), jumps=loop.jumps)
    table = w.rows_and_columns(["Loop", "Laps a game", "Round again"], lines)
    return BOARD.painted(view, Paint("a loop", caption), lights) | {"lead": lead, "table": table}


def _path(loop: Loop, board: chain.Board) -> list[int]:
    """The squares from each jump's end to the next one's start, but for those that lead away."""
    squares: set[int] = set()
    for (_, end), (start, _) in zip(loop.jumps, loop.jumps[1:] + loop.jumps[:1], strict=True):
        squares.update(range(min(start, end), max(start, end) + 1))
    own = {square for jump in loop.jumps for square in jump}
    return sorted(squares - (board.all_jumps.keys() - own))
