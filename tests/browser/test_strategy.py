"""A designer adds a choice, and asks whether it matters."""

from playwright.sync_api import expect


def test_from_no_choice_to_a_crib_sheet(visit):
    page = visit(
        "board=milton-bradley&page=strategy&v=1", width=390, has_touch=True, is_mobile=True
    )
    page.shows("offers", "15.1 turns with best play: 24.1 fewer")
    page.press("choice-1")
    page.shows("lead", "saves 16.7 turns against choosing at random, and 1.7")
    assert page.page.url.endswith("v=3")
    page.tap_square(75)
    expect(page.find("options").locator(".lit")).to_contain_text("Throw the d6")
    page.back()
    page.shows("lead", "nothing to choose")

    page.page.wait_for_timeout(900)  # or it would count as a double tap
    page.press("choice-2")
    page.choose("field-throw", "The move with 1+6")
    page.shows("options", "On 0 with 1+6")
    page.shows("duels", "the best player wins")
    page.page.evaluate("() => { window.print = () => {} }")
    page.press("crib")
    page.shows("sheet", "the best play")

    page.go_to("players")
    page.click("Player 2's handicap")
    page.type("seat2-strategy", "random")
    page.shows("chance-1", "88.5%")
    page.type("seat2-die", "d4 or 2d6")
    expect(page.find("seat2-die")).to_have_value("d4 or 2d6")
    page.shows("rules-line", "player 2: d4 or 2d6, random play")
