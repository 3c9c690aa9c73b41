"""How many squares the board has. A script's SIZE may be its squares, its side or its pixels."""

from dataclasses import dataclass

from chain.base import limits
from chain.base.errors import ChainError
from chain.formats.reading.account import SIZE
from chain.formats.reading.ledger import Ledger, Remark, Setting, whole
from chain.formats.reading.syntax import NUMBER, Token
from chain.formats.reading.vocabulary import SIZES

USUAL = 100
_ROOMY = 225  # a larger SIZE, far beyond every jump, is taken for pixels


@dataclass(frozen=True)
class Size:
    squares: int | None = None
    given_by: Setting | None = None
    note: str = ""
    doubt: Remark | None = None


def _value(setting: Setting) -> int:
    return whole(Token(NUMBER, setting.value.replace(",", "").replace("_", ""), 0, 0)) or 0


def largest(ledger: Ledger, given: int | None) -> int:
    """The highest square that an unnamed list could hold, and still be jumps."""
    stated = [_value(s) for s in ledger.settings if s.name in ("squares", "size", "last")]
    listed = [group.squares or 0 for group in ledger.groups.values()]
    return min(
        max(given or 0, _ROOMY, *listed, *(n for n in stated if n <= 400 or not ledger.is_program)),
        limits.SQUARES,
    )


def squares(
    ledger: Ledger, given: int | None, listed: int | None, top: int, from_zero: bool
) -> int | None:
    """The user's size, or else the text's; None if there is neither.

    `listed` is the length of a list of every square, and `top` the highest that a jump uses.
    """
    size = _named(ledger, top, from_zero)
    stated = size.squares if size.given_by else listed
    if given:
        if stated not in (None, given):
            ledger.notes.append(
                f"The text gives {stated:,} squares, and {given:,} were used instead."
            )
        return given
    ledger.questions += [size.doubt] if size.doubt else []
    ledger.notes += [size.note] if size.note else []
    if size.given_by:
        ledger.used.append(Remark(size.given_by.start, size.given_by.end, SIZE))
        try:
            limits.whole(stated or size.given_by.value, "The number of squares", 2, limits.SQUARES)
        except ChainError as error:
            ledger.refuse(size.given_by, str(error))
            return limits.SQUARES
    return stated


def _named(ledger: Ledger, top: int, from_zero: bool) -> Size:
    columns = next((_value(s) for s in ledger.settings if s.name == "columns"), 0)
    sure: dict[int, Size] = {}
    likely: dict[int, Size] = {}
    for setting in (s for s in ledger.settings if s.name in SIZES):
        name, value, note = setting.name, _value(setting), ""
        value += from_zero and name == "last"
        if name == "rows":
            value, note = (
                value * columns,
                f"{value} rows of {columns} make {value * columns} squares.",
            )
        elif name == "size" and value < top <= value**2 and value <= 30:
            value, note = value**2, f"A size of {value} was read as {value} × {value} squares."
        found = Size(value, setting, note)
        if name != "rows" and (setting.declared or (name == "squares" and not ledger.is_program)):
            sure.setdefault(value, found)
        elif name in ("perhaps", "rows") or (ledger.is_program and value % 100 == 1):
            if top <= value <= 1.35 * top and value % 10 != 1:
                likely.setdefault(value, found)
        elif top <= value <= max(2 * top, _ROOMY) or (not top and not ledger.is_program):
            sure.setdefault(value, found)
    first, *others = (sure or likely or {0: Size()}).values()
    if first.given_by is None:
        return first
    at = first.given_by.start, first.given_by.end
    if others:
        doubt = (
            f"Does the board have {first.squares} squares or {others[0].squares}? Give the number "
            "of squares."
        )
        return Size(first.squares, first.given_by, first.note, Remark(*at, doubt))
    if (
        ledger.is_program
        and 90 <= top <= USUAL < (first.squares or 0)
        and first.given_by.name != "squares"
    ):
        doubt = f"Is {{}} the number of squares, or are there {USUAL}? Give the number of squares."
        return Size(first.squares, first.given_by, first.note, Remark(*at, doubt))
    return first
