"""Special squares: typed lines such as `20 miss a turn`, and a map called `special`.

A square's words are read alike, from a map called `words`.
"""

import re

from chain.base.errors import ChainError
from chain.boards.board import Board
from chain.boards.special import is_effect, read_effect, special_problem
from chain.formats.reading import vocabulary
from chain.formats.reading.ledger import Ledger, Remark, Special, whole
from chain.formats.reading.source import Source
from chain.formats.reading.syntax import NUMBER, Bracket, Item, Token, opened

_LINE = re.compile(
    r"(?im)^(?=.{0,200}?\d)(?=.{0,200}?(?:miss|skip|lose|wait|again|extra|another)).{1,200}$"
)
_COMMENT = re.compile(r"(?:#(?!\d)|//).*")
_FILLER = re.compile(
    r"""(?i)["“”'‘’|*•:=;,()\t>→–—]|(?<![a-z])-(?!\d)"""
    r"|\b(?:special|squares?|spaces?|cells?|tiles?|land(?:ing)?|on|at|and|if|is|you)\b"
)
_SQUARES = r"(?:\d{1,9}[.]? ++)++"
# Squares and then their effect, perhaps several times over; or one effect and then its squares.
_SQUARES_FIRST = re.compile(
    rf"(?i)(?P<squares>{_SQUARES})"
    r"(?P<effect>[a-z][a-z _-]*+(?:-?\d++ *+(?:turns?|goes|go|rounds?|(?=$|\d)))?[.! ]*+)"
)
_EFFECT_FIRST = re.compile(
    rf"(?i)(?P<effect>[a-z][a-z _-]*+(?:\d++ ++(?:turns?|goes|rounds?) ++)?)(?P<squares>{_SQUARES})"
)
_WHAT = "a special square"


def without_typed_lines(ledger: Ledger) -> Source:
    """Notes the lines that give only special squares, and blanks them for the other readers."""

    def blanked(line: re.Match[str]) -> str:
        found = _in_line(line[0], line.start())
        ledger.special += found
        return " " * len(line[0]) if found else line[0]

    return Source(_LINE.sub(blanked, ledger.source.text))


def _in_line(line: str, offset: int) -> list[Special]:
    text = _FILLER.sub(lambda match: " " * len(match[0]), _COMMENT.sub("", line)) + " "
    for pattern in (_SQUARES_FIRST, _EFFECT_FIRST):
        found, place = [], len(text) - len(text.lstrip())
        while (match := pattern.match(text, place)) and is_effect(match["effect"]):
            effect = Remark(
                offset + match.start("effect"), offset + match.end("effect"), match["effect"]
            )
            for square in re.compile(r"\d+").finditer(text, *match.span("squares")):
                token = Token(NUMBER, square[0], offset + square.start(), offset + square.end())
                found.append(Special(token, effect))
            place = match.end()
        if place == len(text):
            return found
    return []


def is_named(name: str) -> bool:
    return vocabulary.stems(name) - {"square", "cell", "tile", "const", "let", "var"} == {"special"}


def took(bracket: Bracket, ledger: Ledger) -> bool:
    """{20: "miss 1"}, or a list of such pairs. Outside a layout it may be something else."""
    entries = [_entry(item) for item in bracket.items]
    if not ledger.is_layout and not all(
        each and is_effect(each.effect.message) for each in entries
    ):
        return False
    for item, entry in zip(bracket.items, entries, strict=True):
        if entry:
            ledger.special.append(entry)
        else:
            message = '{} is not a special square. Write each as 20 = "miss 1" or 25 = "again".'
            ledger.problems.append(Remark(item[0].start, item[-1].end, message))
    return True


def took_words(bracket: Bracket, ledger: Ledger) -> bool:
    """{7: "Hop!"}. Outside a layout it may be something else."""
    entries = list(map(_entry, bracket.items))
    if ledger.is_layout and not all(entries):
        message = 'Write each square\'s words as 7 = "Hop!", not as {}.'
        ledger.problems.append(Remark(bracket.start, bracket.end, message))
    elif ledger.is_program or not all(entries):
        return False
    ledger.words += filter(None, entries)
    # Text with escapes in it has no exact place, so the rest of its line is taken.
    line_end = (ledger.source.text + "\n").index("\n", bracket.end)
    ledger.used.append(Remark(bracket.start, line_end, "a square's words"))
    return True


def checked_words(ledger: Ledger, squares: int, from_zero: bool) -> dict[int, str]:
    words: dict[int, str] = {}
    for token, written in ledger.words:
        try:
            words |= Board(squares, words={(whole(token) or 0) + from_zero: written.message}).words
        except ChainError as error:
            ledger.refuse(token, str(error))
    return words


def _entry(item: Item) -> Special | None:
    parts = [token for token in opened(item) if token.kind not in ",:=>"]
    if len(parts) != 2 or parts[0].kind != NUMBER:
        return None
    return Special(parts[0], Remark(parts[1].start, parts[1].end, parts[1].text))


def highest(ledger: Ledger, from_zero: bool) -> int:
    return max(((whole(each.square) or 0) + from_zero for each in ledger.special), default=0)


def checked(ledger: Ledger, squares: int, jumps: dict[int, int], from_zero: bool) -> dict[int, str]:
    special: dict[int, str] = {}
    for token, written in ledger.special:
        ledger.used += [Remark(token.start, token.end, _WHAT), written._replace(message=_WHAT)]
        try:
            if (number := whole(token)) is None:
                raise ChainError("{} is not the number of a square.")
            square, effect = number + from_zero, read_effect(written.message.strip())
            if problem := special_problem(square, squares, jumps):
                raise ChainError(problem)
            if special.setdefault(square, effect) != effect:
                raise ChainError(f"Square {square} is already “{special[square]}”.")
        except ChainError as error:
            ledger.refuse(token, str(error))
    return special
