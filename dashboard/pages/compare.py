"""The Compare page: two to four variants, side by side."""

import math
from dataclasses import replace

import dash_bootstrap_components as dbc
import numpy as np
from dash import html
from dash.development.base_component import Component

from chain import summary
from chain.boards.wording import number, percent
from chain.report import side_by_side as rows
from dashboard.components import board_view, rule_controls
from dashboard.components import widgets as w
from dashboard.components.page import Page, Part, Scene, Updates
from dashboard.figures import paints, style
from dashboard.figures.lengths import overlay_chart
from dashboard.figures.paints import Paint
from dashboard.pages import common
from dashboard.state.catalogue import picker_updates
from dashboard.state.variants import (
    KEYS,
    LETTERS,
    LONGEST_LABEL,
    Variant,
    described,
    implied,
    variants,
)

_PAINTS = {"expected": "Expected turns", "visits": "Visits", "residence": "Residence"}


def _layout() -> list[Component]:
    boards = [
        w.div(
            "",
            html.H3(id=f"title-{letter}"),
            board_view.board_frame(f"board-{letter}"),
            id=f"plate-{letter}",
            style=_tint(letter),
        )
        for letter in LETTERS
    ]
    difference = w.div(
        "",
        html.H3(id="title-difference"),
        board_view.board_frame("difference"),
        board_view.colour_key("difference"),
        id="plate-difference",
    )
    return [
        common.lead(w.button("Add the Board page's game", act="send", id="send")),
        w.div("variants", *map(_controls, LETTERS)),
        w.div(
            "two-up even",
            w.card("Figures", html.Div(id="comparison")),
            w.card(
                "Lengths",
                w.graph("overlay", "chart short"),
                w.graph("overlay-cumulative", "chart short"),
                w.note(id="overlay-note"),
            ),
        ),
        w.card(
            "Boards, on one colour scale",
            w.div(
                "toolbar",
                w.segments("map", "Paint the boards with", _PAINTS),
                board_view.colour_key("boards"),
                w.div("", w.select("minus", "Difference map for", {}), id="minus-choice"),
            ),
            w.div("plates", *boards, difference),
            w.note(id="boards-note"),
        ),
    ]


def _tint(letter: str) -> dict[str, str]:
    return {"--variant": style.VARIANT_COLOURS[letter]}


def _controls(letter: str) -> Component:
    prefix, args = f"{letter}.", {"variant": letter}
    return w.div(
        "variant panel",
        w.div(
            "pair",
            w.text(f"{prefix}label", "Name", "", maxlength=LONGEST_LABEL),
            w.labelled("Board", dbc.Select(id=f"picker-{letter}"), data_picks=prefix),
        ),
        w.div(
            "toolbar",
            w.select(f"{prefix}finish", "Finish", rule_controls.FINISH_LABELS, "grow"),
            *rule_controls.start_and_die(prefix),
        ),
        w.fold("More rules", rule_controls.house_rules(prefix)),
        w.div(
            "toolbar",
            w.button("Duplicate", act="duplicate", args=args, id=f"duplicate-{letter}"),
            w.button(
                "Edit",
                act="open-variant",
                args=args,
                id=f"open-{letter}",
                title="Open a copy in the editor",
            ),
            w.button("Remove", act="remove-variant", args=args, id=f"remove-{letter}"),
        ),
        id=f"variant-{letter}",
        style=_tint(letter),
    )


def _cards(scene: Scene) -> Updates:
    shown = variants(scene)
    typed = replace(scene, fields={**scene.fields, **implied(scene)})
    updates: Updates = {
        f"{box}-{letter}.hidden": True for letter in LETTERS for box in ("variant", "plate")
    }
    for order, variant in enumerate(shown):
        letter, board = variant.letter, variant.game.board
        for box in ("variant", "plate"):
            updates[f"{box}-{letter}.hidden"] = False
            updates[f"{box}-{letter}.style"] = _tint(letter) | {"order": f"{order - 4}"}
        updates |= rule_controls.rule_values(typed, board, f"{letter}.") | typed.typed(
            f"{letter}.label", ""
        )
        updates |= picker_updates(f"picker-{letter}", scene.catalogue, board)
        updates[f"field-{letter}-label.placeholder"] = updates[f"title-{letter}"] = variant.name
        updates[f"duplicate-{letter}.disabled"] = len(shown) == len(LETTERS)
        updates[f"remove-{letter}.disabled"] = len(shown) == 2
    return updates | {
        "rules-line": (
            f"The first variant: {described(shown[0])}. The table shows how the others differ."
        )
    }


def _lead(shown: list[Variant], chances: list[list[float | None]]) -> str:
    means = [summary.figure(variant.game, "Mean") for variant in shown]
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


def _table(scene: Scene) -> Updates:
    shown = variants(scene)
    games, names = [v.game for v in shown], [v.name for v in shown]
    figures, chances = rows.figure_rows(games), rows.shorter_chances(games)

    def line(row: rows.Row) -> list[object]:
        changes = row.changes or [""] * len(shown)
        pairs = zip(row.cells, changes, strict=True)
        return [
            row.label,
            *([cell, html.Small(change)] if change else cell for cell, change in pairs),
        ]

    heads = ["", *(html.Span(v.name, className="swatched", style=_tint(v.letter)) for v in shown)]
    lines = [*figures, *rows.shorter_rows(names, chances), *rows.difference_rows(games)]
    return {"lead": _lead(shown, chances), "comparison": w.table(heads, map(line, lines))}


def _lengths(scene: Scene) -> Updates:
    shown = [(variant.letter, variant.name, variant.game) for variant in variants(scene)]
    return {
        "overlay.figure": overlay_chart(shown, cumulative=False),
        "overlay-cumulative.figure": overlay_chart(shown, cumulative=True),
        "overlay-note": "",
    }


def _boards(scene: Scene) -> Updates:
    shown, kind = variants(scene), scene.choice("map", _PAINTS)
    painted = [paints.paint(variant.game, kind) for variant in shown]
    high = max((paint.span()[1] for paint in painted if paint.values is not None), default=1.0)
    common_scale = [replace(paint, limits=(0.0, high)) for paint in painted]
    keyed = max(common_scale, key=lambda paint: paint.values is not None)
    notes = [
        f"{v.name}: {p.caption}" for v, p in zip(shown, painted, strict=True) if p.values is None
    ]
    updates = board_view.key_updates(keyed, "boards") | {
        "field-map.value": kind,
        "boards-note": " ".join(notes),
    }
    for variant, paint in zip(shown, common_scale, strict=True):
        updates |= board_view.frame_updates(variant.game, paint, name=f"board-{variant.letter}")
    return updates | _difference(scene, shown, painted)


def _difference(scene: Scene, shown: list[Variant], painted: list[Paint]) -> Updates:
    base = painted[0].values
    alike = {
        variant.letter: (variant, paint.values)
        for variant, paint in zip(shown[1:], painted[1:], strict=True)
        if base is not None and paint.values is not None and len(paint.values) == len(base)
    }
    updates: Updates = {"plate-difference.hidden": not alike, "minus-choice.hidden": len(alike) < 2}
    if base is None or not alike:
        return updates
    variant, values = alike.get(scene.fields.get("minus", ""), next(iter(alike.values())))
    with np.errstate(invalid="ignore"):  # ∞ − ∞ is left unpainted
        change = values - base
    paint = Paint(
        f"difference in {painted[0].title}", "", change, painted[0].shares, diverging=True
    )
    return (
        updates
        | board_view.frame_updates(variant.game, paint, name="difference")
        | board_view.key_updates(paint, "difference")
        | {
            "title-difference": f"{variant.name} minus {shown[0].name}",
            "field-minus.options": w.options({letter: v.name for letter, (v, _) in alike.items()}),
            "field-minus.value": variant.letter,
        }
    )


_OVERLAYS = ["overlay.figure", "overlay-cumulative.figure"]
PAGE = Page(
    "compare",
    "Compare",
    "Compare",
    _layout,
    [
        Part(_cards, KEYS),
        Part(_boards, (*KEYS, "map", "minus"), says="boards-note"),
        Part(_table, KEYS, "lead", ["comparison"]),
        Part(_lengths, KEYS, "overlay-note", _OVERLAYS),
    ],
    {"overlay": "Lengths", "overlay-cumulative": "Cumulative", "difference": "Difference"}
    | {f"board-{letter}": f"Board {letter.upper()}" for letter in LETTERS},
)
