"""One reader for a board in any form that people keep one. Input is parsed, never evaluated.

1. `source` makes text of the bytes.
2. `documents` parses a layout or JSON, `tables` a table, and `syntax` anything else.
3. `lines` finds pairs of squares in typed lines, and `code` and `branches` in scripts and data.
   They write them in the `ledger`, in groups, each with the evidence that it holds jumps.
   `special` finds special squares.
4. `choosing` decides which groups are the board, `numbering` what their numbers mean, and
   `sizing` how large it is.
5. `settling` makes the board, and `account` says what became of every number.
"""

import os
from dataclasses import dataclass
from pathlib import Path

from chain.base import limits
from chain.base.errors import ChainError, LayoutError, quoted
from chain.boards.board import Board
from chain.formats.reading import branches, code, documents, lines, special, syntax, tables
from chain.formats.reading.account import Account
from chain.formats.reading.ledger import Ledger
from chain.formats.reading.settling import Options, settle
from chain.formats.reading.source import Source

__all__ = ["Account", "Options", "Reading", "read", "survey"]


@dataclass(frozen=True)
class Reading:
    board: Board
    summary: str  # "9 ladders, 10 snakes, 100 squares assumed"
    notes: tuple[str, ...]  # what was used, what was left out, and why


def read(
    content: str | bytes | os.PathLike[str],
    squares: int | None = None,
    name: str = "",
    *,
    from_zero: bool | None = None,
    distances: bool | None = None,
) -> Reading:
    """The board in this text or file, and what was understood. `name` is used if it gives none.

    Where an option is None and the text suggests it, that is asked and not guessed.
    """
    if isinstance(content, os.PathLike):
        name, content = name or Path(content).stem, _bytes_of(Path(content))
    if not isinstance(content, str | bytes | bytearray):
        raise ChainError(f"read needs text, bytes or a Path, not {quoted(content)}.")
    account = survey(content, Options(from_zero, distances, squares, name))
    if account.board is None or account.questions:
        raise LayoutError([*account.problems, *account.questions])
    return Reading(account.board, account.summary, account.notes)


def _bytes_of(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(limits.INPUT_BYTES + 1)
    except OSError as error:
        raise ChainError(f"Cannot read {quoted(path)}: {error.strerror}.") from None


def survey(content: str | bytes, options: Options) -> Account:
    """All that is in this text, with its problems and open questions listed and not raised."""
    ledger = Ledger(Source.of(content))
    if (document := documents.parsed(ledger)) is not None:
        code.read_data(document, ledger)
    else:
        whole, ledger.source = ledger.source, special.without_typed_lines(ledger)
        if not tables.read_table(ledger):
            tokens = syntax.tokens(ledger.source)
            lines.read_lines(syntax.statements(tokens, ledger.source), ledger)
            branches.read_branches(tokens, ledger)
        ledger.source = whole
    return settle(ledger, options)
