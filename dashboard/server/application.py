"""Builds the Dash app."""

import logging
import os
from pathlib import Path

from dash import Dash

from dashboard import pages
from dashboard.components import shell
from dashboard.server import middleware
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
    prefix = middleware.normal_prefix(prefix or os.environ.get("SNAKECHAIN_PREFIX", ""))
    boards = boards or os.environ.get("SNAKECHAIN_BOARDS")
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    logging.getLogger("snakechain").setLevel(logging.INFO)
    middleware.share_the_machine()
    here = Path(__file__).parent.parent
    # A wheel holds the assets inside the package; a checkout has them beside it.
    assets = here / "assets" if (here / "assets").is_dir() else here.parent / "assets"
    app = Dash(
        __name__,
        title="snakechain",
        update_title=None,
        suppress_callback_exceptions=True,  # only one page is in the layout at a time
        index_string=_INDEX.replace("ICON", f"{prefix}assets/icon.svg"),
        assets_folder=str(assets),
        external_stylesheets=[prefix + middleware.BOOTSTRAP_PATH],
        requests_pathname_prefix=prefix,
        routes_pathname_prefix="/",
        health_endpoint="healthz",
        shared_storage=None,
        enable_mcp=False,
        add_log_handler=False,
    )
    layouts = {module.PAGE: module.layout() for module in pages.MODULES}
    app.layout = shell.layout(layouts, catalogue(Path(boards) if boards else None), *pages.LASTING)
    for module in (shell, *pages.MODULES):
        module.connect(app)
    middleware.prepare(app, prefix)
    return app
