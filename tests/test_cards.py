"""Wrapping round, marks and card squares."""

import pytest
from pytest import approx

import chain
from tests.boards import cases

CASES = [each for each in cases("cards")["cases"] if not {"marks", "cards"} & each.keys()]


def board_of(case):
    parts = {key: case[key] for key in ("special", "marks", "cards") if key in case}
    return chain.Board(case["squares"], case["jumps"], case["rules"], **parts)


@pytest.mark.parametrize("case", CASES, ids=range(len(CASES)))
def test_answers_from_a_separate_solver(case):
    game = chain.solve(board_of(case))
    solved = chain.race(game, seats=case["seats"]) if "seats" in case else game
    for name, wanted in case["expect"].items():
        found = game.pmf(12) if name == "pmf" else getattr(solved, name)
        assert found == approx(wanted, rel=1e-9, abs=1e-13), name
    assert chain.read(chain.to_toml(game)).board == game.board
    assert "format = 4" in chain.to_toml(game)
