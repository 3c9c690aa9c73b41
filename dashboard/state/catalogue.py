"""The boards in the picker: the built-in ones, and an operator's own."""

import logging
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import urlencode

import chain
from chain import Board
from dashboard.components.page import Updates
from dashboard.state import links as address

log = logging.getLogger("snakechain")


def catalogue(folder: Path | None = None) -> dict[str, Board]:
    """Boards by the address that chooses each. The folder is read once, here, and never again."""
    boards = [chain.load(name) for name in chain.BUILT_IN]
    if folder is not None and not folder.is_dir():
        raise chain.ChainError(f"The folder of boards, {folder}, does not exist.")
    for path in sorted(folder.iterdir()) if folder else []:
        if path.is_file() and not path.name.startswith("."):
            try:
                board = chain.load(path)
                address.check_drawable(board)
                boards.append(board)
            except chain.ChainError as error:
                log.warning("Skipped the board %s: %s", path, error)
    return {urlencode(address.game_fields(board)): board for board in boards}


def picker_updates(name: str, boards: Mapping[str, Board], current: Board) -> Updates:
    labels = {choice: board.name for choice, board in boards.items()}

    def is_current(board: Board) -> bool:
        return all(
            getattr(board, key) == getattr(current, key) for key in ("name", "squares", "jumps")
        )

    chosen = next((choice for choice, board in boards.items() if is_current(board)), "current")
    labels.setdefault(chosen, current.name)
    options = [{"value": value, "label": label} for value, label in labels.items()]
    return {f"{name}.options": options, f"{name}.value": chosen}
