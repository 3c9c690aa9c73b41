"""Design: what another spinner, or a moved jump, would do."""

import math

import numpy as np
from dash import html
from dash.development.base_component import Component

import chain
from chain.boards.wording import jump_name, listed, number
from dashboard.components import board_view
from dashboard.components import widgets as w
from dashboard.components.page import Page, Part, Scene, Updates
from dashboard.figures import charts
from dashboard.figures.board import Lights
from dashboard.figures.paints import Paint
from dashboard.pages import common


def _layout() -> list[Component]:
    moving = w.card(
        "Move a jump's end",
        html.P(id="moved-jump", className="answer"),
        w.select("jump", "Jump", {}, "wide"),
        board_view.board_figure(),
    )
    spinners = w.card(
        "Spinners from d2 to d20", w.graph("spinners", "chart tall"), w.div("", id="spinner-note")
    )
    return [common.lead_with_rules(), w.div("two-up even", spinners, moving)]


def _spinners(scene: Scene) -> Updates:
    swept = chain.spinners(scene.game)
    means = {sides: mean for sides, mean in swept.items() if mean and math.isfinite(mean)}
    best = min(means, key=lambda sides: means[sides], default=None)
    endless = [f"d{sides}" for sides, mean in swept.items() if mean == math.inf]
    unknown = [f"d{sides}" for sides, mean in swept.items() if mean is None]
    notes: list[Component] = [
        w.note(f"Some games never end with {listed(endless, 19)}." * bool(endless)),
        w.note(f"Not computed, or ruled out by the rules: {listed(unknown, 19)}." * bool(unknown)),
    ]
    lead = "No spinner that was tried gives a finite mean."
    if best:
        among = " of those computed" * bool(unknown)
        lead = f"A d{best} gives the shortest game{among}: {number(means[best])} turns on average."
        notes.append(w.button(f"Play with a d{best}", sets={"die": f"d{best}"}, id="use-spinner"))
    return {
        "lead": lead,
        "spinners.figure": charts.spinner_chart(scene.game, means, best),
        "spinner-note": notes,
    }


def _moved_jump(scene: Scene) -> Updates:
    jumps = scene.board.jumps
    updates: Updates = {
        "field-jump.options": w.options({f"{j[0]}": jump_name(j) for j in jumps.items()})
    }
    start = scene.square("jump", jumps) or max(jumps, key=lambda s: s - jumps[s], default=None)
    try:
        if start is None:
            raise chain.ChainError("This board has no snake or ladder to move.")
        updates["field-jump.value"] = str(start)
        means = chain.means_by_end(scene.game, start)
    except chain.ChainError as error:
        return (
            updates
            | {"moved-jump": str(error)}
            | board_view.board_updates(scene, board_view.UNPAINTED)
        )
    jump, finite = (start, jumps[start]), np.where(np.isfinite(means), means, np.nan)
    text, limits = "No end that was tried gives a finite mean.", (0.0, 1.0)
    if not np.isnan(finite).all():
        low, high = int(np.nanargmin(finite)), int(np.nanargmax(finite))
        limits = float(finite[low]), max(float(finite[high]), float(finite[low]) * (1 + 1e-6))
        text = (
            f"Moving the end of the {jump_name(jump)} gives a mean from {number(finite[low], 1)} "
            f"(on {low}) to {number(finite[high], 1)} (on {high})."
        )
    caption = (
        f"The mean if the jump from {start} ended on each square; on {start} itself, without it."
    )
    if np.isnan(finite).any():
        caption += " Grey: infinite, a ring of jumps, or not computed within the work budget."
    paint = Paint("the mean with the end here", caption, means, limits=limits)
    return (
        updates
        | {"moved-jump": w.unbroken(text)}
        | board_view.board_updates(scene, paint, Lights(jumps=[jump]))
    )


PAGE = Page(
    "tune",
    "Design",
    "What if",
    _layout,
    [
        common.RULES,
        Part(_spinners, says="lead", clears=["spinners.figure", "spinner-note"]),
        Part(_moved_jump, ["jump"]),
    ],
    {"spinners": "Spinners", "board": "Board"},
)
