"""The mathematics, on chains from no board: any odds in any state, turns of any length."""

from fractions import Fraction

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from chain.markov.chain import Chain
from chain.markov.dense import n_matrix, q_matrix
from chain.markov.fractions import exact_mean
from chain.markov.lengths import Lengths
from chain.markov.residence import long_run
from chain.markov.shortest import shortest_steps
from chain.markov.solution import Solution


@st.composite
def chains(draw):
    """A chain, and its matrix worked out apart from it. Mid-turn states can always end the turn."""
    finish, mid_turn = draw(st.integers(1, 5)), draw(st.integers(0, 3))
    states = finish + 1 + mid_turn
    to, odds, matrix = [], [], np.zeros((states, states))
    for state in range(states):
        anywhere = st.integers(0, states - 1)
        targets = [draw(st.integers(0, finish)), draw(anywhere), draw(anywhere)]
        weights = [draw(st.integers(1, 3)), draw(st.integers(0, 3)), draw(st.integers(0, 3))]
        to.append([finish] * 3 if state == finish else targets[::-1])
        odds.append([Fraction(weight, sum(weights)) for weight in weights[::-1]])
        np.add.at(matrix[state], to[-1], np.array(odds[-1], dtype=float))
    position = np.array(draw(st.lists(st.integers(0, 3), min_size=states, max_size=states)))
    start = draw(st.integers(0, finish - 1))
    chances = np.array(odds, dtype=float)
    return Chain(np.array(to), chances, start, finish, position, None, odds.__getitem__), matrix


@given(chains())
def test_any_chain_agrees_with_the_textbook(drawn):
    chain, step = drawn
    rest, mid = slice(chain.finish + 1), slice(chain.finish + 1, None)
    within = np.linalg.inv(np.eye(len(step[mid])) - step[mid, mid])
    turn = step[rest, rest] + step[rest, mid] @ within @ step[mid, rest]
    won = np.array([np.linalg.matrix_power(turn, t)[chain.start, -1] for t in range(21)])
    solution = Solution(chain)
    lengths = Lengths(solution, chain.start)
    assert lengths.head(20).won[:21] == approx(won, abs=1e-13)
    assert solution.finishes == approx(np.linalg.matrix_power(turn, 2**20)[chain.start, -1])
    steps = shortest_steps(chain)
    assert all(chain.chances[each] > 0 for each in steps)
    assert sum(chain.resting[state] for state, _ in steps) == np.argmax(won > 1e-13)
    if not solution.always_ends:
        assert exact_mean(solution) is None and len(solution.traps)
        return
    q = turn[np.ix_(lengths.states, lengths.states)]
    n, start = np.linalg.inv(np.eye(len(q)) - q), lengths.states.tolist().index(chain.start)
    h = n.sum(axis=1)
    assert q_matrix(solution, lengths.states, lengths.states) == approx(q)
    assert n_matrix(lengths.solver, lengths.states, lengths.states, chain.states) == approx(n)
    assert solution.mean == approx(h[start]) == float(exact_mean(solution))
    assert solution.spread() ** 2 == approx((2 * n @ h - h - h * h)[start], abs=1e-9)
    if limit := long_run(solution):
        share = limit.share[lengths.states]
        assert share @ q == approx(limit.decay * share)
        assert limit.decay == approx(abs(np.linalg.eigvals(q)).max(), abs=1e-4)
