"""Where squares lie on the drawn board. Every shape begins at the bottom left, and goes right."""

from functools import lru_cache

import numpy as np

from chain.base.arrays import Ints, frozen

ZIGZAG, ROWS, SPIRAL = SHAPES = "zigzag", "rows", "spiral"


def row_count(squares: int, columns: int) -> int:
    return -(-squares // columns)


@lru_cache(maxsize=8)
def centres(squares: int, columns: int, shape: str) -> Ints:
    """By square: its column and row. Square 0 lies under square 1."""
    row, column = np.divmod(np.arange(squares), columns)
    if shape == ZIGZAG:
        column = np.where(row % 2, columns - 1 - column, column)
    elif shape == SPIRAL:
        row, column = np.divmod(_inwards(row_count(squares, columns), columns)[:squares], columns)
    return frozen(np.vstack([[0, -1], np.column_stack([column, row])]))


def _inwards(rows: int, columns: int) -> Ints:
    """The cells, as the bottom row is peeled off again and again from a grid that is turned."""
    left, peeled = np.arange(rows * columns).reshape(rows, columns), []
    while left.size:
        peeled.append(left[0])
        left = np.rot90(left[1:])
    return np.concatenate(peeled)


def cells(squares: int, columns: int, shape: str) -> Ints:
    """By row, from square 0's, and by column: the square there, or −1."""
    table = np.full((row_count(squares, columns) + 1, columns), -1)
    column, row = centres(squares, columns, shape).T
    table[row + 1, column] = np.arange(squares + 1)
    return table
