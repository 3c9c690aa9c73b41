"""A game that threads share gives each of them what it gives one alone."""

import dataclasses
import random
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import chain
from benchmarks.timing import short_jumps
from chain.analysis.checks import checks
from chain.analysis.textbook import Matrices
from dashboard.state import cache
from tests.asking import drawn

FIGURES = "mean mean_rolls sd mode median shortest finishes traps expected visits residence"
QUESTIONS = {
    **{name: lambda game, name=name: getattr(game, name) for name in FIGURES.split()},
    "matrices": lambda game: (game.P, game.Q, game.N, game.labels, game.transient),
    "pooled": lambda game: Matrices(game, True).pooled("N", 7),
    "lengths": lambda game: (game.pmf(700), game.beyond([5, 900]), game.quantile(0.3)),
    "after": lambda game: game.after(12),
    "checks": lambda game: [check.passed for check in checks(game)],
    "jumps": chain.jumps,
    "special squares": chain.special_squares,
    "loops": chain.loops,
    "long game": lambda game: chain.long_game_rides(game, 40),
    "luck": lambda game: chain.luck(game, 30, 5, players=2),
    "race": lambda game: [(race := chain.race(game)).wins, race.mean_turns, race.rides],
    "head start": lambda game: (chain.head_start(game), chain.head_start(game, 3).squares),
    "handicaps": lambda game: [(each.seat, each.race.wins) for each in chain.handicaps(game)],
    "advice": lambda game: [
        (s.rules, s.minutes) for s in chain.advise(game, min(0.15 * game.mean, 9), 1).suggestions
    ],
    "compare": lambda game: chain.compare(game, chain.load("tiny")),
    "reach": lambda game: chain.reach(game, 20, 25),
    "changes": lambda game: chain.nearest_changes(game, 11),
    "ends": lambda game: chain.means_by_end(game, max(game.board.jumps)),
    "spinners": chain.spinners,
    "strategy": lambda game: (found := chain.strategy(game)).means | {0: found.surprises},
    "replay": lambda game: chain.replay(game, [], 2),
    "tally": lambda game: (
        (found := chain.tally(game, [2, 3, 4])).low + len(found.better_rules or ())
    ),
    "shortest": chain.shortest_game,
}
BOARDS = {
    "dense": chain.load("milton-bradley"),
    "sparse": chain.Board(200, short_jumps(200)),
    "involved": chain.load("classroom").with_rules(again=True, third="forfeit"),
    "choosing": chain.Board(30, {3: 22, 27: 1}, {"die": "d4 or d6"}, special={9: "repeat"}),
    "bumping": chain.Board(30, {3: 22, 27: 1}, {"bump": "start"}),
    "trapped": chain.Board(40, {3: 22, 27: 1}, {"die": "2d6"}),
}


def numbers(value):
    """Every number in an answer, and a stand-in for whatever else it holds."""
    if dataclasses.is_dataclass(value):
        value = list(vars(value).values())
    if isinstance(value, dict):
        value = list(value.items())
    if isinstance(value, list | tuple):
        return np.concatenate([[len(value)], *map(numbers, value)])
    return np.array([hash(value)] if value is None or isinstance(value, str) else value).ravel()


@pytest.fixture
def restless():
    """Threads change places far more often than usual."""
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-4)
    yield
    sys.setswitchinterval(usual)


@pytest.mark.slow
@pytest.mark.parametrize("name", BOARDS)
def test_every_answer_from_four_threads(restless, name):
    alone = {key: numbers(ask(chain.solve(BOARDS[name]))) for key, ask in QUESTIONS.items()}
    keys = random.Random(1).sample(list(QUESTIONS), len(QUESTIONS))
    # Each question twice in a row: so threads meet on one question, and on different ones.
    asked, game = [key for key in keys for _ in range(2)], chain.solve(BOARDS[name])
    with ThreadPoolExecutor(4) as pool:
        for key, answer in zip(asked, pool.map(lambda k: QUESTIONS[k](game), asked), strict=True):
            np.testing.assert_allclose(numbers(answer), alone[key], 1e-10, 1e-14, err_msg=key)


def test_threads_solve_with_the_same_factors(restless):
    solver = chain.solve(BOARDS["dense"]).solution.ordinary
    columns = np.random.default_rng(1).random((101, 40))
    alone = solver.right(columns)
    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(lambda _: (solver.right(columns) == alone).all(), range(600)))


@pytest.mark.slow
def test_four_visitors_on_one_page(restless):
    def table(_):
        return drawn("board=milton-bradley&page=jumps&v=1")["table"]

    alone = table(0)
    with ThreadPoolExecutor(4) as pool:
        for _ in range(5):
            cache.clear()
            assert list(pool.map(table, range(4))) == [alone] * 4


def test_a_caller_cannot_change_what_a_game_keeps():
    game = chain.solve(BOARDS["trapped"])
    for key, ask in QUESTIONS.items():
        before, waiting = numbers(ask(game)), [ask(game)]
        while waiting:
            each = waiting.pop()
            if isinstance(each, np.ndarray) and each.flags.writeable:
                each.fill(7)
            elif isinstance(each, list | tuple | dict):
                waiting += each
                getattr(each, "clear", int)()
        np.testing.assert_allclose(numbers(ask(game)), before, 1e-10, 1e-14, err_msg=key)
