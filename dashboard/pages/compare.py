"""The Compare page: two to four variants, side by side."""

import math

import dash_bootstrap_components as dbc
from dash import Dash, Output, html
from dash.development.base_component import Component

from chain import summary
from chain.boards.wording import number, percent, rules_line
from chain.report import sentences, side_by_side
from dashboard.components import controls, rule_controls, rule_hints
from dashboard.components import widgets as w
from dashboard.components.guard import Updates, guarded
from dashboard.components.page import Page
from dashboard.figures.lengths import overlay_chart
from dashboard.pages import compare_boards
from dashboard.state import fields
from dashboard.state.cache import solved
from dashboard.state.variants import LETTERS, LONGEST_LABEL, Variant
from dashboard.state.view import View

LABELS = {letter: fields.words(f"{letter}.label", "Name") for letter in LETTERS}
PAGE = Page(
    "compare",
    section="Compare",
    title="Compare",
    when_trapped="Such a game makes the mean infinite, and counts as longer than any that ends.",
    fields=[*LABELS.values(), compare_boards.MAP, compare_boards.MINUS],
    charts={"overlay": "Lengths", "overlay-cumulative": "Cumulative", "difference": "Difference"}
    | {f"board-{letter}": f"Board {letter.upper()}" for letter in LETTERS},
)
_OVERLAYS = ("overlay", "overlay-cumulative")


def layout() -> list[Component]:
    lengths = [w.graph(f"compare-{name}", "chart short") for name in _OVERLAYS]
    return [
        PAGE.heading(controls.action("Add the Board page's game", "send", "sendToCompare")),
        w.div("variants", *map(_card, LETTERS)),
        w.div(
            "two-up even",
            w.card("Figures", w.div("", id="compare-comparison")),
            w.card("Lengths", *lengths, w.note(id="compare-overlay-note")),
        ),
        compare_boards.layout(),
    ]


def _card(letter: str) -> Component:
    prefix = f"{letter}."
    picker = dbc.Select(id={"type": "picker", "key": prefix})
    return w.div(
        "variant panel",
        w.div(
            "pair",
            controls.text(LABELS[letter], "", maxlength=LONGEST_LABEL),
            controls.labelled("Board", picker, id=f"picker-{letter}"),
        ),
        w.div(
            "toolbar", rule_controls.control("finish", prefix), *rule_controls.start_and_die(prefix)
        ),
        controls.fold("More rules", f"rules-{letter}", rule_controls.house_rules(prefix)),
        w.div(
            "toolbar",
            controls.action("Duplicate", f"duplicate-{letter}", "duplicateVariant", letter),
            controls.action(
                "Edit", f"open-{letter}", "editVariant", letter, title="Open a copy in the editor"
            ),
            controls.action("Remove", f"remove-{letter}", "removeVariant", letter),
        ),
        id=f"compare-variant-{letter}",
        style=compare_boards.placed(letter, "ab"),
    )


def connect(app: Dash) -> None:
    by_letter = {
        f"{name}-{letter}": output
        for letter in LETTERS
        for name, output in {
            "card": Output(f"compare-variant-{letter}", "style"),
            "name": Output(controls.text_id(LABELS[letter]), "placeholder"),
            "full": Output(controls.action_id(f"duplicate-{letter}"), "disabled"),
            "needed": Output(controls.action_id(f"remove-{letter}"), "disabled"),
        }.items()
    }

    @app.callback(
        output={
            **PAGE.outputs,
            **compare_boards.OUTPUTS,
            **by_letter,
            **{name: Output(f"compare-{name}", "figure") for name in _OVERLAYS},
            "comparison": Output("compare-comparison", "children"),
            "overlay-note": Output("compare-overlay-note", "children"),
        },
        inputs=PAGE.inputs,
    )
    @guarded(says="lead")
    def draw(fragment: object, drawn: object) -> Updates:
        view = View.of(fragment, drawn)
        comparison = view.address.comparison
        shown = comparison.variants
        hints: dict[str, rule_hints.Hint] = {}
        for variant in shown:
            hints |= rule_hints.hints(variant.setup, comparison.fields, f"{variant.letter}.")
        updates = PAGE.receipt(view, comparison.problems, hints) | compare_boards.draw(view)
        if view.drawn is None or shown != view.drawn.comparison.variants:
            updates |= _cards(shown) | _table(shown) | _lengths(shown) | _trapped(shown)
        return updates


def _cards(shown: list[Variant]) -> Updates:
    letters, first = "".join(variant.letter for variant in shown), shown[0].board
    updates: Updates = {f"card-{each}": compare_boards.placed(each, letters) for each in LETTERS}
    for variant in shown:
        updates[f"name-{variant.letter}"] = variant.name
        updates[f"full-{variant.letter}"] = len(shown) == len(LETTERS)
        updates[f"needed-{variant.letter}"] = len(shown) == 2
    described = f"{first.name} · {rules_line(first.rules)}"
    line = f"The first variant: {described}. The table shows how the others differ."
    return updates | {"rules-line": line}


@guarded(says="trapped")
def _trapped(shown: list[Variant]) -> Updates:
    said = [
        f"{variant.name}: {text}"
        for variant in shown
        if (text := sentences.about_traps(solved(variant.board)))
    ]
    return {"trapped": " ".join([*said, PAGE.when_trapped]) if said else ""}


def _lead(shown: list[Variant], chances: list[list[float | None]]) -> str:
    means = [summary.figure(solved(variant.board), "Mean") for variant in shown]
    known = sorted((mean, i) for i, mean in enumerate(means) if isinstance(mean, float))
    if len(known) < len(shown):
        return "Not every variant's mean could be computed."
    (least, i), (most, j) = known[0], known[-1]
    if math.isinf(least):
        return "In every variant some games never end."
    if math.isclose(least, most, rel_tol=1e-12):
        return f"Every variant takes {number(least, 1)} turns on average."
    quick, slow, chance = shown[i].name, shown[j].name, chances[i][j]
    if math.isinf(most):
        return (
            f"“{quick}” takes {number(least, 1)} turns on average; in “{slow}” "
            "some games never end."
        )
    odds = "" if chance is None else f"; its game is the shorter with chance {percent(chance)}"
    return f"“{quick}” is {number(most - least, 1)} turns quicker than “{slow}”{odds}."


@guarded(says="lead", clears=["comparison"])
def _table(shown: list[Variant]) -> Updates:
    games, names = [solved(v.board) for v in shown], [v.name for v in shown]
    figures, chances = side_by_side.figure_rows(games), side_by_side.shorter_chances(games)

    def line(row: side_by_side.Row) -> list[object]:
        pairs = zip(row.cells, row.changes or [""] * len(shown), strict=True)
        return [
            row.label,
            *([cell, html.Small(change)] if change else cell for cell, change in pairs),
        ]

    heads = [
        "",
        *(
            html.Span(v.name, className="swatched", style=compare_boards.tint(v.letter))
            for v in shown
        ),
    ]
    lines = [
        *figures,
        *side_by_side.shorter_rows(names, chances),
        *side_by_side.difference_rows(games),
    ]
    return {"lead": _lead(shown, chances), "comparison": w.table(heads, map(line, lines))}


@guarded(says="overlay-note", clears=_OVERLAYS)
def _lengths(shown: list[Variant]) -> Updates:
    curves = [(variant.letter, variant.name, solved(variant.board)) for variant in shown]
    return {
        "overlay": overlay_chart(curves, cumulative=False),
        "overlay-cumulative": overlay_chart(curves, cumulative=True),
        "overlay-note": "",
    }
