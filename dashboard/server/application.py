"""Builds the Dash app."""

import logging
import os
from pathlib import Path
from typing import Any

from dash import ClientsideFunction, Dash, Input, Output
from dash.exceptions import PreventUpdate

from dashboard.components import guard as answering
from dashboard.components import shell
from dashboard.server import middleware as hosting
from dashboard.state.catalogue import catalogue

# The theme is set before anything is drawn, so that a dark page never flashes white.
_INDEX = """<!DOCTYPE html>
<html lang="en"><head>{%metas%}<title>{%title%}</title><script>
var chosenTheme; try { chosenTheme = localStorage.getItem("snakechain-theme"); } catch {}
document.documentElement.dataset.bsTheme =
  chosenTheme || (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
</script><link rel="icon" href="ICON">{%css%}</head>
<body><noscript>snakechain needs JavaScript.</noscript>
{%app_entry%}<footer>{%config%}{%scripts%}{%renderer%}</footer></body></html>"""


def create_app(prefix: str | None = None, boards: str | None = None) -> Dash:
    """Settings not given come from SNAKECHAIN_PREFIX and SNAKECHAIN_BOARDS."""
    prefix = hosting.normal_prefix(prefix or os.environ.get("SNAKECHAIN_PREFIX", ""))
    boards = boards or os.environ.get("SNAKECHAIN_BOARDS")
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    logging.getLogger("snakechain").setLevel(logging.INFO)
    hosting.share_the_machine()
    here = Path(__file__).parent.parent
    # A wheel holds the assets inside the package; a checkout has them beside it.
    assets = here / "assets" if (here / "assets").is_dir() else here.parent / "assets"
    app = Dash(
        __name__,
        title="snakechain",
        update_title=None,
        index_string=_INDEX.replace("ICON", f"{prefix}assets/icon.svg"),
        assets_folder=str(assets),
        external_stylesheets=[prefix + hosting.BOOTSTRAP_PATH],
        requests_pathname_prefix=prefix,
        routes_pathname_prefix="/",
        health_endpoint="healthz",
        shared_storage=None,
        enable_mcp=False,
        add_log_handler=False,
    )
    app.layout = shell.layout()
    _connect(app, catalogue(Path(boards) if boards else None))
    hosting.prepare(app.server, prefix)
    return app


def _connect(app: Dash, boards: dict[str, Any]) -> None:
    """Two round trips: address → answer → page, and action → outcome → page."""

    def checked(request: object) -> dict[str, Any]:
        if not isinstance(request, dict):
            raise PreventUpdate
        return request

    @app.callback(Output("answer", "data"), Input("request", "data"), prevent_initial_call=True)
    def draw(request: object) -> dict[str, Any]:
        return answering.draw(checked(request), boards)

    @app.callback(Output("outcome", "data"), Input("action", "data"), prevent_initial_call=True)
    def perform(request: object) -> dict[str, Any]:
        return answering.perform(checked(request), boards)

    for store in ("answer", "outcome"):
        script = ClientsideFunction("snakechain", store)
        app.clientside_callback(script, Input(store, "data"))  # type: ignore[no-untyped-call]
