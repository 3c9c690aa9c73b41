"""Explore: what each snake and ladder does, in any game and in a long one."""

import math

from dash import html
from dash.development.base_component import Component

import chain
from chain.analysis.jumps import ordinary_rides
from chain.base import limits
from chain.boards.wording import TINY, jump_name, number, percent
from chain.report import sentences
from chain.report.plain_text import jump_cells
from dashboard.components import board_view
from dashboard.components import widgets as w
from dashboard.components.page import Page, Part, Scene, Updates
from dashboard.figures import charts
from dashboard.figures.board import Lights
from dashboard.figures.paints import Paint
from dashboard.pages import common

_MOST_ROWS = 60


def _layout() -> list[Component]:
    words = (
        "Chance is of at least one ride. Worth is the mean with the jump minus the mean without."
    )
    return [
        common.lead_with_rules(),
        w.div(
            "two-up",
            board_view.board_figure(),
            w.card(
                "Every jump",
                html.P(id="oddities", className="answer"),
                html.Div(id="jumps"),
                w.note(words),
            ),
        ),
        w.card(
            "What a long game looks like",
            html.P(id="long-game", className="answer"),
            w.whole_number("over", "Longer than (turns)", "medium"),
            w.graph("rides"),
        ),
    ]


def _board(scene: Scene) -> Updates:
    chosen = scene.square("jump", scene.board.jumps)
    lit = [] if chosen is None else [(chosen, scene.board.jumps[chosen])]
    caption = f"Lit: the {jump_name(lit[0])}." if lit else "Choose a jump in the table to light it."
    return board_view.board_updates(scene, Paint("the board", caption), Lights(jumps=lit))


def _table(scene: Scene) -> Updates:
    jumps, chosen = chain.jumps(scene.game), scene.square("jump", scene.board.jumps)
    odd = sentences.odd_jumps(jumps, scene.game.mean)
    shown = sorted(jumps, key=lambda jump: -jump.rides)[:_MOST_ROWS]
    if len(shown) < len(jumps):
        odd.append(f"These are the {_MOST_ROWS} most ridden; `snakechain jumps` lists them all.")
    lines = []
    for jump in sorted(shown, key=lambda jump: jump.start):
        name, *figures = jump_cells(jump)
        choose = w.button(
            name, sets={"jump": str(jump.start)}, kind="link", id=f"jump-{jump.start}"
        )
        lines.append(w.table_row([choose, *figures], lit=jump.start == chosen))
    table = w.table(["Jump", "Rides a game", "Chance", "Worth"], lines, "compact") if lines else ""
    lead = w.unbroken(sentences.about_jumps(jumps))
    return {"lead": lead, "oddities": w.unbroken(" ".join(odd)), "jumps": table}


def _usual_long_game(game: chain.Game) -> int:
    return min(game.quantile(0.9) or 50, 1_000)


def _long_game(scene: Scene) -> Updates:
    game = scene.game
    if not game.board.jumps:
        raise chain.ChainError("With no snakes or ladders, a long game rides none.")
    turns = scene.whole("over", _usual_long_game(game), "The number of turns", 0, limits.TURNS)
    long, ordinary = chain.long_game_rides(game, turns), ordinary_rides(game).tolist()
    pairs = [
        (rides - usual, rides, usual, jump)
        for jump, rides, usual in zip(
            game.board.jumps.items(), long.tolist(), ordinary, strict=True
        )
        if math.isfinite(rides + usual)
    ]
    text = f"The chance of a game over {turns:,} turns is {percent(max(game.beyond(turns), TINY))}."
    if pairs:
        _, rides, usual, jump = max(pairs)
        text += f" In one, the {jump_name(jump)} is ridden {number(rides)} times, "
        text += f"against {number(usual)} in any game."
    if len(pairs) < len(ordinary):
        text += " Jumps that a trapped token rides for ever are left out."
    chart = charts.rides_chart(game, ordinary, long, turns)
    return {"long-game": w.unbroken(text), "rides.figure": chart}


PAGE = Page(
    "jumps",
    "Explore",
    "Jumps",
    _layout,
    [
        common.RULES,
        Part(_board, ["jump"]),
        Part(_table, ["jump"], "lead", ["oddities", "jumps"]),
        Part(
            lambda scene: scene.typed("over", _usual_long_game(scene.game)), ["over"], "long-game"
        ),
        Part(_long_game, ["over"], "long-game", ["rides.figure"]),
    ],
    {"board": "Board", "rides": "Long-game rides"},
)
