"""The same work in snakechain and in each library. Imports are local: each has its environment."""

from collections.abc import Callable
from typing import Any

import numpy as np

from benchmarks import scripts
from benchmarks.scripts import TURNS, Array, Jumps, step


def our_means(squares: int, jumps: Jumps) -> Array:
    import chain

    return chain.solve(chain.Board(squares, jumps)).expected[:-1]


def our_whole(squares: int, jumps: Jumps) -> Array:
    import chain

    return whole_answer(chain.Board(squares, jumps))


def whole_answer(board: Any) -> Array:
    import chain

    game = chain.solve(board)
    assert game.residence and game.sd
    parts = game.expected[:-1], [game.sd], game.pmf(TURNS), [game.residence.decay]
    return np.concatenate([*parts, game.residence.share[:-1]])


def our_games(squares: int, jumps: Jumps, games: int) -> float:
    import chain

    with chain.budget(60):
        simulation = chain.simulate(chain.Board(squares, jumps), games)
    assert simulation.mean and not simulation.unfinished
    return simulation.mean


def _storm_model(squares: int, jumps: Jumps) -> Any:
    from stormpy import datastructures, models

    builder = datastructures.SparseMatrixBuilder(squares + 1, squares + 1)
    for square in range(squares + 1):
        targets = [step(squares, jumps, square, face) for face in range(1, 7)]
        for target in sorted(set(targets)):
            builder.add_next_value(square, target, targets.count(target) / 6)
    labels = models.StateLabeling(squares + 1)
    for label, square in (("init", 0), ("done", squares)):
        labels.add_label(label)
        labels.add_label_to_state(label, square)
    turns = models.SparseRewardModel(optional_state_reward_vector=[1.0] * squares + [0.0])
    parts = models.SparseModelComponents(builder.build(), labels, {"turns": turns})
    return models.SparseDtmc(parts)


def storm_means(squares: int, jumps: Jumps) -> Array:
    import stormpy

    question = stormpy.parse_properties('R=? [F "done"]')[0]
    exact = stormpy.environments.exact()
    result = stormpy.model_checking(_storm_model(squares, jumps), question, environment=exact)
    return np.array(result.get_finite_value_vector())[:-1]


def storm_games(squares: int, jumps: Jumps, games: int) -> float:
    from stormpy.simulator import create_simulator

    simulator, turns = create_simulator(_storm_model(squares, jumps)), 0
    for _ in range(games):
        simulator.restart()
        while not simulator.is_done():
            simulator.step()
            turns += 1
    return turns / games


def quantecon_means(squares: int, jumps: Jumps) -> Array:
    from quantecon.markov import DiscreteDP

    # It insists on a discount below 1, which doubling Q cancels.
    doubled, only = 2 * scripts.sparse_matrix(squares, jumps)[:-1, :-1], np.zeros(squares, int)
    problem = DiscreteDP(np.ones(squares), doubled, 0.5, np.arange(squares), only)
    return problem.evaluate_policy(only)


def quantecon_games(squares: int, jumps: Jumps, games: int) -> float:
    from quantecon import MarkovChain

    markov, tokens, turns = (
        MarkovChain(scripts.sparse_matrix(squares, jumps)),
        np.zeros(games, int),
        0,
    )
    while len(tokens):
        paths = markov.simulate_indices(33, init=tokens)
        turns += int((paths[:, :-1] != squares).sum())
        tokens = paths[paths[:, -1] != squares, -1]
    return turns / games


def pydtmc_means(squares: int, jumps: Jumps) -> Array:
    from pydtmc import MarkovChain

    matrix = scripts.dense_matrix(squares, jumps)
    matrix[-1, -1] = 1  # six sixths fall just short, and it then finds no absorbing state
    return MarkovChain(matrix).absorption_times("mean")


def pydtmc_games(squares: int, jumps: Jumps, games: int) -> float:
    from pydtmc import MarkovChain

    markov = MarkovChain(scripts.dense_matrix(squares, jumps))
    walks = (markov.simulate(10**6, 0, squares, output_indices=True) for _ in range(games))
    return sum(len(walk) - 1 for walk in walks) / games


def icepool_means(squares: int, jumps: Jumps) -> Array:
    """From the start alone: it has no call for every square."""
    import icepool

    def move(square: int, face: int) -> int:
        return step(squares, jumps, square, face)

    library: Any = icepool
    return np.array([float(library.Die([0]).mean_time_to_absorb(move, library.d6))])


def icepool_games(squares: int, jumps: Jumps, games: int) -> float:
    import icepool

    turns = 0
    for _ in range(games):
        square = 0
        while square != squares:
            square, turns = step(squares, jumps, square, icepool.d6.sample()), turns + 1
    return turns / games


OURS = "snakechain"
WORK: dict[str, dict[str, Callable[..., Any]]] = {
    "means": {
        OURS: our_means,
        "numpy script": scripts.numpy_means,
        "scipy script": scripts.scipy_means,
        "stormpy": storm_means,
        "QuantEcon": quantecon_means,
        "PyDTMC": pydtmc_means,
        "icepool": icepool_means,
    },
    "games": {
        OURS: our_games,
        "numpy script": scripts.numpy_games,
        "scipy script": scripts.scipy_games,
        "stormpy": storm_games,
        "QuantEcon": quantecon_games,
        "PyDTMC": pydtmc_games,
        "icepool": icepool_games,
    },
}
