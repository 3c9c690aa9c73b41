"""The editor's actions. Each makes a new board from the current one, or says why it cannot."""

from collections.abc import Iterable
from dataclasses import replace

from chain import Board, ChainError
from chain.base import limits
from chain.base.arrays import Jump
from chain.boards.board import default_columns
from dashboard.components.page import Action, Outcome, Scene
from dashboard.state import links as address
from dashboard.state.links import Fields

_EDITED = " (edited)"
UNSELECTED: address.Changes = {"pick": None, "grab": None}


def _changed(board: Board) -> Outcome:
    return Outcome({"edit-problem": ""}, go=address.game_changes(board) | UNSELECTED)


def _with_jumps(board: Board, without: int | None, added: Iterable[Jump] = ()) -> Outcome:
    jumps = [*(jump for jump in board.jumps.items() if jump[0] != without), *added]
    edited = Board(board.squares, jumps, board.rules, board.name, board.source, board.columns)
    return _changed(board if edited == board else _marked(edited))


def _marked(board: Board) -> Board:
    """A changed board is no longer the one that its name and source describe."""
    name = board.name.removesuffix(_EDITED)[: limits.NAME_LENGTH - len(_EDITED)] + _EDITED
    return replace(board, name=name if board.source else board.name, source="")


def _square(args: Fields, key: str, what: str) -> int:
    return limits.whole(args.get(key, ""), what, 0, limits.SQUARES)


def _click(scene: Scene, args: Fields) -> Outcome:
    board, square = scene.board, _square(args, "square", "The square")
    picked = scene.square("pick", range(1, board.squares))
    if picked is None:
        if not 0 < square < board.squares:
            raise ChainError(f"No jump can start on square {square}. Choose another.")
        return Outcome({"edit-problem": ""}, go={"pick": str(square), "grab": None})
    if square == picked:
        return Outcome({"edit-problem": ""}, go=UNSELECTED)
    moving_start = scene.fields.get("grab") == "start" and picked in board.jumps
    return _with_jumps(
        board, picked, [(square, board.jumps[picked]) if moving_start else (picked, square)]
    )


def _remove(scene: Scene, args: Fields) -> Outcome:
    return _with_jumps(scene.board, _square(args, "old", "The square"))


def _save_row(scene: Scene, args: Fields) -> Outcome:
    jump = _square(args, "from", "“From”"), _square(args, "to", "“To”")
    if "old" in args:
        return _with_jumps(scene.board, _square(args, "old", "The square"), [jump])
    outcome = _with_jumps(scene.board, None, [jump])
    return replace(outcome, updates=outcome.updates | {"new-from.value": "", "new-to.value": ""})


def _resize(scene: Scene, args: Fields) -> Outcome:
    board = scene.board
    squares = limits.whole(
        args.get("squares", ""), "The number of squares", 2, address.PAGE_SQUARES
    )
    columns = limits.whole(
        args.get("columns") or default_columns(squares), "The number of columns", 1, squares
    )
    resized = replace(board, squares=squares, columns=columns, name=args.get("name", board.name))
    return _changed(
        _marked(resized) if squares != board.squares and resized.name == board.name else resized
    )


def _blank(scene: Scene, _: Fields) -> Outcome:
    return _changed(replace(scene.board, jumps={}, name="My board", source=""))


ACTIONS = {
    name: Action(perform, says="edit-problem")
    for name, perform in {
        "click-square": _click,
        "remove-jump": _remove,
        "save-jump": _save_row,
        "resize": _resize,
        "blank": _blank,
    }.items()
}
