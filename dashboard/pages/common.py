"""What the pages share: the lead sentence, the rules line, and the fold that changes them."""

from typing import Any

from dash import html
from dash.development.base_component import Component

from chain import summary
from chain.boards.wording import rules_line
from dashboard.components import rule_controls
from dashboard.components import widgets as w
from dashboard.components.page import Part, Scene, Updates


def lead(*beside: Any) -> Component:
    sentence = html.H1(id="lead", **w.attributes(aria_live="polite"))
    return w.div("lead-row", w.div("lead-text", sentence, html.P(id="rules-line")), *beside)


def lead_with_rules() -> Component:
    controls = w.div(
        "popover-panel",
        rule_controls.finish_toggle(),
        w.div("toolbar", *rule_controls.start_and_die()),
        rule_controls.house_rules(),
    )
    return lead(
        html.Details(
            [html.Summary("Change rules", className="button quiet"), controls], className="menu"
        )
    )


def mean_moved() -> Component:
    """Filled by assets/render.js, which remembers the mean before the change."""
    return html.Span(id="moved", className="moved", role="status")


def _rules(scene: Scene) -> Updates:
    line = f"{scene.board.name} · {rules_line(scene.board.rules)}"
    return {"rules-line": line} | rule_controls.rule_values(scene, scene.board)


RULES = Part(_rules)
HEADLINE = Part(lambda scene: {"lead": summary.headline(scene.game)}, says="lead")
