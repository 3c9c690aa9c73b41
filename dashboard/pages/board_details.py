"""Under the Board page's first screen: the layout and the rules in full, and the checks."""

from dash import html
from dash.development.base_component import Component

import chain
from chain.analysis.checks import Check, checks
from chain.boards.wording import arrow, layout_summary, number, percent, rule_sentences, scientific
from chain.formats.layouts import built_in
from dashboard.components import widgets as w
from dashboard.components.page import Part, Scene, Updates
from dashboard.state.cache import solved
from dashboard.state.links import LAYOUT_KEYS

_AS_THE_AUTHOR_RAN_IT = {"die": "d5"} | dict.fromkeys(
    ("start", "finish", "cascade", "again", "third", "entry")
)


def layout() -> Component:
    return w.div(
        "three-up",
        w.card("The layout", html.Div(id="printed-layout")),
        w.card("The rules in force", html.Ul(id="rule-sentences", className="sentences")),
        w.card("Checks", html.Ul(id="checks", className="checks"), w.note(id="yardstick")),
    )


def _printed_layout(scene: Scene) -> Updates:
    if not scene.changed(LAYOUT_KEYS):
        return {}
    board = scene.board

    def jumps(up: bool) -> Component:
        names = [arrow(jump) for jump in board.jumps.items() if (jump[1] > jump[0]) == up]
        return html.P(w.unbroken(", ".join(names)) or "None", className="jump-list")

    printed = [html.P(f"{layout_summary(board)}."), html.H3("Ladders"), jumps(True)]
    printed += [html.H3("Snakes"), jumps(False), w.note(board.source and f"Source: {board.source}")]
    is_blog = (
        board.source == built_in("go-blog").source and board.jumps == built_in("go-blog").jumps
    )
    return {
        "printed-layout": printed,
        "board-note.hidden": not is_blog,
        "board-note": _blog_note() if is_blog else "",
    }


def _blog_note() -> list[Component]:
    proper, as_run = (solved(built_in("go-blog").with_rules(die=die)) for die in ("d6", "d5"))
    mode = as_run.mode or 0
    text = (
        f"By mistake, the post's program rolled 1 to 5. That gives its mean of "
        f"{number(as_run.mean, 0)}, mode of {mode} and minimum of {as_run.shortest}; a proper d6 "
        f"gives a mean of {number(proper.mean)} and a mode of {proper.mode}. "
        "Nor is a game past turn "
        f"{mode} unlucky, as the post suggests: with the d5, {percent(as_run.beyond(mode), 0)} of "
        f"games go past it, and the median is {as_run.median}."
    )
    return [html.P(text), w.button("As the author ran it", sets=_AS_THE_AUTHOR_RAN_IT)]


def _rules(scene: Scene) -> Updates:
    return {"rule-sentences": [html.Li(sentence) for sentence in rule_sentences(scene.board)]}


def check_line(check: Check) -> Component:
    if check.error is None:
        return html.Li(f"{check.claim}: not checked ({check.why_not}).", className="skipped")
    error = scientific(check.error, 0) if 0 < check.error < float("inf") else number(check.error, 0)
    verdict = "" if check.passed else f" FAILED: the limit is {scientific(check.tolerance, 0)}."
    text = f"{check.claim}, off by {error.replace(' ', chr(0xA0))}.{verdict}"
    return html.Li(text, className="passed" if check.passed else "failed")


def yardstick_text(game: chain.Game) -> str:
    residence = game.residence
    if residence is None:
        return "With no residence, there is nothing to weigh against the yardstick."
    held = f"The residence's ten busiest squares hold {percent(residence.top_ten)}"
    if residence.yardstick is None:
        return f"{held}. A board this small has no yardstick."
    verdict = "clears" if residence.top_ten >= residence.yardstick else "is under"
    return (
        f"{held}, which {verdict} the yardstick of "
        f"{percent(residence.yardstick)}: twice an even spread."
    )


PARTS = [
    Part(_printed_layout),
    Part(_rules),
    Part(lambda scene: {"checks": [check_line(check) for check in checks(scene.game)]}),
    Part(lambda scene: {"yardstick": yardstick_text(scene.game)}, says="yardstick"),
]
