"""In a real browser: the first load, and a toggle of the finish rule."""

import os
import shutil
import statistics
from dataclasses import dataclass

from playwright.sync_api import Browser, Page, Playwright, sync_playwright

_TOGGLES = 30

# From the click until the charts have been redrawn and the next frame has been painted.
_TOGGLE = """async (label) => {
  const charts = "#board-board, #board-lengths, #compare-overlay, #compare-board-a, #grid-trade";
  const plots = [...document.querySelectorAll(`:is(${charts}) .js-plotly-plot`)];
  const drawn = plots.map((plot) => new Promise((done) => plot.once("plotly_afterplot", done)));
  const named = (tag) => [...document.querySelectorAll(tag)].find((l) => l.textContent === label);
  const [choice, option] = [named("label"), named("option")];
  performance.clearResourceTimings();
  const began = performance.now();
  if (choice) choice.click();
  else {
    option.selected = true;
    option.parentNode.dispatchEvent(new Event("change", { bubbles: true }));
  }
  const late = new Promise((_, fail) => setTimeout(fail, 20000, `Nothing was drawn for ${label}`));
  await Promise.race([Promise.all(drawn), late]);
  while (Object.keys(window.snakechain?.drawn().unfinished ?? {}).length) {
    await new Promise((done) => setTimeout(done, 5));
  }
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const total = performance.now() - began;
  const calls = performance.getEntriesByType("resource").filter((r) => r.name.includes("_dash-up"));
  return [total, calls.flatMap((r) => r.serverTiming).reduce((sum, t) => sum + t.duration, 0)];
}"""

# From the tap until the odds have changed and the next frame has been painted.
_ROLL = """async (face) => {
  const changed = new Promise((done) => new MutationObserver(done).observe(
    document.getElementById("play-odds"), { subtree: true, childList: true, characterData: true }));
  const began = performance.now();
  document.getElementsByName(`answer-${face}`)[0].click();
  await changed;
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  return performance.now() - began;
}"""


@dataclass(frozen=True)
class Timings:
    redrawn: float  # milliseconds, median
    server: float
    first_load: float  # megabytes sent


def _opened(page: Page, url: str) -> float:
    sent: list[int] = []
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    network.on("Network.loadingFinished", lambda event: sent.append(event["encodedDataLength"]))
    page.goto(url)
    page.wait_for_selector(
        ":is(#board-board, #play-board, #compare-board-a) .hm image, #grid-trade .point"
    )
    page.wait_for_timeout(1_000)
    network.detach()
    return sum(sent) / 1e6


def _launched(playwright: Playwright) -> Browser:
    path = os.environ.get("CHROMIUM") or shutil.which("chromium")
    quiet = ["--disable-background-networking", "--disable-component-update"]
    return playwright.chromium.launch(executable_path=path, args=quiet)


def measure_rolls(toggled: str, games: list[str]) -> list[float]:
    """A toggle at the first address, and a roll in each game, which is then taken back."""
    with sync_playwright() as playwright:
        browser = _launched(playwright)
        pages = [
            browser.new_page(viewport={"width": 1440, "height": 900}) for _ in [toggled, *games]
        ]
        for page, url in zip(pages, [toggled, *games], strict=True):
            _opened(page, url)
            page.wait_for_function("!snakechain.isWaiting()")
        samples = []
        for count in range(_TOGGLES + 4):
            label = ("Going past wins", "Exact finish")[count % 2]
            samples.append([pages[0].evaluate(_TOGGLE, label)[0]])
            for page in pages[1:]:
                page.wait_for_timeout(500)
                samples[-1].append(page.evaluate(_ROLL, 1 + count % 6))
                page.wait_for_timeout(300)
                page.click("[name=undo-roll]")
            pages[0].wait_for_timeout(500)
    return [statistics.median(column) for column in zip(*samples[4:], strict=True)]


def measure(urls: list[str], other: str = "Exact finish") -> list[Timings]:
    """The apps take turns, so that a noisy situation is shared between them."""
    with sync_playwright() as playwright:
        browser = _launched(playwright)
        pages = [browser.new_page(viewport={"width": 1440, "height": 900}) for _ in urls]
        loads = [_opened(page, url) for page, url in zip(pages, urls, strict=True)]
        samples: list[list[list[float]]] = [[] for _ in urls]
        for count in range(_TOGGLES + 4):
            for page, kept in zip(pages, samples, strict=True):
                kept.append(page.evaluate(_TOGGLE, ("Going past wins", other)[count % 2]))
                page.wait_for_timeout(700)  # so that what follows a drawing delays no other
    medians = [
        [statistics.median(column) for column in zip(*kept[4:], strict=True)] for kept in samples
    ]
    return [
        Timings(total, server, load) for (total, server), load in zip(medians, loads, strict=True)
    ]
