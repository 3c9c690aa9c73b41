"""Design: what another spinner, or a moved jump, would do."""

import math

import numpy as np
from dash import Dash, Output, html
from dash.development.base_component import Component

import chain
from chain.boards.wording import jump_name, listed, number
from dashboard.components import controls
from dashboard.components import widgets as w
from dashboard.components.board_view import UNPAINTED, BoardView
from dashboard.components.guard import Updates, guarded
from dashboard.components.page import Page
from dashboard.figures import charts
from dashboard.figures.board import Lights
from dashboard.figures.paints import Paint
from dashboard.state import fields
from dashboard.state.view import View

JUMP = fields.picked("jump", "Jump")
PAGE = Page(
    "tune",
    section="Design",
    title="What if",
    when_trapped="So the mean is infinite. Only changes that leave no trap get a figure here.",
    fields=[JUMP],
    charts={"spinners": "Spinners", "board": "Board"},
)
BOARD = BoardView("tune")


def layout() -> list[Component]:
    moving = w.card(
        "Move a jump's end",
        html.P(id="tune-moved-jump", className="answer"),
        controls.select(JUMP, "wide"),
        BOARD.figure(),
    )
    spinners = w.card(
        "Spinners from d2 to d20",
        w.graph("tune-spinners", "chart tall"),
        w.div("", id="tune-spinner-note"),
    )
    return [PAGE.heading_with_rules(), w.div("two-up even", spinners, moving)]


def connect(app: Dash) -> None:
    @app.callback(
        output={
            **PAGE.outputs,
            **BOARD.outputs,
            "spinners": Output("tune-spinners", "figure"),
            "spinner-note": Output("tune-spinner-note", "children"),
            "moved-jump": Output("tune-moved-jump", "children"),
            "jumps": Output(controls.choice_id(JUMP), "options"),
        },
        inputs=PAGE.inputs,
    )
    @guarded(says="lead")
    def draw(fragment: object, drawn: object) -> Updates:
        view = View.of(fragment, drawn)
        updates = PAGE.frame(view) | BOARD.jumps(view)
        if view.changed():
            updates |= _spinners(view)
        if view.changed(JUMP):
            jumps = view.board.jumps
            longest = max(jumps, key=lambda start: start - jumps[start], default=None)
            start = view.address.among(JUMP, jumps) or longest
            labels = {f"{jump[0]}": jump_name(jump) for jump in jumps.items()}
            updates["jumps"] = controls.options_showing(labels, start, JUMP, view.address)
            updates |= BOARD.painted(view, UNPAINTED) | _moved_jump(view, start)
        return updates


@guarded(says="lead", clears=["spinners", "spinner-note"])
def _spinners(view: View) -> Updates:
    swept = chain.spinners(view.game)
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
        notes.append(controls.setter(f"Play with a d{best}", "use-spinner", {"die": f"d{best}"}))
    return {
        "lead": lead,
        "spinners": charts.spinner_chart(view.game, means, best),
        "spinner-note": notes,
    }


@guarded(says="moved-jump")
def _moved_jump(view: View, start: int | None) -> Updates:
    if start is None:
        raise chain.ChainError("This board has no snake or ladder to move.")
    jumps, means = view.board.jumps, chain.means_by_end(view.game, start)
    jump, finite = (start, jumps[start]), np.where(np.isfinite(means), means, np.nan)
    text, span = "No end that was tried gives a finite mean.", (0.0, 1.0)
    if not np.isnan(finite).all():
        low, high = int(np.nanargmin(finite)), int(np.nanargmax(finite))
        span = float(finite[low]), max(float(finite[high]), float(finite[low]) * (1 + 1e-6))
        text = (
            f"Moving the end of the {jump_name(jump)} gives a mean from {number(finite[low], 1)} "
            f"(on {low}) to {number(finite[high], 1)} (on {high})."
        )
    caption = (
        f"The mean if the jump from {start} ended on each square; on {start} itself, without it."
    )
    if np.isnan(finite).any():
        caption += " Grey: infinite, a ring of jumps, or not computed within the work budget."
    paint = Paint("the mean with the end here", caption, means, limits=span)
    return BOARD.painted(view, paint, Lights(jumps=[jump])) | {"moved-jump": w.unbroken(text)}
