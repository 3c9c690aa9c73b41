"""Off the intended path: Back, half-finished typing, touch, and slow or broken lines."""

import pytest
from playwright.sync_api import expect

import chain
from tests.asking import link
from tests.browser.visit import LOST

GARDEN = link(chain.Board(30, {3: 22, 27: 1}, {"start": 1}), page="edit")
LINES = pytest.mark.parametrize("latency", [0, 250])
PHONE = {"width": 390, "has_touch": True, "is_mobile": True}


def jumps(page):
    page.settle()
    cells = (
        page.find("jump-rows").locator("input").evaluate_all("all => all.map(box => +box.value)")
    )
    table = dict(zip(cells[::2], cells[1::2], strict=True))
    assert "".join(f"_{start}-{end}" for start, end in table.items()) + "_" in page.page.url
    return table


def editor(visit, latency=0, **options):
    page = visit(GARDEN, **options)
    page.slow_line(latency)
    return page


def test_back_from_a_variants_editor(visit):
    page = visit("page=compare&v=1")
    page.press("open-b")
    page.shows("lead", "41.5 turns")
    page.back()
    page.shows("comparison", "41.47")
    page.press("duplicate-a")
    expect(page.find("variant-c")).to_be_visible()


@LINES
def test_typing_in_a_row_survives_a_change_of_page(visit, latency):
    page = editor(visit, latency)
    page.control("to-3").fill("12")
    page.click("Learn")
    assert "_3-12_" in page.page.url
    page.go_to("edit")
    page.type("to-27", "2")
    assert jumps(page) == {3: 12, 27: 2}


@LINES
@pytest.mark.parametrize("typed", ["12", "99"])
def test_undo_takes_back_the_typing_and_not_the_edit_before(visit, latency, typed):
    page = editor(visit, latency)
    page.type("to-27", "2")
    page.control("to-3").fill(typed)
    page.find("undo").click(delay=80)
    assert jumps(page) == {3: 22, 27: 2}
    page.press("undo")
    assert jumps(page) == {3: 22, 27: 1}


@LINES
def test_a_typed_name_is_in_the_link(visit, latency):
    page = editor(visit, latency)
    page.control("text-name").fill("Orchard")
    page.page.get_by_text("Share", exact=True).click()
    page.page.get_by_text("Copy link").click()
    page.shows("flash", "Link copied")
    assert "name=Orchard" in page.page.evaluate("navigator.clipboard.readText()")


@pytest.mark.parametrize("how", ["mouse", "touch"])
def test_the_cross_removes_a_row_that_was_being_typed_in(visit, how):
    page = editor(visit, **(PHONE if how == "touch" else {}))
    page.control("from-3").fill("28")
    page.find("remove-3").tap() if how == "touch" else page.find("remove-3").click(delay=300)
    assert jumps(page) == {27: 1}


def test_quick_edits_on_a_slow_line_all_arrive(visit):
    page = editor(visit, 250)
    page.control("to-3").fill("12")
    page.control("from-27").fill("26")
    for square in (5, 9, 20, 11):
        page.page.mouse.click(*page.point(square))
    page.control("from-new").fill("7")
    assert jumps(page) == {3: 12, 5: 9, 20: 11, 26: 1}
    expect(page.control("from-new")).to_have_value("7")
    expect(page.control("from-new")).to_be_focused()


def test_typing_goes_on_while_a_row_above_is_removed(visit):
    page = editor(visit, 250)
    page.find("remove-3").click()
    page.control("to-27").fill("1")
    page.page.keyboard.type("5")
    page.shows("summary", "0 ladders")
    page.settle()
    page.page.keyboard.press("Enter")
    assert jumps(page) == {27: 15}


def test_the_keyboard_follows_a_row_that_moves(visit):
    page = editor(visit)
    page.type("from-3", "28")
    assert jumps(page) == {27: 1, 28: 22}
    expect(page.control("from-28")).to_be_focused()


def test_taps_add_a_jump(visit):
    page = editor(visit, **PHONE)
    page.tap_square(5)
    page.shows("prompt", "From square 5")
    page.tap_square(16)
    assert jumps(page) == {3: 22, 5: 16, 27: 1}
    page.tap_square(9)
    page.tap_square(9)
    page.shows("prompt", "Tap where a ladder")


def test_the_length_chart_keeps_its_labels(visit):
    page = visit()
    for finish in ("Going past wins", "Bounce back", "Exact finish"):
        page.click(finish)
        for name, mark in (("mode", "most common"), ("median", "median")):
            page.shows("lengths", f"{mark} {page.text(name)}")
        page.shows("lengths", "average ")


def test_arrow_keys_stay_in_their_own_group(visit):
    page = visit()
    page.page.get_by_label("Expected turns").press("ArrowLeft")
    page.shows("caption", "Where long games live")
    expect(page.page.get_by_label("Exact finish")).to_be_checked()


def test_the_slider_keeps_every_key_press_on_a_slow_line(visit):
    page = visit("paint=after&v=1")
    page.slow_line(200)
    for _ in range(12):
        page.control("field-turn").press("ArrowRight", delay=70)
    page.settle()
    page.shows("caption", "after 22 turns")
    expect(page.control("field-turn")).to_have_value("22")


def test_back_clears_unfinished_typing(visit):
    page = visit()
    page.click("Going past wins")
    page.control("field-die").fill("d2")
    page.back()
    expect(page.control("field-die")).to_have_value("d6")
    page.press("theme")
    page.shows("mean", "48.20")
    page = editor(visit)
    page.type("to-27", "2")
    page.control("to-3").fill("9")
    page.back()
    assert jumps(page) == {3: 22, 27: 1}


def test_a_button_acts_on_what_was_just_typed(visit):
    page = visit(**PHONE)
    page.click("More rules")
    page.control("field-die").fill("d9")
    page.find("send").tap()
    page.settle()
    page.shows(
        "rules-line", "The first variant: Loiters at Sixty · start on 1 · a die with 9 sides (d9)"
    )


def test_the_browsers_print_never_gives_an_earlier_board(visit):
    page = visit()
    page.choose("picker", "Tiny")
    page.page.evaluate("() => { window.print = () => { window.printed = true } }")
    page.click("Share")
    page.press("print")
    page.page.wait_for_function("window.printed")
    assert page.count("#sheet") == 1
    page.back()
    assert page.count("#sheet") == 0


def test_a_message_is_beside_its_field_on_a_phone(visit):
    page = visit("start=0&entry=6&v=1", **PHONE)
    page.click("More rules")
    page.type("field-die", "d4")
    page.shows("field-entry", "set “Roll to enter” to “Any face”")
    expect(page.control("field-entry")).to_have_css("border-color", "rgb(168, 34, 24)")
    page.choose("field-entry", "Any face")
    expect(page.page.locator(".feedback:visible")).to_have_count(0)
    page.type("field-die", "dsix")
    expect(page.find("field-die").locator(".feedback")).to_be_in_viewport(ratio=1)


def test_cumulative_and_log_views_need_no_request(visit):
    page, game = visit(), chain.solve(chain.load("sixty"))
    before = len(page.requests)
    page.click("Cumulative")
    page.click("Log scale")
    still_playing = page.trace("lengths", 0)
    assert still_playing["y"][9] == pytest.approx(game.beyond(10 * still_playing["dx"]), rel=1e-5)
    assert page.requests[before:] == []
    assert "chart=cumulative&log=true" in page.page.url


def test_a_lost_request_can_be_tried_again(visit):
    page = visit()
    page.page.route("**/_dash-update-component*", lambda route: route.abort(), times=1)
    page.page.get_by_text("Bounce back").click()
    page.page.get_by_text("Try again").click()
    page.shows("mean", "51.29")
    expect(page.find("stalled")).to_be_hidden()
    page.problems[:] = [text for text in page.problems if not LOST.search(text)]


def test_a_key_pressed_just_before_back_does_not_outlive_it(visit):
    page = visit("board=go-blog&page=edit&v=1")
    page.press("remove-23")
    cell = page.page.locator("[name=from-63]")
    for _ in range(3):
        cell.click()
        page.page.evaluate("document.execCommand('insertText', false, 'x'), history.back()")
        page.shows("summary", "10 snakes")
        page.settle()
        expect(cell).to_have_value("63")
        page.press("remove-23")
