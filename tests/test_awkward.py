"""Boards that break the textbook formula."""

import math
from decimal import Decimal, localcontext

import numpy as np
import pytest
from pytest import approx

import chain
from benchmarks.fresh import long_jumps
from chain import Board, solve
from chain.analysis.checks import checks, eigen_residual
from chain.markov.fundamental import block, by_elimination, by_lu
from chain.report.json_records import solve_record
from tests.boards import gauntlet, naive_of, named, scattered


def precise_powers(board, doublings):
    """One turn, two, four … in 60-digit decimals, over the squares that are reached."""
    naive = naive_of(board)
    states = [*sorted(naive.reachable(naive.resting()) - {None}), None]
    step = np.full((len(states), len(states)), Decimal(0))
    step[-1, -1] = Decimal(1)
    for row, state in enumerate(states[:-1]):
        for chance, _, there, *_ in naive.steps(state):
            step[row, states.index(there)] += Decimal(chance.numerator) / chance.denominator
    powers = [step]
    for _ in range(doublings):
        powers.append(powers[-1] @ powers[-1])
    return powers, np.array([Decimal(state == naive.resting()) for state in states])


def precisely_within(powers, tokens, turns):
    for bit, power in enumerate(powers):
        if turns >> bit & 1:
            tokens = tokens @ power
    return tokens[-1]


TWO_GAUNTLETS = Board(98, gauntlet(1, 8) | gauntlet(49, 8), {"start": 1, "finish": "overshoot"})


@pytest.mark.parametrize("board", [named("gauntlet"), TWO_GAUNTLETS], ids=["one", "two"])
def test_astronomical_medians_and_spreads(board):
    game, naive = solve(board), naive_of(board)
    with localcontext(prec=60):
        powers = precise_powers(board, 45)
        slack = max(1, game.median // 10**11)
        assert precisely_within(*powers, game.median - slack) < 0.5
        assert precisely_within(*powers, game.median + slack - 1) >= 0.5
    assert game.mean == approx(float(naive.mean()), rel=1e-13)
    assert game.sd == approx(math.sqrt(naive.variance()), rel=1e-12)
    assert all(check.passed for check in checks(game))


def test_a_mode_millions_of_turns_away():
    mode = solve(TWO_GAUNTLETS).mode
    with localcontext(prec=60):
        powers = precise_powers(TWO_GAUNTLETS, 22)
        pmf = np.diff([precisely_within(*powers, mode + step) for step in range(-11, 11)])
        assert mode > 1_900_000
        assert 0 < pmf.argmax() < len(pmf) - 1
        assert np.argmax(pmf >= pmf.max() * (1 - Decimal("1e-12"))) == 10


def test_a_race_on_an_astronomical_board():
    game = solve(named("gauntlet"))
    race = chain.race(game, 4)
    assert race.wins == approx([0.25] * 4, rel=1e-10)
    assert race.mean_rounds == approx(game.mean / 4, rel=1e-10)
    assert chain.race(game, 1).mean_rounds == approx(game.mean, rel=1e-12)


def test_an_astronomical_race_with_a_trap():
    jumps = gauntlet(1, 10) | {62: 72} | dict.fromkeys(range(66, 72), 63)
    walled = solve(Board(72, jumps, {"start": 1}))
    assert walled.finishes == approx(1 / 6)
    assert chain.race(walled, 2).nobody == approx(25 / 36, rel=1e-9)


def test_residence_tells_apart_two_nearly_endless_regions():
    board = Board(200, gauntlet(1, 17) | gauntlet(103, 16), {"start": 1, "finish": "overshoot"})
    # The first region leaks six times more slowly, so it holds five times as much.
    assert solve(board).residence.share[:103].sum() == approx(5 / 6, rel=1e-9)


def test_a_mean_too_large_for_a_float_is_refused():
    with pytest.raises(chain.LimitError, match="too large for a floating-point"):
        _ = solve(Board(2_500, gauntlet(1, 410))).mean


def test_a_mean_just_within_a_float():
    game = solve(Board(6 * 380 + 1, gauntlet(1, 380), {"start": 1}))
    assert game.mean == approx((6**381 - 6) / 5, rel=1e-12)
    assert game.sd == approx(game.mean, rel=1e-12)
    assert game.median == approx(game.mean * math.log(2), rel=1e-9)


def test_squares_that_cannot_be_reached_spoil_nothing():
    behind = solve(Board(2_600, gauntlet(1, 410), {"start": 2_590}))
    assert behind.mean == approx(solve(Board(10)).mean, rel=1e-14)
    assert "never reaches" in solve_record(behind)["notes"][0]
    walled = solve(named("wall"), start=21)
    assert (walled.traps, walled.finishes, walled.expected[10]) == ([], 1, math.inf)


def test_a_chance_that_underflows_does_not_hide_the_shortest_game():
    game = solve(Board(10_000))
    assert game.shortest == 1_667
    assert game.pmf(1_667)[-1] == 0


def test_half_of_games_ending_is_a_median_only_if_it_is_reached():
    at_once = Board(9, {1: 9, 2: 3, 4: 3, 5: 3}, {"die": "d2"})
    assert (solve(at_once).finishes, solve(at_once).median) == (0.5, 1)
    assert solve(at_once, die="0,1,2").median is None


def test_a_residence_that_cycles():
    residence = solve(
        Board(6, {5: 1, 3: 1}, {"die": "1,4", "start": 1, "finish": "overshoot"})
    ).residence
    assert residence.decay == approx((0.5 + math.sqrt(1.25)) / 2)
    cycling = solve(Board(7, {3: 1, 6: 7, 5: 7}, {"die": "1,4", "start": 1})).residence
    assert (cycling.decay, cycling.peak) == (approx(0.5), 1)
    assert cycling.share[1:3] == approx([0.5, 0.5])


def test_tied_branches_share_the_residence():
    # A 1 leads to square 3 and a 2 to square 6; from either, a 1 comes back and a 2 wins.
    board = Board(9, {1: 3, 2: 6, 4: 3, 5: 9, 7: 6, 8: 9}, {"die": "d2"})
    assert solve(board).residence.share[[3, 6]] == approx([0.5, 0.5], rel=1e-14)


def test_a_long_chain_of_tied_squares():
    residence = solve(Board(3_000), die="0,1,2", finish="overshoot").residence
    assert (residence.peak, residence.top_ten, residence.decay) == (2_999, 1, approx(1 / 3))


@pytest.mark.parametrize(
    "board",
    [
        scattered(10_000, 1_000, 30),
        scattered(3_000, 400, 3_000),
        scattered(1_000, 100, 40).with_rules(again=True, third="forfeit"),
        Board(10_000, {12: 10}, {"finish": "overshoot"}),
        Board(5_000, {s: s - 25 for s in range(30, 4_990, 20)}, {"finish": "overshoot"}),
    ],
    ids=["short jumps", "long jumps", "forfeit", "one early snake", "one long component"],
)
def test_residence_on_long_boards(board):
    game = solve(board)
    assert game.residence.share.min() >= 0
    assert eigen_residual(game) < 1e-12


def test_residence_of_a_long_board_is_where_long_games_are():
    game = solve(Board(600, {s: s - 25 for s in range(30, 590, 20)}, {"finish": "overshoot"}))
    power = game.Q
    for _ in range(24):
        power = power @ power
        power /= power.max()
    assert game.residence.share[game.transient] == approx(power[0] / power[0].sum(), abs=1e-11)


@pytest.mark.parametrize("reach", [30, 2_000])
def test_elimination_agrees_with_lu(reach):
    solution = solve(scattered(2_000, 200, reach), again=True).solution
    part = block(solution.chain, np.flatnonzero(solution.playing))
    quick, careful = by_lu(part), by_elimination(part)
    assert careful.steps == approx(quick.steps, rel=1e-13)
    row = solution.chain.resting.astype(float)
    assert careful.left(row) == approx(quick.left(row), rel=1e-10)


def test_an_answer_past_its_budget_is_reported_and_the_others_come():
    game = solve(scattered(3_000, 300, 30))
    _ = game.mean, game.expected
    with chain.budget(0):
        values = solve_record(game)
    assert values["mean"] == game.mean
    assert values["median"] is values["residence"] is None
    assert (
        "residence: Where long games live was not computed: it passed the work budget."
        in values["notes"]
    )
    assert game.median > 0  # a larger budget tries again


def test_a_simulation_that_cannot_end_stops_at_its_cap(monkeypatch):
    monkeypatch.setattr(chain.base.limits, "SIMULATED_TURNS", 300)
    simulation = chain.simulate(named("gauntlet"), 100, seed=1)
    assert (simulation.unfinished, simulation.cap, simulation.mean) == (100, 300, None)
    assert not chain.play(named("gauntlet"), seed=1).finished


def test_questions_on_a_board_with_traps():
    game = solve(named("wall"))
    ladder, snake = chain.jumps(game)[:2]
    assert ladder.chance == approx(game.finishes)
    assert (snake.rides, snake.worth) == (math.inf, math.inf)
    assert snake.chance == approx(1 - game.finishes)
    assert chain.loops(game)[0].laps == math.inf
    assert 0 < chain.loops(game)[0].round_again < 1
    assert chain.race(game, 3).nobody == approx((1 - game.finishes) ** 3)
    assert chain.luck(game, 10**15).chance == approx(1 - game.finishes)
    assert chain.long_game_rides(game, 200)[0] < 1e-9
    assert np.isfinite(game.visits[:10]).all() and np.isinf(game.visits[10:15]).all()


def test_a_forfeit_with_a_choice_fills_in_no_more_than_its_squares_would():
    """Reordered, its factors had 3,000,000 entries, and a larger board's took 500 MB."""
    rules = {"again": True, "third": "forfeit", "die": "d4 or d6 or d8"}
    game = solve(Board(1_000, long_jumps(1_000, 1), rules))
    assert game.solution.ordinary.inverse.factors.nnz < 1_000**2
