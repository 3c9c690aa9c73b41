"""The server's only memory: a bounded cache of solved games."""

from functools import lru_cache

from chain import Board, ChainError, Game, solve

_SMALL_SQUARES = 150
_SHORT_MEAN = 500


def solved(board: Board) -> Game:
    """Many ordinary games are kept, but few large or very long ones: those hold megabytes."""
    return (ordinary_game(board) if board.squares <= _SMALL_SQUARES else None) or heavy_game(board)


@lru_cache(maxsize=128)
def ordinary_game(board: Board) -> Game | None:
    game = solve(board)
    try:
        return game if game.mean < _SHORT_MEAN else None
    except ChainError:
        return None


@lru_cache(maxsize=4)
def heavy_game(board: Board) -> Game:
    return solve(board)
