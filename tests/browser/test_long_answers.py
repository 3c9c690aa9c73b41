"""Answers that take several requests."""

import pytest

import chain
from benchmarks.fresh import long_jumps
from tests.asking import link

COSTLY = {"again": True, "third": "forfeit", "die": "d20"}


@pytest.mark.parametrize(("name", "seed"), [("jumps", 1), ("tonight", 2)])
def test_a_page_asks_until_its_answer_is_whole(visit, name, seed):
    page = visit(f"page={name}&v=1")
    fragment = link(chain.Board(400, long_jumps(400, seed), COSTLY), page=name, more="true")
    with page.showing_briefly("Still working"):
        page.page.evaluate("fragment => { location.hash = fragment }", fragment)
    page.page.wait_for_function("!snakechain.isWaiting()", timeout=60_000)
    page.settle()
    text = page.page.locator("#page").inner_text()
    assert not any(words in text for words in ("not computed", "Still working", "tried.", "…"))


def test_leaving_a_long_answer_stops_it(visit):
    page = visit("page=tune&v=1")
    fragment = link(chain.Board(400, long_jumps(400, 3), COSTLY), page="tonight", more="true")
    with page.showing_briefly("Still working"):
        page.page.evaluate("fragment => { location.hash = fragment }", fragment)
    page.choose("picker", "Tiny")
    page.shows("rules-line", "Tiny")
    assert page.page.locator(".progress-line progress").count() == 0
