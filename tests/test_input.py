"""Bad boards, rules and requests are refused by name."""

import pickle

import numpy as np
import pytest

import chain
from chain import Board

TINY = chain.load("tiny")


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ({"finnish": "bounce"}, "Did you mean finish"),
        ({"finish": "near"}, "exact, overshoot, bounce, reroll or wrap"),
        ({"start": 100}, "before the finish"),
        ({"start": 1.5}, "whole number"),
        ({"start": 1, "entry": 6}, "Set start to 0"),
        ({"entry": 7}, "never shows"),
        ({"third": "restart"}, "Turn again on"),
        ({"again": True, "die": "3,3"}, "need never end"),
        ({"again": "perhaps"}, "true or false"),
        ({"die": "d0"}, "at least 1"),
        ({"die": "6"}, "Write d6"),
        ({"die": "1,x2"}, "at “x2”"),
        ({"die": "1,x"}, "the mark “x”, which no square has"),
        ({"die": "1 2"}, "cannot be read"),
        ({"die": "1:0"}, "no face"),
        ({"die": "1:1/0"}, "cannot be read"),
        ({"die": "--1,2"}, "cannot be read"),
    ],
)
def test_rules_that_cannot_apply(rules, words):
    with pytest.raises(chain.ChainError, match=words):
        chain.solve(Board(), **rules)


@pytest.mark.parametrize(
    "request_",
    [
        lambda: Board(10_001),
        lambda: Board(10**5000),
        lambda: Board(name="x" * 201),
        lambda: chain.solve(TINY, die="d201"),
        lambda: chain.solve(TINY, die="999999d999999"),
        lambda: chain.solve(TINY, die="1,99999"),
        lambda: chain.solve(TINY, die="1:1e-12,2:1"),
        lambda: chain.solve(TINY).pmf(10**6 + 1),
        lambda: chain.solve(Board(301)).mean_fraction,
        lambda: chain.solve(Board(6_000)).N,
        lambda: chain.simulate(TINY, 10**9 + 1),
        lambda: chain.race(chain.solve(TINY), 9),
        lambda: chain.read("4 -> 14\n" * 130_000),
        lambda: chain.read("[" * 100_000),
        lambda: chain.read("format = 1\nx = " + "[" * 2_000 + "]" * 2_000),
    ],
)
def test_limits_are_named(request_):
    with pytest.raises(chain.LimitError, match="limit"):
        request_()


def test_every_problem_of_a_board_is_listed():
    with pytest.raises(chain.LayoutError) as caught:
        Board(30, [(0, 5), (30, 1), (4, 31), (6, 6), (7, 8), (7, 9)])
    assert len(caught.value.problems) == 5


def test_a_ring_is_refused_only_under_cascade():
    board = Board(30, {3: 5, 5: 12, 12: 5})
    assert chain.solve(board).finishes == 1
    with pytest.raises(chain.LayoutError, match="5 → 12 → 5"):
        chain.solve(board, cascade=True)


def test_dice_can_be_python_values():
    means = {chain.solve(TINY, die=die).mean for die in ("1,2,2", [1, 2, 2], {1: 0.5, 2: 1})}
    assert len(means) == 1


def test_boards_are_values():
    board = Board(np.int64(9), np.array([[8, 2], [3, 7]]), TINY.rules, TINY.name, TINY.source)
    assert board == TINY == pickle.loads(pickle.dumps(TINY))
    assert hash(board) == hash(TINY)
    with pytest.raises(ValueError, match="read-only"):
        chain.solve(board).expected[0] = 1


def test_seeds_repeat():
    assert chain.play(TINY, seed=3) == chain.play(TINY, seed=3)
    counts = [chain.simulate(TINY, 10**9, seed).counts.tolist() for seed in (1, 1, 2)]
    assert counts[0] == counts[1] != counts[2]
    assert sum(counts[0]) == 10**9


def test_the_public_names_stay():
    promised = """BUILT_IN Board Brief BudgetError ChainError Game LayoutError LimitError Rules
    budget compare design head_start jumps load long_game_rides loops luck means_by_end play race
    read shortest_game simulate solve spinners to_toml"""
    assert all(hasattr(chain, name) for name in chain.__all__)
    assert set(promised.split()) <= set(chain.__all__)
