"""Explore: the loops that tokens go round."""

from dash import html
from dash.development.base_component import Component

import chain
from chain.analysis.loops import Loop
from chain.report import sentences
from chain.report.plain_text import loop_cells
from dashboard.components import board_view
from dashboard.components import widgets as w
from dashboard.components.page import Page, Part, Scene, Updates
from dashboard.figures.board import Lights
from dashboard.figures.paints import Paint
from dashboard.pages import common


def _layout() -> list[Component]:
    words = (
        "A lap is riding a loop's jumps in order, and then its first again, with no other jump "
        "between. “Round again” is the share of its first jump's rides that start a lap."
    )
    ranking = w.card("Loops, by laps per game", html.Div(id="loops"), w.note(words))
    return [common.lead_with_rules(), w.div("two-up", board_view.board_figure(), ranking)]


def _path(loop: Loop, board: chain.Board) -> list[int]:
    """The squares from each jump's end to the next one's start, but for those that lead away."""
    squares: set[int] = set()
    for (_, end), (start, _) in zip(loop.jumps, loop.jumps[1:] + loop.jumps[:1], strict=True):
        squares.update(range(min(start, end), max(start, end) + 1))
    own = {square for jump in loop.jumps for square in jump}
    return sorted(squares - (board.jumps.keys() - own))


def _loops(scene: Scene) -> Updates:
    try:
        loops = chain.loops(scene.game)
        lead = w.unbroken(sentences.about_loops(loops))
    except chain.ChainError as error:
        loops, lead = [], str(error)
    if not loops:
        return {"lead": lead, "loops": ""} | board_view.board_updates(scene, board_view.UNPAINTED)
    chosen = scene.square("loop", range(1, len(loops) + 1)) or 1
    lines = []
    for rank, loop in enumerate(loops, 1):
        name, *figures = loop_cells(loop)
        choose = w.button(name, sets={"loop": str(rank)}, kind="link", id=f"loop-{rank}")
        lines.append(w.table_row([choose, *figures], lit=rank == chosen))
    loop = loops[chosen - 1]
    caption = f"Lit: {sentences.loop_name(loop)}, and the squares that lead round again."
    return board_view.board_updates(
        scene, Paint("a loop", caption), Lights(_path(loop, scene.board), jumps=loop.jumps)
    ) | {"lead": lead, "loops": w.table(["Loop", "Laps a game", "Round again"], lines)}


PAGE = Page(
    "loops", "Explore", "Loops", _layout, [common.RULES, Part(_loops, ["loop"])], {"board": "Board"}
)
