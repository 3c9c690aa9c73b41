import pytest
from playwright.sync_api import sync_playwright

from tests.browser.chromium import launched
from tests.browser.visit import Visit


def pytest_itemcollected(item):
    item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        yield launched(playwright)


@pytest.fixture
def visit(browser, url):
    """Opens pages, each in a fresh browser profile; none may log an error or leave its host."""
    visits = []

    def open_page(fragment="", base=url, **options):
        visits.append(Visit(browser, base, fragment, **options))
        return visits[-1]

    yield open_page
    for each in visits:
        each.page.context.close()
    assert [problem for each in visits for problem in each.problems] == []
