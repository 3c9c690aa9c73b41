"""The controls and containers that pages are made of.

Controls need no callback each: assets/controls.js turns a change inside `data-key` into a change
of that field of the address, a click on `data-set` into several, and `data-act` into an action.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import dash_bootstrap_components as dbc
from dash import dcc, html
from dash.development.base_component import Component

from dashboard.components.page import field_id
from dashboard.figures import style

_GRAPH_CONFIG: Any = {"displayModeBar": False, "showSendToCloud": False, "doubleClick": False}


def attributes(**values: object) -> dict[str, Any]:
    """data_key="x" becomes data-key="x"."""
    return {name.replace("_", "-"): value for name, value in values.items() if value is not None}


def div(classes: str, *children: Any, **props: Any) -> html.Div:
    return html.Div(list(children), className=classes, **props)


def card(title: str, *children: Any) -> html.Section:
    return html.Section([html.H2(title), *children], className="panel")


def fold(title: str, *children: Any, **props: Any) -> html.Details:
    return html.Details([html.Summary(title), *children], className="fold", **props)


def note(text: str = "", **props: Any) -> html.P:
    return html.P(text, className="note", **props)


def unbroken(text: str) -> str:
    """Keeps each “16 → 6” on one line."""
    return text.replace(" → ", "\xa0→\xa0")


def options(labels: Mapping[str, str]) -> list[Any]:
    return [{"value": value, "label": label} for value, label in labels.items()]


def labelled(label: str, control: Any, classes: str = "", **data: object) -> html.Div:
    words = html.Label(label, htmlFor=control.id)
    return div(f"field {classes}", words, control, **attributes(**data))


def segments(key: str, label: str, labels: Mapping[str, str]) -> html.Div:
    choices = dbc.RadioItems(
        options(labels),
        next(iter(labels)),
        id=field_id(key),
        className="segments",
        inputClassName="btn-check",
        labelClassName="segment",
    )
    return div("", choices, role="radiogroup", **attributes(data_key=key, aria_label=label))


def select(key: str, label: str, labels: Mapping[str, str], classes: str = "") -> html.Div:
    return labelled(label, dbc.Select(options(labels), id=field_id(key)), classes, data_key=key)


def text(key: str, label: str, classes: str = "short", **props: Any) -> html.Div:
    control = dbc.Input(id=field_id(key), autocomplete="off", **props)
    return labelled(label, control, classes, data_key=key)


def whole_number(key: str, label: str, classes: str = "short") -> html.Div:
    return text(key, label, classes, inputmode="numeric")


def slider(key: str, label: str, **props: Any) -> html.Div:
    control = dbc.Input(id=field_id(key), type="range", className="slider", step=1, **props)
    return labelled(label, control, "grow", data_key=key)


def switch(key: str, label: str) -> html.Div:
    return div(
        "", dbc.Switch(id=field_id(key), label=label, value=False), **attributes(data_key=key)
    )


def form_field(form: str, name: str, label: str, value: str = "", **props: Any) -> html.Div:
    """A field that an action reads. What was typed in it outlasts a visit to another page."""
    control = dbc.Input(id=f"{form}-{name}", name=name, value=value, autocomplete="off", **props)
    return labelled(label, control, "short")


def button(
    label: str,
    *,
    sets: Mapping[str, str | None] | None = None,
    act: str | None = None,
    run: str | None = None,
    args: Mapping[str, object] | None = None,
    kind: str = "quiet",
    **props: Any,
) -> html.Button:
    data = attributes(
        data_set=sets and json.dumps(sets),
        data_act=act,
        data_run=run,
        data_args=args and json.dumps(args),
    )
    return html.Button(unbroken(label), type="button", className=f"button {kind}", **data, **props)


def graph(name: str, classes: str = "chart", static: bool = False) -> dcc.Graph:
    config = _GRAPH_CONFIG | {"staticPlot": static}
    return dcc.Graph(
        id=name, figure=style.empty(), config=config, responsive=True, className=classes
    )


def table(
    heads: Sequence[Any], rows: Iterable[Sequence[Any] | Component], classes: str = ""
) -> html.Div:
    body = [row if isinstance(row, Component) else table_row(row) for row in rows]
    head = html.Thead(html.Tr([html.Th(cell, scope="col") for cell in heads]))
    return div(
        "scrolls", html.Table([head, html.Tbody(body)], className=f"figures {classes}"), tabIndex=0
    )


def table_row(cells: Sequence[Any], lit: bool = False) -> html.Tr:
    first, *rest = cells
    return html.Tr([html.Th(first, scope="row"), *map(html.Td, rest)], className="lit" * lit)
