"""axe finds nothing serious on any page, and no page is wider than the screen."""

import pytest

from benchmarks.callbacks import PAGES
from tests.needs import missing
from tests.servers import ROOT

AXE = ROOT / ".ci" / "node_modules" / "axe-core" / "axe.min.js"
FAULTS = """async () => {
  const { violations } = await axe.run({ resultTypes: ["violations"] });
  const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
  const faults = serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
  return document.documentElement.scrollWidth > screen.width ? [...faults, "too wide"] : faults;
}"""
UNFOLD = """document.querySelectorAll("#page summary")
  .forEach((each) => each.checkVisibility() && each.click())"""
VIEWS = [
    *(f"board=milton-bradley&players=3&page={page}&v=4" for page in PAGES),
    "board=tiny&page=maths&v=1",
    "board=candy-land&page=play&rolls=red&v=4",
    "board=classroom&page=edit&pick=5&v=2",
    "page=play&placing=true&v=3",
    "page=luck&tally=30+40+50&v=3",
    "page=strategy&die=d4+or+d6&v=3",
    "page=tonight&more=true&die=x&v=4",
]


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("width", [390, 1440])
def test_every_page(visit, url, width, scheme):
    if not AXE.is_file():
        missing("No axe-core. Run .ci/lint, which installs it.")
    visitor, found = visit(width=width, color_scheme=scheme, loading=True), {}
    page = visitor.page
    for view in VIEWS:
        visitor.begin_again(view)
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE.read_text(encoding="utf-8"))
        if width > 1_000:  # on a phone, a fold's sheet would hide the page
            page.evaluate(UNFOLD)
            visitor.settle()
        found[view] = page.evaluate(FAULTS)
    for name in ("tour", "library"):
        page.goto(f"{url}help/{name}.md")
        page.evaluate(AXE.read_text(encoding="utf-8"))
        found[name] = page.evaluate(FAULTS)
    page.close()
    faults = [f"{view}: {fault[:200]}" for view, each in found.items() for fault in each]
    assert not faults, "\n".join(faults)
