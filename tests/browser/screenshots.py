"""`python -m tests.browser.screenshots` retakes the pictures in docs/images."""

from playwright.sync_api import sync_playwright

from tests.browser.chromium import launched
from tests.browser.visit import Visit
from tests.servers import ROOT, served

PICTURES = {
    "board": ("board=milton-bradley&players=3&pace=15&v=2", "light"),
    "tonight": ("board=milton-bradley&players=3&page=tonight&minutes=10&v=4", "light"),
    "residence": ("paint=residence&games=5000&v=1", "dark"),
    "compare": (
        "page=compare&variants=abc&a.board=sixty&b.board=sixty&b.finish=overshoot"
        "&c.board=sixty&c.die=d10&v=1",
        "light",
    ),
    "strategy": ("board=milton-bradley&die=d4+or+d6+or+d8&page=strategy&square=75&v=3", "light"),
    "play": (
        "board=milton-bradley&page=play&players=3&name1=Ann&name2=Ben&name3=Cleo"
        "&rolls=4+1+6+2+3+3+5+6+5+6+3+2+4+4+1+1+5+3+6+2+2+4+3+6&v=3",
        "light",
    ),
    "design": ("page=generate&v=1", "light"),
    "maths": ("board=tiny&page=maths&square=5&exact=true&v=1", "light"),
}


def take(browser, url, name):
    fragment, scheme = PICTURES[name]
    visit = Visit(browser, url, fragment, color_scheme=scheme)
    if name == "design":
        visit.find("make").click()
        visit.shows("made", "nine games in ten")
    visit.settle()
    visit.page.wait_for_timeout(500)  # for the fades
    visit.page.screenshot(
        path=ROOT / "docs" / "images" / f"{name}.png", full_page=name == "compare"
    )
    assert visit.problems == []


if __name__ == "__main__":
    with served() as (url, _), sync_playwright() as playwright:
        browser = launched(playwright)
        for name in PICTURES:
            take(browser, url, name)
