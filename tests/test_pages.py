"""The server's side of the dashboard, without a browser."""

import csv
import io
import logging
from dataclasses import replace
from urllib.parse import urlencode
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from plotly.io.json import to_json_plotly

import chain
from dashboard import board_figure, downloads, length_figure
from dashboard.components import guard as answering
from dashboard.figures.sheet import sheet_svg
from dashboard.pages import PAGES
from dashboard.state import cache as games
from dashboard.state import links as address
from dashboard.state.catalogue import catalogue
from tests.boards import gauntlet, named, random_boards, scattered

BOARDS = catalogue()
SLY = '=<a href="//x">hi</a> %{y} $x$ ../../'
AWKWARD = {
    "wall": named("wall"),
    "never ends": named("milton-bradley").with_rules(die="d1"),
    "stranded": named("milton-bradley").with_rules(die="2d6"),
    "gauntlet": named("gauntlet"),
    "near a float's end": chain.Board(2_281, gauntlet(1, 380)),
    "past a float": chain.Board(2_500, gauntlet(1, 410)),
    "no residence": named("plain").with_rules(finish="overshoot"),
    "two squares": chain.Board(2),
    "stuck at the start": chain.Board(5, rules={"die": "0:1"}),
    "one column": chain.Board(23, {3: 9, 20: 0}, columns=1),
    "large": scattered(2_500, 600, 2_500).with_rules(again=True, third="forfeit", die="d20"),
}


def link(board=None, **fields):
    return urlencode({**(address.game_fields(board) if board else {}), **fields, "v": 1})


def drawn(fragment, since=None):
    return answering.draw({"address": fragment, "drawn": since}, BOARDS)["updates"]


def faults(caplog):
    return [record.exc_text for record in caplog.records if record.levelno >= logging.ERROR]


@pytest.mark.parametrize("name", AWKWARD)
def test_every_page_draws_awkward_boards(name, caplog):
    for page in PAGES:
        text = to_json_plotly(drawn(link(AWKWARD[name], page=page)))
        assert not any(word in text for word in ("NaN", " nan", " inf ", "None ")), page
    for view in (
        {"paint": "residence", "log": "true"},
        {"paint": "after", "games": 100, "exact": "true"},
        {"paint": "visits", "chart": "cumulative", "log": "true"},
    ):
        assert drawn(link(AWKWARD[name], **view))["page"]
    for action, args in [
        ("play", {}),
        ("play-shortest", {}),
        ("print", {}),
        *(("download", {"file": kind}) for kind in downloads.FILES),
    ]:
        outcome = answering.perform(
            {"address": link(AWKWARD[name]), "name": action, "args": args}, BOARDS
        )
        assert outcome["run"] or outcome["flash"]
    assert faults(caplog) == []


@given(random_boards(), st.sampled_from(list(PAGES)))
def test_every_page_draws_random_boards(board, page):
    text = to_json_plotly(drawn(link(board, page=page, games=200, exact="true")))
    assert "went wrong" not in text and "FAILED" not in text


@given(random_boards(), st.text(max_size=20))
def test_a_link_holds_the_whole_board(board, name):
    board = replace(board, name=name, source=name, columns=3)
    assert address.resolved(address.parsed(link(board))[0]) == (board, [])


def test_version_1_links_still_open():
    def opened(fragment):
        return address.resolved(address.parsed(fragment)[0])

    assert opened("board=go-blog&die=d5&v=1") == (named("go-blog").with_rules(die="d5"), [])
    garden = chain.Board(30, {3: 22, 27: 0}, {"again": True, "entry": 6}, "Garden path", columns=5)
    assert opened("layout=30x5_3-22_27-0_503d&name=Garden+path&again=true&entry=6&v=1") == (
        garden,
        [],
    )
    compared = "page=compare&variants=ca&c.board=tiny&c.label=Small&a.board=sixty&a.die=d8&v=1"
    assert drawn(compared, since="page=compare&v=1")["lead"].startswith("“Small” is")


def test_every_cut_or_changed_link_is_noticed():
    whole = link(chain.Board(30, {3: 22, 27: 1}, {"finish": "bounce"}))
    for length in range(1, len(whole)):
        assert drawn(whole[:length])["notice"], whole[:length]
    assert "damaged" in drawn(whole.replace("3-22", "3-23"))["notice"]
    assert "format “2”" in drawn("board=tiny&v=2")["notice"]
    assert "2,500" in drawn(link(chain.Board(2_501)))["notice"]


def test_a_link_cannot_name_a_file(tmp_path):
    (tmp_path / "board.toml").write_text(chain.to_toml(chain.Board(name="Secret")))
    updates = drawn(urlencode({"board": tmp_path / "board.toml", "v": 1}))
    assert "no built-in board" in updates["notice"]
    assert "Secret" not in to_json_plotly(updates)


def test_a_bad_rule_is_named_and_kept_in_its_field():
    updates = drawn("die=d0&finish=bounce&v=1", since="v=1")
    assert "at least 1" in updates["notice"]
    assert updates["field-die.value"] == "d0"
    assert updates["rules-line"].endswith("d6 · bounce back")


def test_only_what_changed_is_sent():
    repainted = drawn("paint=visits&v=1", since="v=1")
    assert "lengths.figure" not in repainted and "checks" not in repainted
    toggled = drawn("finish=bounce&v=1", since="v=1")
    assert "printed-layout" not in toggled
    assert "board.figure" in toggled and "board-art.figure" not in toggled


def test_limits_hold_whatever_the_browser_sends():
    assert "limit of 20 values" in drawn(link(chain.Board(2_500), die="d21"))["notice"]
    assert "1,000,000,000" in drawn("games=1000000001&v=1", since="v=1")["verdict"]
    assert "at most 8" in drawn("page=players&players=99&v=1", since="page=players&v=1")["lead"]


def test_a_fault_is_a_message_and_a_log_line(monkeypatch, caplog):
    monkeypatch.setattr("chain.summary.headline", lambda game: 1 / 0)
    updates = drawn("finish=bounce&v=1", since="v=1")
    assert "has been logged" in updates["lead"] and updates["mean"] == "51.29"
    assert "ZeroDivisionError" in faults(caplog)[0]


def test_the_cache_is_bounded():
    for start in range(140):
        games.solved(chain.Board(145, rules={"start": start}))
    assert games.ordinary_game.cache_info().currsize == 128


def test_an_operators_boards_travel_in_links(tmp_path, caplog):
    (tmp_path / "class.csv").write_text("from,to\n4,25\n")
    (tmp_path / "broken.txt").write_text("4 ->")
    choice, board = list(catalogue(tmp_path).items())[-1]
    assert (board.name, board.jumps) == ("class", {4: 25})
    assert address.resolved(address.parsed(f"{choice}&v=1")[0]) == (board, [])
    assert "broken.txt" in caplog.text


def test_the_figures_work_in_a_notebook():
    game = chain.solve(named("sixty"))
    squares = board_figure(game).data[0].z
    assert squares[0][0] == pytest.approx(game.expected[1], rel=1e-5)
    assert squares[1][0] == pytest.approx(game.expected[20], rel=1e-5)
    assert length_figure(game).data[0].y[21] == pytest.approx(game.pmf(22)[22], rel=1e-5)
    assert sum(length_figure(chain.solve(named("gauntlet"))).data[0].y) == pytest.approx(
        0.992, abs=0.002
    )
    assert "48.2 turns on average" in repr(game)


def test_a_name_stays_text():
    game = chain.solve(replace(named("tiny"), name=SLY))
    assert not set("<%$") & set(board_figure(game).layout.title.text.split("<br>")[0])
    assert downloads.file_stem(game.board) == "a-href-x-hi-a-y-x-exact"
    assert list(csv.reader(io.StringIO(downloads.squares_csv(game))))[1][-2] == f"'{SLY}"
    assert SLY in [node.text for node in ElementTree.fromstring(sheet_svg(game.board))]


def test_downloads_hold_every_digit():
    game = chain.solve(named("tiny"))

    def column(text, index):
        return [float(row[index]) for row in list(csv.reader(io.StringIO(text)))[1:]]

    assert column(downloads.distribution_csv(game), 1)[:31] == game.pmf(30).tolist()
    assert column(downloads.squares_csv(game), 2) == game.expected.tolist()
    assert column(downloads.matrix_csv(game), 2) == game.Q[:, 1].tolist()
