"""Design: make me a board. Each request runs one round of the search, so none is long."""

from typing import Any

import dash_bootstrap_components as dbc
from dash import html
from dash.development.base_component import Component

import chain
from chain.base import limits
from chain.boards.wording import number
from chain.generator.annealing import MOST_ROUNDS, USUAL_ROUNDS, next_draft
from chain.report import sentences
from dashboard.components import board_view
from dashboard.components import widgets as w
from dashboard.components.page import Action, Outcome, Page, Part, Scene
from dashboard.pages import common
from dashboard.state import links as address
from dashboard.state.cache import solved
from dashboard.state.links import Fields

_UNITS = {"mean": "turns, on average", "minutes": "minutes"}


def _layout() -> list[Component]:
    def field(name: str, label: str, value: str, **props: Any) -> Component:
        return w.form_field("make", name, label, value, inputmode="decimal", **props)

    unit = dbc.Select(w.options(_UNITS), "mean", id="make-unit", name="unit")
    form = w.div(
        "stack",
        w.div("toolbar", field("length", "Wanted length", "25"), w.labelled("Measured in", unit)),
        w.div(
            "toolbar for-minutes",
            field("players", "Players", "3"),
            field("pace", "Seconds a turn", "10"),
        ),
        w.div(
            "toolbar",
            field("squares", "Squares", "100"),
            field("snakes", "Snakes", "", placeholder="auto"),
            field("ladders", "Ladders", "", placeholder="auto"),
            field("seed", "Seed", "1"),
        ),
        w.div("toolbar", w.button("Make me a board", act="design", kind="primary", id="make")),
        html.Progress(
            id="make-progress", max=1, value="0", hidden=True, **w.attributes(aria_label="Progress")
        ),
        html.P(id="make-status", role="status"),
        w.div("problem", id="make-problem", role="alert"),
        w.note(
            "The board is made for the rules above, and opens in the editor. The same "
            "seed gives the same board."
        ),
        **w.attributes(data_form="design", data_remembered="true"),
    )
    return [
        common.lead_with_rules(),
        w.div("two-up form-first", board_view.board_figure(), w.card("Make me a board", form)),
    ]


def _brief(scene: Scene, args: Fields) -> chain.Brief:
    given: dict[str, Any] = {
        name: args[name]
        for name in ("players", "pace", "snakes", "ladders", "seed")
        if args.get(name)
    }
    given["minutes" if args.get("unit") == "minutes" else "mean"] = args.get("length", "")
    squares = limits.whole(
        args.get("squares", ""), "The number of squares", 2, address.PAGE_SQUARES
    )
    address.check_drawable(chain.Board(squares, rules=scene.board.rules))
    return chain.Brief(squares=squares, rules=scene.board.rules, **given)


def _round(scene: Scene, args: Fields) -> Outcome:
    brief = _brief(scene, args)
    rounds = limits.whole(args.get("rounds", 0), "The round", 0, MOST_ROUNDS)
    so_far = address.custom_board({"layout": args.get("draft", "")}) if rounds else None
    draft = next_draft(brief, so_far, rounds)
    if draft.done:
        changes = address.game_changes(draft.board) | {"page": "edit"}
        result = "showMade", {"text": sentences.about_design(brief, draft)}
        return Outcome(go=changes, fresh=True, run=result)
    unit = "turns" if brief.minutes is None else "minutes"
    done = draft.rounds / (USUAL_ROUNDS + 1 if draft.rounds < USUAL_ROUNDS else draft.rounds + 1)
    updates = board_view.frame_updates(solved(draft.board), board_view.UNPAINTED) | {
        "caption": "The best layout so far.",
        "make-problem": "",
        "make-progress.hidden": False,
        "make-progress.value": f"{done:.2f}",
        "make-status": f"Round {draft.rounds}: {number(draft.length)} {unit} so far.",
    }
    onward = {**args, "rounds": str(draft.rounds), "draft": address.layout_text(draft.board)}
    return Outcome(updates, run=("continueAction", {"name": "design", "args": onward}))


def _current(scene: Scene) -> dict[str, Any]:
    # Always with its jumps: a draft may have taken this board's place on the page.
    return board_view.frame_updates(scene.game, board_view.UNPAINTED) | {
        "lead": "Say how long a game should last, and get a board that does.",
        "caption": "The current board.",
        "board-key.hidden": True,
        "make-progress.hidden": True,
        "make-status": "",
    }


PAGE = Page(
    "generate", "Design", "Generate", _layout, [common.RULES, Part(_current)], {"board": "Board"}
)
ACTIONS = {"design": Action(_round, says="make-problem")}
