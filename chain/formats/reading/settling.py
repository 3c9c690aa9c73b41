"""From the ledger to a checked board, or to the reasons why there is none."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from chain.base import limits
from chain.base.errors import ChainError, quoted
from chain.boards.board import Board
from chain.boards.rules import RULE_NAMES, Rules
from chain.boards.wording import counted, layout_summary
from chain.formats.reading import account, choosing, numbering, settings, sizing, special
from chain.formats.reading.account import Account, Mark, Part
from chain.formats.reading.choosing import Candidate
from chain.formats.reading.ledger import Ledger, Remark
from chain.formats.reading.numbering import Numbering

_NOTHING = "No snakes or ladders were found. Write one jump a line, as in 16 -> 6."
_MOST_PROBLEMS = 1_000


@dataclass(frozen=True)
class Options(Numbering):
    squares: int | None = None
    name: str = ""
    parts: Collection[str] | None = None  # the keys of those to use, if the user has chosen


def settle(ledger: Ledger, options: Options) -> Account:
    source, given = ledger.source, options.squares
    if given is not None:
        given = limits.whole(given, "The number of squares", 2, limits.SQUARES)
    every, doubts = choosing.candidates(ledger, sizing.largest(ledger, given))
    offered = choosing.offered(every, options.parts)
    ledger.questions += doubts if options.parts is None else []
    chosen = [each for each in every if not each.why_not]
    ledger.problems += [fault for each in chosen for fault in each.group.faults]

    found = numbering.jumps_in([pair for each in chosen for pair in each.pairs], options, ledger)
    top = max((max(jump) for _, jump in found), default=0)
    top = max(top, special.highest(ledger, bool(options.from_zero)))
    listed = next((each.group.squares for each in chosen if each.group.squares), None)
    squares = sizing.squares(ledger, given, listed, top, bool(options.from_zero))
    names = {each.group.name for each in chosen}
    ledger.questions += numbering.doubts(source.text, names, squares, options)
    jumps = numbering.checked(found, squares or sizing.USUAL, squares is None, ledger)
    effects = special.checked(ledger, squares or sizing.USUAL, jumps, bool(options.from_zero))
    board, rules = _board(ledger, squares or sizing.USUAL, jumps, effects, options.name)

    if board and (words := special.checked_words(ledger, board.squares, bool(options.from_zero))):
        board = replace(board, words=words)

    marks = _marks(ledger, every)
    left_out = account.left_out_notes(source, marks)
    problems = account.worded(source, ledger.problems[:_MOST_PROBLEMS])
    # A board with no jumps must be meant so: nothing in the text could have been one.
    is_blank = (squares or ledger.lists_jumps) and not (
        ledger.is_program or any(c.jumps for c in every)
    )
    if not (jumps or effects or problems or ledger.questions or is_blank):
        problems = (_NOTHING, *left_out[:5])
    used = [f"Used {_label(each, ledger)}." for each in chosen[: len(offered)] if each.pairs]
    return Account(
        source=source,
        board=None if problems else board,
        summary=layout_summary(board) + " assumed" * (squares is None) if board else "",
        stated_rules=RULE_NAMES if ledger.is_layout else rules,
        parts=tuple(Part(key, _label(c, ledger), not c.why_not) for key, c in offered.items()),
        marks=tuple(marks),
        notes=account.capped([*ledger.notes, *used, *left_out]),
        questions=account.worded(source, ledger.questions[:_MOST_PROBLEMS]),
        problems=problems,
    )


def _board(
    ledger: Ledger, squares: int, jumps: dict[int, int], effects: dict[int, str], name: str
) -> tuple[Board | None, tuple[str, ...]]:
    """The board, and the names of the rules that the text gave."""
    values = settings.values(ledger)
    rules = {rule: values[rule] for rule in RULE_NAMES if rule in values}
    name = values.get("name") or name[: limits.NAME_LENGTH]
    try:
        source, columns = values.get("source", ""), values.get("columns")
        board = Board(squares, jumps, Rules(**rules), name, source, columns, effects)
    except ChainError as error:
        start = min((each.start for each in ledger.settings if each.name in rules), default=0)
        ledger.problems.append(Remark(start, start, str(error)))
        return None, tuple(rules)
    return board, tuple(rules)


def _label(each: Candidate, ledger: Ledger) -> str:
    name = each.group.name if " " in each.group.name else quoted(each.group.name)
    places = [pair.first.start for pair in each.pairs] or [each.group.start]
    first, last = ledger.source.line(min(places)), ledger.source.line(max(places))
    lines = f"line {first}" if first == last else f"lines {first}–{last}"
    return f"{counted(len(each.pairs), 'pair')} from {name}, on {lines}"


def _marks(ledger: Ledger, every: list[Candidate]) -> list[Mark]:
    unused = [
        Remark(
            token.start,
            token.end,
            each.why_not or "in this map 0 means no jump, as does -1 or the square itself",
        )
        for each in every
        if each.why_not or len(each.pairs) < len(each.group.pairs)
        for pair in each.group.pairs
        for token in (pair.first, pair.second)
    ]
    otherwise = (
        "other code, or a comment" if ledger.is_program else "a comment, or no part of a board"
    )
    return account.marks(ledger.source, ledger.used, unused, ledger.left_out, otherwise=otherwise)
