"""A class's own results, beside the exact curve."""

import json

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from pytest import approx
from scipy import stats

import chain
from chain.formats.tallies import ColumnsError, read_lengths
from dashboard import length_figure
from dashboard.cli.main import main
from tests.asking import drawn, link, text_of, whole
from tests.boards import random_boards
from tests.test_promises import changed, offers

MILTON = chain.load("milton-bradley")


@given(random_boards(largest=9), st.integers(1, 6), st.integers(1, 3))
def test_the_range_and_the_impossible_lengths(board, games, players):
    race = chain.race(board, players)
    assume(sum(race.wins) > 0.01 and race.rounds_pmf(300).sum() > sum(race.wins) - 1e-12)
    pmf, totals = race.rounds_pmf(300) / sum(race.wins), [1.0]
    for _ in range(games):
        totals = np.convolve(totals, pmf)
    found = chain.tally(board, [1 + each for each in range(games)], players)
    low, high = np.searchsorted(np.cumsum(totals), [0.025 - 1e-11, 0.975 - 1e-11]) / games
    assert (found.low, found.high) == (low, high)
    assert found.impossible == [n for n in range(1, games + 1) if not pmf[n]]


@pytest.mark.parametrize(
    ("board", "players", "impossible"),
    [
        (
            chain.Board(
                4,
                special={1: "again", 2: "again", 3: "well"},
                rules={"finish": "overshoot", "again": True},
            ),
            2,
            [3, 4, 500],
        ),
        (chain.Board(3, rules={"die": "d1", "bump": "blocked"}), 2, [1, 2, 4, 500]),
        (chain.Board(2, rules={"finish": "overshoot", "bump": "blocked"}), 3, [3, 4, 500]),
        # These two can send each other back for ever.
        (chain.Board(2, rules={"finish": "overshoot", "bump": "swap"}), 3, []),
        (chain.Board(3, rules={"die": "d2", "finish": "overshoot", "bump": "start"}), 2, [1]),
    ],
)
def test_tokens_that_meet_can_have_a_longest_game(board, players, impossible):
    assert chain.tally(board, [1, 2, 3, 4, 500], players).impossible == impossible


def test_ten_thousand_games_have_nearly_the_normal_range():
    game = chain.solve(MILTON)
    found = chain.tally(game, [39] * 10_000)
    assert [found.low, found.high] == approx(
        stats.norm.interval(0.95, game.mean, game.sd / 100), abs=0.005
    )
    with pytest.raises(chain.LimitError, match="10,000"):
        chain.tally(game, [39] * 10_001)


def test_a_length_too_rare_for_a_float_is_not_impossible():
    assert chain.tally(MILTON, [6, 7, 900_000]).impossible == [6]
    endless_tail = chain.Board(2, {1: 0}, {"die": "1,2"})
    assert chain.tally(endless_tail, [1, 2, 5_000]).impossible == []
    assert chain.tally(chain.Board(6, rules={"die": "2:1"}), [3, 4, 99]).impossible == [4, 99]


def played(games, **rules):
    counts = chain.simulate(MILTON, games, seed=1, **rules).counts
    return np.repeat(np.arange(len(counts)), counts).tolist()


@pytest.mark.parametrize("rules", [{"finish": "overshoot"}, {"shield": 2}, {"die": "d4"}])
def test_it_finds_the_rule_that_people_really_played_by(rules):
    found = chain.tally(MILTON, played(3_000, **rules))
    assert not found.fits and found.better_rules == rules
    assert chain.tally(MILTON, played(3_000)).fits


@pytest.mark.parametrize(
    "text",
    [
        "34 41 27",
        "34, 41, 27",
        "34\r\n41\r\n\r\n27\r\n",
        "Ann 34\nBen 41\nCleo 27",
        "Ann: 34 turns\nBen - 41\nCleo (27)",
        "Ann 34, Ben 41, Cleo 27",
        "1. Ann 34\n2. Ben 41\n3. Cleo 27",
        "Name;Turns\nAnn;34\n;\nBen;41,0\nCleo;27\nAverage;34",
        'Year 4\nName,Turns\n"Smith, Ann",34\nGroup 2,41.0\nCleo,27',
        "sep=;\nPlayer 1\t34\nPlayer 2\t41\nPlayer 3\t27\t",
        "Zoë,34\nJosé,41\nÅsa,27".encode("cp1252"),
        "34\n41\n27".encode("utf-16"),
    ],
)
def test_lengths_as_people_have_them(text):
    assert read_lengths(text).lengths == [34, 41, 27]


def test_what_is_asked_said_or_refused():
    sheet = "Name,Age,Turns\nAnn,9,34\nBen,8,41"
    with pytest.raises(ColumnsError) as asked:
        read_lengths(sheet)
    assert asked.value.columns["2"] == "“Turns”: 34, 41…"
    assert read_lengths(sheet, "2").lengths == [34, 41]
    assert read_lengths("34 41\n27 50", "all").lengths == [34, 41, 27, 50]
    assert read_lengths("Ann,34\nBen,absent").notes == ["Left out 1 line with no game: 2."]
    for text in ("Name,Turns\nAnn,n/a\nBen,41", "Name,Age,Turns\nAnn,9,\nBen,8,41"):
        assert read_lengths(text, "2") == ([41], ["Left out 1 line with no game: 2."])
    for text, says in (
        ("34\n38.7", "Line 2.*whole"),
        ("34\n-3", "Line 2.*at least 0"),
        ("", "No len"),
    ):
        with pytest.raises(chain.ChainError, match=says):
            read_lengths(text)


def test_the_command(tmp_path, capsys):
    (tmp_path / "class.csv").write_text("Name;Turns\nAnn;5\nBen;41", encoding="utf-8")
    assert main(["tally", "milton-bradley", str(tmp_path / "class.csv"), "--json"]) == 0
    record = json.loads(capsys.readouterr().out)
    assert (record["games"], record["mean"], record["impossible"]) == (2, 23, [5])
    assert "Ann" not in str(record)


def test_the_page_offers_the_rule_and_it_then_fits():
    here = link(MILTON, page="luck", tally=" ".join(map(str, played(60, shield=3))))
    page = whole(here)
    assert (
        page["lead"].startswith("Your 60 games averaged")
        and len(page["dots.figure"]["data"][1]["x"]) == 60
    )
    ((_, changes, _),) = offers(page["verdict"])
    assert "That fits these rules" in text_of(whole(changed(here, changes))["verdict"])


def test_thirty_games_are_not_too_few():
    assert "Nineteen times in twenty, their mean is between" in drawn("games=30&v=1")["verdict"]
    dots = length_figure(MILTON, simulation=[30, 30, 45]).data[1]
    assert dots.x == (30, 30, 45) and dots.y[1] > dots.y[0]
