"""An answer that outlasts one request: the page shows how far it is, and asks again."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from typing import TypeAlias

from dash import Dash, Input, Output, html
from dash.development.base_component import Component

from chain import BudgetError
from chain.base import parts
from chain.base.parts import Progress
from dashboard.components import controls
from dashboard.components import widgets as w
from dashboard.components.guard import Updates, emptied, guarded, own_time
from dashboard.components.page import Page
from dashboard.state.fields import Field
from dashboard.state.view import View

# Each worker keeps its own parts, so a request that brings nothing new may have met another.
_FRUITLESS_REQUESTS = 4
_WORKING = "Still working…"
_MOST_PARTS = 100_000  # of an answer with no end in sight, which could go on for years

Part: TypeAlias = Callable[[View], Updates]


@dataclass(frozen=True)
class Continuing:
    """A part of a page that draws an answer from `game.parts`, and the bar that goes with it."""

    page: Page
    name: str
    fields: Sequence[Field[object]] = ()  # that it depends on, beside the game and the table
    waits: Callable[[View], bool] | None = None  # whether the rest of the page is drawn first

    @property
    def outputs(self) -> dict[str, Output]:
        return {self.name: Output(f"{self.page.name}-{self.name}", "children")}

    def bar(self) -> Component:
        return w.div("progress-line", id=f"{self.page.name}-{self.name}", role="status")

    def part(self, says: str, clears: Sequence[str] = ()) -> Callable[[Part], Part]:
        """As `guarded`. The part is drawn when its fields change, and again until it is whole."""

        def decorate(draw: Part) -> Part:
            @guarded(says, [*clears, self.name])
            def run(view: View) -> Updates:
                is_new = view.changed(*self.fields)
                if not (is_new or self.name in view.unfinished):
                    return {}
                if is_new and self.waits and self.waits(view):
                    return emptied(says, *clears) | self._report(view, Progress(0, None))
                # With the rest of the page on the screen, it may take longer.
                with parts.watching() as watch, nullcontext() if is_new else own_time(view.board):
                    try:
                        return draw(view) | self._report(view, watch.unfinished)
                    except BudgetError:
                        bar = self._report(view, watch.unfinished or Progress(0, None))
                        if not bar[self.name]:
                            raise
                        return (
                            emptied(says, *clears)
                            | bar
                            | ({says: _WORKING} if says == "lead" else {})
                        )

            return run

        return decorate

    def goes_on(self, view: View) -> bool:
        """Within the part: whether what is missing so far will be asked for again."""
        return bool(self._report(view, parts.unfinished())[self.name])

    def _report(self, view: View, progress: Progress | None) -> Updates:
        """The bar; and, if the answer goes on, an entry for `ask_again`."""
        if progress is None or (progress.total is None and progress.done > _MOST_PARTS):
            return {self.name: ""}
        is_new = view.changed(*self.fields)
        most, fruitless = (-1, 0) if is_new else view.unfinished.get(self.name, (-1, 0))
        fruitless = 0 if progress.done > most else fruitless + 1
        if fruitless >= _FRUITLESS_REQUESTS:
            return {self.name: ""}
        named = w.attributes(aria_label="Progress")
        bar, text = html.Progress(**named), _WORKING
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
