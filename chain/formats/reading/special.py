"""Special squares: typed lines such as `20 miss a turn`, and a map called `special`.

A square's words are read alike, from a map called `words`.
"""

import re

from chain.base.errors import ChainError
from chain.boards.board import Board
from chain.boards.special import GO_TO, hold_problem, is_effect, read_effect, special_problem
from chain.formats.reading import vocabulary
from chain.formats.reading.ledger import Ledger, Remark, Setting, Special, about, whole
from chain.formats.reading.source import Source
from chain.formats.reading.syntax import NUMBER, Bracket, Item, Token, opened

_LINE = re.compile(r"(?im)^(?=.{0,200}?\d)(?=.{0,200}?[a-z]{2}).{1,200}$")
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
# One square, and all the rest of its line.
SQUARE_AND_TEXT = re.compile(
    r"(?i)[\s*•|-]*+(?:(?:if you )?(?:land(?:ing)? )?on )?(?:(?:square|space|tile|cell) ?#?)?"
    r"""(?P<square>\d{1,9})(?P<sign>\s*+(?:[.:=,;|)\t–—>→-]\s*+)++|\s++)["“']?"""
    r"""(?P<text>[^\W\d_].*?)["”']?[\s,;|]*+$"""
)
_ASK_FACE = "Is {} about a square, and not a roll of the die?"
_WHAT = "a special square"


def without_typed_lines(ledger: Ledger) -> Source:
    """Notes the lines that give only special squares, and blanks them for the other readers."""

    def blanked(line: re.Match[str]) -> str:
        found = _in_line(line[0], line.start())
        if found and _could_be_a_face(found[0], line[0]):
            group = ledger.group(line.start(), "its own line", line.start(), named=False)
            group.special, group.doubt = found, Remark(*line.span(), _ASK_FACE)
        else:
            ledger.special += found
        return " " * len(line[0]) if found else line[0]

    return Source(_LINE.sub(blanked, ledger.source.text))


def _could_be_a_face(special: Special, line: str) -> bool:
    """As the 6 of "Roll again on 6" is."""
    comes_last = special.square.start > special.effect.start and not re.search("(?i)squ|land", line)
    return comes_last and (whole(special.square) or 0) <= 12


def square_and_text(line: re.Match[str], offset: int) -> Special:
    (a, b), (c, d) = line.span("square"), line.span("text")
    square = Token(NUMBER, line["square"], offset + a, offset + b)
    return Special(square, Remark(offset + c, offset + d, line["text"]))


def _in_line(line: str, offset: int) -> list[Special]:
    if (one := SQUARE_AND_TEXT.match(_COMMENT.sub("", line))) and is_effect(one["text"]):
        # "If you land on 4 go to 14" is how people describe a ladder.
        is_jump = re.match(r"(?i)\W*if .*\d\W+go to\D*\d", line)
        return [] if is_jump else [square_and_text(one, offset)]
    if not re.search("(?i)miss|skip|lose|wait|again|extra|another|repeat|well", line):
        return []
    text = _FILLER.sub(lambda match: " " * len(match[0]), _COMMENT.sub("", line)) + " "
    for pattern in (_SQUARES_FIRST, _EFFECT_FIRST):
        found, place = [], len(text) - len(text.lstrip())
        while (match := pattern.match(text, place)) and is_effect(match["effect"]):
            start, end = match.span("effect")
            effect = Remark(offset + start, offset + end, match["effect"])
            for square in re.compile(r"\d+").finditer(text, *match.span("squares")):
                token = Token(NUMBER, square[0], offset + square.start(), offset + square.end())
                found.append(Special(token, effect))
            place = match.end()
        if place == len(text):
            return found
    return []


def took_as_an_end(square: Token, words: str, ledger: Ledger) -> bool:
    """ "1 Start" or "30 Finish". On a later square, "Start" could mean going back there."""
    if re.fullmatch(r"(?i)(?:(?:the )?(?:finish(?: line)?|end|goal)|you win)[!. ]*", words):
        ledger.settings.append(Setting("last", square, declared=False))
    elif whole(square) in (0, 1) and re.fullmatch(r"(?i)(?:start|begin)(?: here)?[!. ]*", words):
        ledger.start = square
    else:
        return False
    return True


def is_named(name: str) -> bool:
    return vocabulary.stems(name) - {"square", "cell", "tile", "const", "let", "var"} == {"special"}


def took(bracket: Bracket, ledger: Ledger, are_words: bool) -> bool:
    """{20: "miss 1"} or {7: "Hop!"}, or such a list. Outside a layout it may be another thing."""
    entries = list(map(_entry, bracket.items))
    fit = all(each and (are_words or is_effect(each.effect.message)) for each in entries)
    if not ledger.is_layout and (not fit or (are_words and ledger.is_program)):
        return False
    example = '7 = "Hop!"' if are_words else '20 = "miss 1" or 25 = "again"'
    for item, entry in zip(bracket.items, entries, strict=True):
        if entry:
            (ledger.words if are_words else ledger.special).append(entry)
        else:
            ledger.refuse(item, f"{{}} is not a square and its text. Write each as {example}.")
    return True


def checked_words(ledger: Ledger, squares: int, from_zero: bool) -> dict[int, str]:
    words: dict[int, str] = {}
    for token, written in ledger.words:
        # Text with escapes in it has no exact place, so the rest of its line is taken.
        line_end = ledger.source.text.find("\n", written.end) % (len(ledger.source.text) + 1)
        ledger.used.append(Remark(token.start, line_end, "a square's words"))
        try:
            words |= Board(squares, words={(whole(token) or 0) + from_zero: written.message}).words
        except ChainError as error:
            ledger.refuse(token, str(error))
    return words


def _entry(item: Item) -> Special | None:
    parts = [token for token in opened(item) if token.kind not in ",:=>"]
    if len(parts) != 2 or parts[0].kind != NUMBER:
        return None
    return Special(parts[0], about(parts[1], parts[1].text))


def highest(ledger: Ledger, from_zero: bool) -> int:
    """Of the squares that are special or have words. An instruction's end may yet be refused."""
    squares = (whole(each.square) or 0 for each in (*ledger.special, *ledger.words))
    return max((square + from_zero for square in squares), default=0)


def checked(ledger: Ledger, board: Board, from_zero: bool) -> dict[int, str]:
    special: dict[int, str] = {}
    for token, written in ledger.special:
        ledger.used += [about(token, _WHAT), written._replace(message=_WHAT)]
        try:
            if (number := whole(token)) is None:
                raise ChainError("{} is not the number of a square.")
            square, effect = number + from_zero, read_effect(written.message.strip(), board.rules)
            if effect.kind == GO_TO and re.search(r"\d", written.message):
                effect = effect.leading(square, effect.end_from(square) + from_zero)
            problem = special_problem(square, effect, board.squares, board.jumps)
            if problem := problem or hold_problem(square, effect, board.rules):
                raise ChainError(problem)
            if special.setdefault(square, str(effect)) != str(effect):
                raise ChainError(f"Square {square} is already “{special[square]}”.")
        except ChainError as error:
            ledger.refuse(token, str(error))
    return special
