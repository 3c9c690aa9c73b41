"""One reader for a board in any form that people keep one. Input is parsed, never evaluated.

It is silent only if nothing doubtful is left. A miss is mended by asking, not by a new word.

1. `source` makes text of the bytes.
2. `documents` parses a layout or JSON, `tables` and `columns` a table, and `syntax` anything else.
3. `lines` finds pairs of squares in typed lines, and `code` and `branches` in scripts and data.
   They write them in the `ledger`, in groups, each with the evidence that it holds jumps.
   `special` finds special squares.
4. `choosing` decides which groups are the board, `numbering` what their numbers mean, and
   `sizing` how large it is.
5. `settling` makes the board, and `account` says what became of every number.
"""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from chain.base import limits
from chain.base.errors import ChainError, LayoutError, quoted
from chain.boards.board import Board
from chain.boards.declaring import one_of
from chain.formats.reading import branches, code, documents, lines, special, syntax, tables
from chain.formats.reading.account import Account
from chain.formats.reading.columns import ROLES
from chain.formats.reading.ledger import Ledger
from chain.formats.reading.settling import Options, settle
from chain.formats.reading.source import Source, decoded

__all__ = [
    "Account",
    "Options",
    "Reading",
    "bytes_of",
    "read",
    "read_with",
    "roles_in",
    "survey",
    "ticks_in",
]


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
    parts: str | Iterable[int] | None = None,
    columns: str | Iterable[str] | None = None,
) -> Reading:
    """The board in this text or file, and what was understood. `name` is used if it gives none.

    Where an option is None and the text leaves a doubt, that is asked and not guessed.
    """
    answers = ticks_in(parts), roles_in(columns)
    return read_with(content, Options(from_zero, distances, squares, name, *answers))


def ticks_in(parts: str | Iterable[int] | None) -> list[int] | None:
    listed = parts.replace(",", " ").split() if isinstance(parts, str) else parts
    return None if listed is None else [limits.whole(n, "A part", 1, 10**6) for n in listed]


def roles_in(columns: str | Iterable[str] | None) -> list[str] | None:
    listed = columns.split(",") if isinstance(columns, str) else columns
    return None if listed is None else [one_of(role, "A column", *ROLES) for role in listed]


def read_with(content: str | bytes | os.PathLike[str], options: Options) -> Reading:
    if isinstance(content, os.PathLike):
        options = replace(options, name=options.name or Path(content).stem)
        content = bytes_of(Path(content))
    if not isinstance(content, str | bytes | bytearray):
        raise ChainError(f"read needs text, bytes or a Path, not {quoted(content)}.")
    account = survey(content, options)
    limits.whole(max(options.parts or [0]), "A part of this text", 0, len(account.parts))
    if account.board is None or account.questions:
        raise LayoutError([*account.problems, *account.questions, *_how_to_answer(account)])
    return Reading(account.board, account.summary, account.notes)


def _how_to_answer(account: Account) -> Iterator[str]:
    if account.sheet and account.sheet.is_in_doubt:
        guess = ",".join(account.sheet.roles)
        yield f"Say what each column is ({', '.join(ROLES)}), as in --columns {guess}."
    if account.parts_in_doubt:
        guess = ",".join(f"{number}" for number, part in enumerate(account.parts, 1) if part.used)
        yield f"Say which of these parts to use, as in --parts {guess or 1}:"
        yield from (f"  {number}: {part.label}" for number, part in enumerate(account.parts, 1))


def bytes_of(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(limits.INPUT_BYTES + 1)
    except OSError as error:
        raise ChainError(f"Cannot read {quoted(path)}: {error.strerror}.") from None


def survey(content: str | bytes, options: Options) -> Account:
    """All that is in this text, with its problems and open questions listed and not raised."""
    ledger = Ledger(Source(documents.notebook_code(decoded(content))))
    if (document := documents.parsed(ledger)) is not None:
        code.read_data(document, ledger)
    else:
        whole, ledger.source = ledger.source, special.without_typed_lines(ledger)
        if not tables.read_table(ledger, options.columns):
            tokens = syntax.tokens(ledger.source)
            lines.Lines(syntax.statements(tokens, ledger.source), ledger).read()
            branches.read_branches(tokens, ledger)
        ledger.source = whole
    return settle(ledger, options)
