"""The boards in the picker: the built-in ones, and an operator's own."""

import logging
from pathlib import Path

import chain
from chain import Board
from dashboard.state import links

log = logging.getLogger("snakechain")
_CHUTES_AND_LADDERS = ("milton-bradley", "milton-bradley-48")


def catalogue(folder: Path | None = None) -> list[Board]:
    """The folder is read once, here, and never again."""
    boards = [chain.load(name) for name in chain.BUILT_IN]
    for path in sorted(folder.iterdir()) if folder else []:
        if path.is_file() and not path.name.startswith("."):
            try:
                board = chain.load(path)
                links.check_drawable(board)
                boards.append(board)
            except chain.ChainError as error:
                log.warning("Skipped the board %s: %s", path, error)
    return boards


def title(board: Board) -> str:
    """For the picker: what is on the box, and then the printing."""
    is_boxed = board.name in (chain.load(name).name for name in _CHUTES_AND_LADDERS)
    return f"Chutes and Ladders: {board.name}" if is_boxed else board.name
