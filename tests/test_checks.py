"""Each check, and the test of fit, must be able to fail."""

from dataclasses import replace

import numpy as np
import pytest

import chain
from chain.analysis import checks

SIXTY = chain.load("sixty")


def failed(game):
    return [i for i, check in enumerate(checks.checks(game)) if not check.passed]


def test_a_sound_game_passes_every_check():
    assert failed(chain.solve(SIXTY)) == []


def test_a_leaky_row_is_caught():
    game = chain.solve(SIXTY)
    game.moves.chain.matrix.data[40] *= 0.999999
    assert 0 in failed(game)


def test_wrong_expected_turns_are_caught():
    game = chain.solve(SIXTY)
    game.mean *= 1 + 1e-8
    game.solution.expected = game.solution.expected * (1 + 1e-8)
    assert failed(game) == [1, 3]


def test_lost_mass_is_caught():
    game = chain.solve(SIXTY)
    game.lengths.head(256).pmf[20] *= 0.999999
    assert failed(game) == [2, 3]


def test_a_wrong_residence_is_caught():
    game = chain.solve(SIXTY)
    game.long_run = replace(game.long_run, share=np.roll(game.long_run.share, 1))
    assert failed(game) == [4]


@pytest.mark.parametrize(
    ("rules", "games"), [({"finish": "overshoot"}, 5_000), ({"start": 0}, 10**9)]
)
def test_the_fit_rejects_other_rules(rules, games):
    assert checks.fit(chain.solve(SIXTY), chain.simulate(SIXTY, games, 1, **rules)) < 1e-6


def test_the_fit_seldom_cries_wolf():
    game = chain.solve(chain.load("tiny"))
    ps = np.array(
        [checks.fit(game, chain.simulate(game.board, 5_000, seed)) for seed in range(400)]
    )
    assert 0.4 < (ps < 0.5).mean() < 0.6
    assert (ps < checks.SIGNIFICANCE).sum() <= 2


def test_too_few_games_are_not_tested():
    assert checks.fit(chain.solve(SIXTY), chain.simulate(SIXTY, 10, 1)) is None
