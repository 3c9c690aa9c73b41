"""Design: what another spinner, or a moved jump, would do."""

import math

import numpy as np
from dash import Dash, Output, html
from dash.development.base_component import Component

import chain
from chain.analysis.changing.nearest import is_exhaustive
from chain.analysis.changing.sweeps import (
    SPINNERS,
    by_square,
    ends_reached,
    spinner,
    spinners_reached,
)
from chain.boards.wording import jump_name, listed, number
from chain.report.sentences import change_name
from dashboard.components import controls
from dashboard.components import widgets as w
from dashboard.components.board_view import UNPAINTED, BoardView
from dashboard.components.guard import Updates
from dashboard.components.page import Page
from dashboard.components.progress import LATER_SECONDS, continuing, goes_on
from dashboard.figures import charts
from dashboard.figures.board import Lights
from dashboard.figures.paints import Paint
from dashboard.state import fields
from dashboard.state.view import View

JUMP = fields.picked("jump", "Jump")
WANTED = fields.optional_positive("wanted", "One token's wanted mean", 1e300)
PAGE = Page(
    "tune",
    section="Design",
    title="What if",
    when_trapped="So the mean is infinite. Only changes that leave no trap get a figure here.",
    fields=[JUMP, WANTED],
    charts={"spinners": "Spinners", "board": "Board"},
    has_long_answers=True,
)
BOARD = BoardView("tune")


def layout() -> list[Component]:
    moving = w.card(
        "Move a jump's end",
        html.P(id="tune-moved-jump", className="answer"),
        w.div("", id="tune-moving-progress", role="status"),
        w.div(
            "toolbar",
            controls.select(JUMP, "wide"),
            controls.action("Undo", "undo-change", "undo"),
            controls.action("Redo", "redo-change", "redo"),
        ),
        BOARD.figure(),
    )
    spinners = w.card(
        "Spinners of 2 to 20 sides",
        w.div("", id="tune-sweep-progress", role="status"),
        w.graph("tune-spinners"),
        w.div("", id="tune-spinner-note"),
    )
    nearest = w.card(
        "Which one change comes nearest?",
        w.div("toolbar", controls.text(WANTED, "medium", inputmode="decimal")),
        w.div("", id="tune-nearest"),
    )
    return [
        PAGE.heading_with_rules(),
        w.div("two-up even", w.div("stack", nearest, spinners), moving),
    ]


def connect(app: Dash) -> None:
    outputs = BOARD.outputs | {
        "usual": Output(controls.text_id(WANTED), "placeholder"),
        "jumps": Output(controls.choice_id(JUMP), "options"),
    }
    texts = ["spinner-note", "moved-jump", "nearest", "sweep-progress", "moving-progress"]

    @PAGE.draws(app, outputs, texts, ["spinners"])
    def draw(view: View) -> Updates:
        updates = PAGE.frame(view) | BOARD.jumps(view)
        if view.changed(JUMP):
            labels = {f"{jump[0]}": jump_name(jump) for jump in view.board.jumps.items()}
            updates["jumps"] = controls.options_showing(labels, _chosen(view), JUMP, view.address)
            updates |= BOARD.painted(view, UNPAINTED)
        return updates | _spinners(view) | _moved_jump(view) | _nearest(view)

    BOARD.on_click(app, "moveEnd")


@continuing(says="lead", clears=["spinners", "spinner-note"], bar="sweep-progress")
def _spinners(view: View) -> Updates:
    swept = dict(sorted(spinners_reached(view.game).items()))
    means = {sides: mean for sides, mean in swept.items() if mean and math.isfinite(mean)}
    best = min(means, key=lambda sides: means[sides], default=None)
    endless = [spinner(view.game, sides) for sides, mean in swept.items() if mean == math.inf]
    barred = [spinner(view.game, sides) for sides, mean in swept.items() if mean is None]
    unknown = [spinner(view.game, sides) for sides in SPINNERS if sides not in swept]
    notes: list[Component] = [
        w.note(f"Some games never end with {listed(endless, 19)}." if endless else ""),
        w.note(
            f"Ruled out by the rules, or too long to count: {listed(barred, 19)}." if barred else ""
        ),
    ]
    if unknown and not goes_on():
        notes.append(w.note(f"Not computed: {listed(unknown, 19)}."))
    lead = "No spinner that was tried gives a finite mean."
    if best:
        among = " of those computed" if unknown else ""
        die = spinner(view.game, best)
        whom = "one token " if view.has_table else ""
        lead = (
            f"A {die} gives {whom}the shortest game{among}: {number(means[best])} turns on average."
        )
        notes.append(controls.offer(f"Play with a {die}", "use-spinner", "change", {"die": die}))
    return {
        "lead": lead,
        "spinners": charts.spinner_chart(view.game, means, best),
        "spinner-note": notes,
    }


@continuing(says="nearest", clears=["usual"], fields=[WANTED], seconds=LATER_SECONDS)
def _nearest(view: View) -> Updates:
    mean = view.game.mean
    usual = float(f"{0.8 * mean:.2g}") if math.isfinite(mean) else 30.0
    changes = chain.nearest_changes(view.game, view[WANTED] or usual)
    rows = []
    for rank, change in enumerate(changes, 1):
        edit = {
            "kind": "remove" if change.kind == "remove" else "jump",
            "row": "new" if change.kind == "add" else str(change.start),
            "from": change.start,
            "to": change.end,
        }
        apply = controls.offer(change_name(change, view.board), f"change-{rank}", "edit", edit)
        rows.append(w.div("suggestion", apply, html.Span(f"{number(change.mean)} turns")))
    whose = "One token's" if view.has_table else "The"
    now = f"{whose} mean is {number(mean)} now. Click a change to make it."
    said = w.note(now if rows else "No one change that was tried gives a finite mean.")
    return {"nearest": [*rows, said, w.note(_limits(view))], "usual": f"{usual:g}"}


def _limits(view: View) -> str:
    allowed = (
        "No change ends a jump where another starts, starts one on a square that is in use, or "
        "turns a snake into a ladder."
    )
    rough = "Under these rules only the most promising are solved, so a nearer one may exist."
    return allowed if is_exhaustive(view.game) else f"{allowed} {rough}"


def _chosen(view: View) -> int | None:
    jumps = view.board.jumps
    longest = max(jumps, key=lambda start: start - jumps[start], default=None)
    return view.address.among(JUMP, jumps) or longest


@continuing(says="moved-jump", fields=[JUMP], bar="moving-progress")
def _moved_jump(view: View) -> Updates:
    if (start := _chosen(view)) is None:
        raise chain.ChainError("This board has no snake or ladder to move.")
    found = ends_reached(view.game, start)
    jumps, means = view.board.jumps, by_square(view.game, found)
    is_whole = len(found) == len(means)
    jump, finite = (start, jumps[start]), np.where(np.isfinite(means), means, np.nan)
    text, span = "No end that was tried gives a finite mean.", (0.0, 1.0)
    if not np.isnan(finite).all():
        whom = "one token " if view.has_table else ""
        low, high = int(np.nanargmin(finite)), int(np.nanargmax(finite))
        span = float(finite[low]), max(float(finite[high]), float(finite[low]) * (1 + 1e-6))
        text = (
            f"Moving the end of the {jump_name(jump)} gives {whom}a mean "
            f"from {number(finite[low], 1)} (on {low}) to {number(finite[high], 1)} (on {high})"
        )
        text += "." if is_whole else f", among the {len(found):,} ends of {len(means):,} tried."
    caption = (
        f"The mean if the jump from {start} ended on each square; on {start} itself, without it. "
        "Click a square to make it so."
    )
    if np.isnan(finite).any():
        caption += f" Grey: infinite, or a ring of jumps{'' if is_whole else ', or not tried'}."
    paint = Paint("the mean with the end here", caption, means, limits=span)
    painted = BOARD.painted(view, paint, Lights(jumps=[jump]))
    painted[BOARD.name]["layout"]["meta"]["jump"] = start  # for a click to move
    return painted | {"moved-jump": w.unbroken(text)}
