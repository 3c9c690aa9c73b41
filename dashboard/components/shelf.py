"""My boards. They are in the browser's storage, so assets/shelf.js draws and keeps them."""

from dash import ALL, Dash, Input, Output, State
from dash.development.base_component import Component

from dashboard.components import controls
from dashboard.components import widgets as w


def card() -> Component:
    return w.card(
        "My boards",
        w.div("", id="shelf"),
        w.note(
            "They are saved as you change them, in this browser only. A link or a layout file, "
            "from Share, is the safe copy: Safari deletes a site's storage after seven days of "
            "use without a visit."
        ),
    )


def connect(app: Dash) -> None:
    names = {"type": "shelf-name", "key": ALL}
    controls.in_browser(
        app,
        "showShelf",
        Output("shelf", "children"),
        Input("address", "data"),
        State("shelf", "children"),
    )
    controls.in_browser(
        app,
        "useShelf",
        Input({"type": "shelf", "does": ALL, "key": ALL}, "n_clicks_timestamp"),
        Input(names, "n_submit"),
        Input(names, "n_blur"),
        State(names, "value"),
        prevent_initial_call=True,
    )
