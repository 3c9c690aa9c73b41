"""The two scripts that people write for themselves. Neither checks anything.

All peers play one game: start off the board, a d6, an exact finish.
"""

import random
from typing import Any, TypeAlias

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import spsolve

Jumps: TypeAlias = dict[int, int]
Array: TypeAlias = Any
TURNS = 1_000


def step(squares: int, jumps: Jumps, square: int, face: int) -> int:
    landed = square + face
    return square if landed > squares else jumps.get(landed, landed)


def dense_matrix(squares: int, jumps: Jumps) -> Array:
    matrix = np.zeros((squares + 1, squares + 1))
    for square in range(squares + 1):
        for face in range(1, 7):
            matrix[square, step(squares, jumps, square, face)] += 1 / 6
    return matrix


def numpy_means(squares: int, jumps: Jumps) -> Array:
    q = dense_matrix(squares, jumps)[:-1, :-1]
    return np.linalg.solve(np.eye(squares) - q, np.ones(squares))


def numpy_whole(squares: int, jumps: Jumps) -> Array:
    return whole_of(dense_matrix(squares, jumps))


def whole_of(matrix: Array) -> Array:
    q, squares = matrix[:-1, :-1], len(matrix) - 1
    system = np.eye(squares) - q
    means = np.linalg.solve(system, np.ones(squares))
    spread = np.sqrt(np.linalg.solve(system, 2 * means - 1)[0] - means[0] ** 2)
    tokens, won = np.eye(squares + 1)[0], [0.0]
    for _ in range(TURNS):
        tokens = tokens @ matrix
        won.append(tokens[-1])
    pmf = np.diff(won, prepend=0)
    values, vectors = np.linalg.eig(q.T)
    top = values.real.argmax()
    share = np.abs(vectors[:, top]) / np.abs(vectors[:, top]).sum()
    return np.concatenate([means, [spread], pmf, [values[top].real], share])


def numpy_games(squares: int, jumps: Jumps, games: int) -> float:
    turns = 0
    for _ in range(games):
        square = 0
        while square != squares:
            square = step(squares, jumps, square, random.randint(1, 6))
            turns += 1
    return turns / games


def _table(squares: int, jumps: Jumps) -> Array:
    ends = np.arange(squares + 7)
    ends[list(jumps)] = list(jumps.values())
    here = np.arange(squares + 1)[:, None]
    landed = here + np.arange(1, 7)
    return np.where(landed > squares, here, ends[landed])


def sparse_matrix(squares: int, jumps: Jumps) -> Array:
    cells = np.repeat(np.arange(squares + 1), 6), _table(squares, jumps).ravel()
    return sparse.csr_matrix((np.full(len(cells[0]), 1 / 6), cells))


def scipy_means(squares: int, jumps: Jumps) -> Array:
    q = sparse_matrix(squares, jumps)[:-1, :-1]
    return spsolve(sparse.identity(squares, format="csr") - q, np.ones(squares))


def scipy_games(squares: int, jumps: Jumps, games: int) -> float:
    table, dice = _table(squares, jumps), np.random.default_rng()
    tokens, turns = np.zeros(games, dtype=int), 0
    while len(tokens):
        turns += len(tokens)
        tokens = table[tokens, dice.integers(6, size=len(tokens))]
        tokens = tokens[tokens != squares]
    return turns / games
