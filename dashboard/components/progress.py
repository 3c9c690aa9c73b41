"""An answer that outlasts one request: the page shows how far it is, and asks again."""

from dataclasses import dataclass

from dash import Dash, Input, Output, html
from dash.development.base_component import Component

from dashboard.components import controls
from dashboard.components import widgets as w
from dashboard.components.guard import Updates
from dashboard.components.page import Page
from dashboard.state.view import View

# Each worker keeps its own parts, so a request that brings nothing new may have met another.
_FRUITLESS_REQUESTS = 4


@dataclass(frozen=True)
class Progress:
    done: int
    total: int | None  # None while it is not known


@dataclass(frozen=True)
class Continuing:
    """One such answer. Its callback recomputes it whenever it `is_due`."""

    page: Page
    name: str

    @property
    def outputs(self) -> dict[str, Output]:
        return {self.name: Output(f"{self.page.name}-{self.name}", "children")}

    def bar(self) -> Component:
        return w.div("progress-line", id=f"{self.page.name}-{self.name}", role="status")

    def is_due(self, view: View) -> bool:
        return self.name in view.unfinished

    def report(self, view: View, progress: Progress, is_new: bool) -> Updates:
        """The bar; and, if the answer goes on, an entry for `ask_again`."""
        most, fruitless = (-1, 0) if is_new else view.unfinished.get(self.name, (-1, 0))
        fruitless = 0 if progress.done > most else fruitless + 1
        if progress.done == progress.total or fruitless >= _FRUITLESS_REQUESTS:
            return {self.name: ""}
        named = w.attributes(aria_label="Progress")
        bar, text = html.Progress(**named), "Still working…"
        if progress.total:
            bar = html.Progress(max=progress.total, value=str(progress.done), **named)
            text = f"Still working: {progress.done:,} of {progress.total:,}."
        going = max(most, progress.done), fruitless
        return {self.name: [bar, html.Span(text)], f"unfinished-{self.name}": going}


def ask_again(updates: Updates) -> Updates:
    """Moves what is unfinished into the page's `drawn` store, which the browser watches."""
    entries = [key for key in updates if key.startswith("unfinished-")]
    going = {key.removeprefix("unfinished-"): updates.pop(key) for key in entries}
    return updates | {"drawn": updates["drawn"] | {"unfinished": going}}


def connect(app: Dash, page: Page) -> None:
    controls.in_browser(app, "carryOn", Input(page.store("drawn"), "data"))
