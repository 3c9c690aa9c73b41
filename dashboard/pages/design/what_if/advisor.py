"""The house rules that give tonight's table the time that it has."""

import math

from dash import html
from dash.development.base_component import Component

from chain.analysis.table.advice import advice_for, length_of
from chain.base import limits
from chain.boards.rules import RULES
from chain.report import advising
from dashboard.components import controls
from dashboard.components import widgets as w
from dashboard.components.guard import Updates
from dashboard.components.progress import LATER_SECONDS, continuing
from dashboard.state import fields, links, races
from dashboard.state.seating import PACE, PLAYERS
from dashboard.state.view import View

MINUTES = fields.optional_positive("minutes", "Minutes you have", limits.MINUTES)
HOW_OFTEN = fields.choice("within", "Over by then", {"mean": "On average", "0.9": "9 nights in 10"})
FIELDS = (MINUTES, HOW_OFTEN)
_USUAL_MINUTES = (1, 2, 3, 5, 10, 15, 20, 30, 45, 60)


def layout() -> Component:
    return w.card(
        "Tonight's game",
        w.div(
            "toolbar tonight",
            controls.text(MINUTES, "grow", inputmode="decimal"),
            controls.select(HOW_OFTEN, "grow"),
            controls.select(PLAYERS, "grow"),
            controls.text(PACE, "grow", inputmode="decimal"),
        ),
        w.div("in-force", id="tune-in-force"),
        w.div("advice", id="tune-advice"),
    )


def share(view: View) -> float | None:
    return None if view[HOW_OFTEN] == "mean" else float(view[HOW_OFTEN])


def length_now(view: View) -> float:
    return length_of(races.raced(view.board, view.table), view.table.pace, share(view))


def wanted(view: View) -> float:
    """Until some are typed, a round number of minutes that is well short of the game."""
    if minutes := view[MINUTES]:
        return minutes
    now = length_now(view)
    shorter = [each for each in _USUAL_MINUTES if each < 0.85 * now]
    return 10 if math.isinf(now) else max(shorter, default=float(f"{0.7 * now:.1g}"))


def in_force(view: View) -> Updates:
    """The rules that are not the board's own: what was applied, to read out, undo or print."""
    changed = {
        name: value for name, value in links.game_fields(view.board).items() if name in RULES
    }
    if not changed:
        return {"in-force": []}
    buttons = [
        controls.action("Undo", "undo-rules", "undo"),
        controls.action("Print with the board", "print-rules", "print"),
    ]
    said = advising.read_aloud(view.board, changed)
    return {"in-force": [html.Span([html.Strong("House rules now: "), said]), *buttons]}


@continuing(says="lead", clears=["advice", "usual"], fields=FIELDS, seconds=LATER_SECONDS)
def advice(view: View) -> Updates:
    minutes = wanted(view)
    found = advice_for(view.game, minutes, view.table, share(view), races.a_few_at_a_time())
    rows = [
        controls.suggestion(
            advising.suggested(view.board, each),
            advising.lengths(each, found.share),
            f"advice-{rank}",
            "change",
            # Written out, or applying would move the length that is wanted.
            links.rule_changes(each.rules) | {MINUTES.key: f"{minutes:.15g}"},
        )
        for rank, each in enumerate(found.suggestions, 1)
    ]
    return {
        "lead": advising.verdict(found, view.table),
        "advice": [w.note(advising.before_suggestions(found)), *rows],
        "usual": f"{minutes:g}",
    }
