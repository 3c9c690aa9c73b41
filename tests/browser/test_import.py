from playwright.sync_api import expect

import chain
from tests.boards import CASES


def pasted(page, text):
    page.control("import-text").fill(text)


def upload(page, name):
    with page.page.expect_file_chooser() as chooser:
        page.page.get_by_text("Upload a file").click()
    chooser.value.set_files(CASES / name)


def accept(page, *board, **rules):
    page.find("accept").click()
    page.shows("understood", "This is now the board in use")
    page.shows("lead", f"{chain.solve(chain.Board(*board), **rules).mean:.1f} turns")


def test_a_board_is_shown_before_it_is_used(visit):
    page, text = visit("page=import&v=1"), "ladder 4 to 14\nsnake 16 to 60\n17 ->"
    pasted(page, text)
    page.shows("understood", "Line 2")
    page.shows("understood", "Line 3")
    expect(page.find("accept")).to_be_disabled()
    page.click("Edit")
    page.click("Import")
    expect(page.find("import-text")).to_have_value(text)
    page.shows("understood", "Line 3")
    pasted(page, "Board 7, <b>mine</b>\nstart = 1\nladder 4 to 14\n16 -> 6")
    page.shows("understood", "1 ladder, 1 snake, 100 squares assumed")
    page.shows("lead", "Preview: ")
    assert page.page.url.endswith("#page=import&v=1")
    assert page.find("account").locator("pre mark").all_inner_texts() == ["1", "4", "14", "16", "6"]
    assert page.find("account").locator("pre s").all_inner_texts() == ["7"]
    page.shows("account", "<b>mine</b>")
    page.control("import-squares").fill("x")
    page.shows("squares-problem", "whole number")
    page.control("import-squares").fill("30")
    page.shows("understood", "30 squares")
    accept(page, 30, {4: 14, 16: 6}, start=1)


def test_a_second_upload_replaces_the_first_and_its_size(visit):
    page = visit("page=import&v=1")
    upload(page, "forms/spreadsheet.csv")
    page.shows("understood", "2 ladders, 2 snakes")
    page.control("import-squares").fill("95")
    page.shows("understood", "95 squares")
    upload(page, "wild/size-skipped.ts")
    page.shows("understood", "90 squares")
    expect(page.find("import-text")).to_have_value((CASES / "wild/size-skipped.ts").read_text())
    page.control("import-squares").fill("95")
    page.shows("account", "The text gives 90 squares, and 95 were used instead")
    accept(page, 95, {6: 29, 23: 8, 37: 58, 83: 44})
    page.shows("rules-line", "size-skipped")


def test_chosen_rules_stay_and_a_change_of_rules_is_said(visit):
    page = visit("page=import&finish=bounce&die=d8&v=1")
    pasted(page, "die = d4\n4 -> 14\n16 -> 6")
    page.shows("understood", "to “start off the board · d4 · bounce back”")
    accept(page, 100, {4: 14, 16: 6}, die="d4", finish="bounce")


def test_one_of_two_variants_is_ticked_by_touch(visit):
    page = visit("page=import&v=1", width=390, has_touch=True, is_mobile=True)
    upload(page, "wild/two-variants.js")
    page.shows("understood", "Is “SNAKES_HARD” another variant of “SNAKES_EASY”")
    page.page.get_by_label("SNAKES_HARD").tap()
    page.page.get_by_label("SNAKES_EASY").tap()
    page.shows("understood", "2 ladders, 2 snakes")
    accept(page, 100, {6: 29, 37: 58, 83: 44, 96: 13})
    assert page.page.evaluate("document.documentElement.scrollWidth") == 390


def test_the_two_options_by_keyboard(visit):
    page = visit("page=import&v=1")
    pasted(page, "board[5] = +23; board[22] = -15")
    page.shows("understood", "use “The second number is a distance”")
    for name in ("distances", "from_zero"):
        page.control(f"import-{name}").press("Space")
    page.shows("understood", "1 ladder, 1 snake")
    accept(page, 100, {6: 29, 23: 8})
