"""Where squares lie on the drawn board: back and forth from the bottom left."""

import numpy as np

from chain.base.arrays import Ints


def row_count(squares: int, columns: int) -> int:
    return -(-squares // columns)


def centres(squares: int, columns: int) -> Ints:
    """By square: its column and row. Square 0 lies under square 1."""
    row, along = np.divmod(np.arange(-1, squares), columns)
    places: Ints = np.column_stack([np.where(row % 2, columns - 1 - along, along), row])
    return places
