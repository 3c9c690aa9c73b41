"""Layout files: the built-in boards, loading any other, and writing TOML."""

import difflib
import json
import os
from dataclasses import asdict, replace
from functools import cache
from pathlib import Path

from chain.base import limits
from chain.base.errors import ChainError, LayoutError, quoted
from chain.boards.board import Board, default_columns
from chain.formats.reading import Reading, read
from chain.formats.reading.findings import FORMAT

BUILT_IN = ("sixty", "milton-bradley", "milton-bradley-48", "go-blog", "tiny")


@cache
def built_in(name: str) -> Board:
    here = Path(__file__).parent.parent
    # A wheel holds the layouts inside the package; a checkout has them beside it.
    folder = here / "layouts" if (here / "layouts").is_dir() else here.parent / "layouts"
    return read((folder / f"{name}.toml").read_bytes()).board


def load(board: str | os.PathLike[str], squares: int | None = None) -> Board:
    """A built-in board by name, or the board in a file. `squares` corrects its size."""
    return load_reading(board, squares).board


def load_reading(board: str | os.PathLike[str], squares: int | None = None) -> Reading:
    if isinstance(board, str) and board in BUILT_IN:
        found = built_in(board)
        return Reading(found if squares is None else replace(found, squares=squares), "", ())
    path = Path(board)
    try:
        with path.open("rb") as file:
            content = file.read(limits.INPUT_BYTES + 1)
    except FileNotFoundError:
        close = difflib.get_close_matches(str(board), BUILT_IN, n=1)
        fix = f"Did you mean {close[0]}?" if close else f"Built in: {', '.join(BUILT_IN)}."
        raise ChainError(f"There is no built-in board or file {quoted(board)}. {fix}") from None
    except OSError as error:
        raise ChainError(f"Cannot read {quoted(board)}: {error.strerror}.") from None
    try:
        return read(content, squares, name=path.stem)
    except LayoutError as error:
        raise LayoutError(f"{path.name}: {problem}" for problem in error.problems) from None


def to_toml(board: Board) -> str:
    """The board as a layout file, with every rule written out."""

    def value(item: object) -> str:
        return json.dumps("none" if item is None else item, ensure_ascii=False)

    lines = [f"format = {FORMAT}", f"name = {value(board.name)}"]
    if board.source:
        lines.append(f"source = {value(board.source)}")
    lines.append(f"squares = {board.squares}")
    if board.columns != default_columns(board.squares):
        lines.append(f"columns = {board.columns}")
    lines += ["", "[rules]", *(f"{k} = {value(v)}" for k, v in asdict(board.rules).items())]
    lines += ["", "[ladders]", *(f"{a} = {b}" for a, b in board.jumps.items() if b > a)]
    lines += ["", "[snakes]", *(f"{a} = {b}" for a, b in board.jumps.items() if b < a)]
    return "\n".join(lines) + "\n"
