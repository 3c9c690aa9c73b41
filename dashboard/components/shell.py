"""What surrounds every page: the header, the tabs of a section, and the message lines."""

import dash_bootstrap_components as dbc
from dash import dcc, html
from dash.development.base_component import Component

from dashboard.components import widgets as w
from dashboard.components.page import Page, Updates
from dashboard.downloads import FILES
from dashboard.pages import PAGES

_DICE = ("d4", "d6", "d8", "2d6", "1,2,2,3")


def layout() -> Component:
    picker = w.div(
        "picker",
        html.Label("Board", htmlFor="picker", className="visually-hidden"),
        dbc.Select(id="picker"),
        **w.attributes(data_picks=""),
    )
    theme = w.button(
        "",
        run="switchTheme",
        id="theme",
        title="Light or dark",
        **w.attributes(aria_label="Switch between light and dark"),
    )
    header = html.Header(
        [
            w.button("snakechain", sets={"page": None}, kind="brand"),
            picker,
            html.Nav(id="sections", **w.attributes(aria_label="Pages")),
            w.div("toolbar", _share_menu(), theme),
        ]
    )
    return w.div(
        "",
        header,
        w.div("problem", id="notice", role="alert"),
        html.Main(id="page"),
        w.div("flash", id="flash", role="status"),
        html.Datalist([html.Option(value=die) for die in _DICE], id="dice"),
        *(dcc.Store(id=name) for name in ("request", "answer", "action", "outcome")),
        id="shell",
    )


def _share_menu() -> Component:
    files = [
        w.button(label, act="download", args={"file": kind}, kind="item")
        for kind, (label, _) in FILES.items()
    ]
    panel = w.div(
        "popover-panel share",
        w.button("Copy link", run="copyLink", kind="item", id="copy-link"),
        w.button("Print a board to play on", act="print", kind="item", id="print"),
        html.H3("Download"),
        *files,
        html.H3("Charts on this page"),
        html.Div(id="chart-downloads"),
    )
    return html.Details(
        [html.Summary("Share", className="button quiet"), panel], className="menu", id="share"
    )


def _link(label: str, page: Page, current: bool) -> Component:
    marked = w.attributes(aria_current="page" if current else None)
    return w.button(
        label, sets={"page": None if page.name == "board" else page.name}, kind="goes", **marked
    )


def page_frame(page: Page) -> tuple[Component, Updates]:
    """A page's empty layout under its section's tabs, and the header's changes for it."""
    siblings = [other for other in PAGES.values() if other.section == page.section]
    tabs = [_link(other.title, other, other is page) for other in siblings]
    above = [html.Nav(tabs, className="tabs", **w.attributes(aria_label=page.section))] * (
        len(tabs) > 1
    )
    openers = {other.section: other for other in reversed(PAGES.values())}
    sections = dict.fromkeys(other.section for other in PAGES.values())
    charts = [
        w.div(
            "chart-download",
            html.Span(label),
            *(
                w.button(
                    kind.upper(),
                    run="saveChart",
                    args={"chart": chart, "format": kind},
                    kind="link",
                )
                for kind in ("png", "svg")
            ),
            **w.attributes(data_chart=chart),
        )
        for chart, label in page.charts.items()
    ]
    header = {
        "sections": [
            _link(section, openers[section], section == page.section) for section in sections
        ],
        "chart-downloads": charts,
    }
    return w.div("", *above, *page.layout(), id=f"page-{page.name}"), header
