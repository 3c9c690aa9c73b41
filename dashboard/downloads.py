"""Files to download."""

import csv
import io
import math
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence

import numpy as np

import chain
from chain import Board, Game
from chain.analysis.matrices import Matrices
from chain.base import budgets
from chain.boards.wording import rules_line
from chain.markov.turns import BATCH
from dashboard.figures.lengths import Bins, horizon

_MOST_TURN_ROWS = 10_000
_MOST_MATRIX_ROWS = 1_001


def file_stem(board: Board) -> str:
    """Letters, digits and hyphens only, so that a name cannot be a path or an extension."""
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", board.name).lower())
    return f"{'-'.join(words)[:50] or 'board'}-{board.rules.finish}"


def as_text(cell: str) -> str:
    """A spreadsheet would run a cell that begins like a formula; an apostrophe keeps it text."""
    return re.sub(r"(^|[;,])(\s*[\"=+\-@])", r"\1'\2", cell)


def csv_text(board: Board, heads: Sequence[object], rows: Iterable[Sequence[object]]) -> str:
    """The first row's last two cells say which board and rules the numbers belong to."""
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow([*heads, "board", "rules"])
    about = [as_text(board.name), rules_line(board.rules).replace(" · ", "; ")]
    for row in rows:
        budgets.check()
        writer.writerow([*row, *about])
        about = ["", ""]
    return "\ufeff" + out.getvalue()  # the mark makes Excel read UTF-8


def distribution_csv(game: Game) -> str:
    last = horizon(game, 1 - 1e-9)
    if last <= _MOST_TURN_ROWS:
        pmf = game.pmf(last)
        rows = zip(range(last + 1), pmf.tolist(), np.cumsum(pmf).tolist(), strict=True)
        return csv_text(game.board, ["turns", "chance", "cumulative"], rows)
    bins = Bins.up_to(last)
    within = [game.within(bins.width * i) for i in range(bins.count + 1)]
    ranges = [
        (bins.width * i + 1, bins.width * (i + 1), within[i + 1] - within[i], within[i + 1])
        for i in range(bins.count)
    ]
    return csv_text(game.board, ["from_turns", "to_turns", "chance", "cumulative"], ranges)


def squares_csv(game: Game) -> str:
    squares = range(game.board.squares + 1)
    residence = game.residence.share.tolist() if game.residence else [""] * len(squares)
    ends = [game.board.jumps.get(square, "") for square in squares]
    expected = ["" if math.isnan(turns) else turns for turns in game.expected.tolist()]
    rows = zip(squares, ends, expected, game.visits.tolist(), residence, strict=True)
    return csv_text(
        game.board, ["square", "jump_to", "expected_turns", "visits", "residence"], rows
    )


def matrix_csv(game: Game) -> str:
    squares, states = game.labels, game.lengths.states

    def rows() -> Iterable[list[object]]:
        """A few at a time: the whole of Q can take 50 MB."""
        for first in range(0, len(states), BATCH):
            batch = game.by_turn.turns.rows(states[first : first + BATCH])[:, states]
            for square, row in zip(squares[first:], batch, strict=False):
                line: list[object] = ["0"] * len(row)
                for column in np.flatnonzero(row).tolist():
                    line[column] = float(row[column])
                yield [square, *line]

    return csv_text(game.board, ["from", *squares], rows())


def layout_csv(board: Board) -> str:
    ends = board.jumps.items()
    rows = [
        *(("ladder" if end > start else "snake", start, end, "") for start, end in ends),
        *(("special", square, "", effect) for square, effect in board.special.items()),
        *(("words", square, "", as_text(text)) for square, text in board.words.items()),
    ]
    return csv_text(board, ["type", "from", "to", "text"], rows)


def numbers_csv(matrices: Matrices, name: str) -> str:
    """Only numbers, under one line that numpy takes for a comment and pandas for the header."""
    board, labels = matrices.game.board, matrices.labels(name)
    if name != "h" and len(labels) > _MOST_MATRIX_ROWS:
        raise chain.LimitError(
            f"The page has a limit of {_MOST_MATRIX_ROWS:,} rows for this file, and {name} has "
            f"{len(labels):,}. Share has a larger Q, and the library has them all."
        )
    values, about = matrices.floats(name), f"{name} of {board.name}; {rules_line(board.rules)};"
    heads = labels
    if name == "h":
        squares = matrices.game.moves.square[matrices.states(name)]
        values, heads = np.column_stack([squares, values]), ["square", "h"]
    header = [
        re.sub('[,"]', " ", each)
        for each in (f"# {as_text(about)} {heads[0] if heads else ''}", *heads[1:])
    ]
    rows = (",".join(repr(value).removesuffix(".0") for value in row) for row in values.tolist())
    return "\n".join([",".join(header).replace(" · ", "; "), *rows, ""])


FILES: dict[str, tuple[str, Callable[[Game], str]]] = {
    "layout.toml": ("Layout (TOML)", lambda game: chain.to_toml(game.board)),
    "distribution.csv": ("Distribution (CSV)", distribution_csv),
    "squares.csv": ("Figures by square (CSV)", squares_csv),
    "Q.csv": ("Q (CSV)", matrix_csv),
}
