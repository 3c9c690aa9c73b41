"""A board written as control flow: `if square == 16: square = 6`, or `case 16: return 6`."""

from chain.formats.reading import vocabulary
from chain.formats.reading.ledger import Ledger, Pair, Remark, whole
from chain.formats.reading.syntax import COMMENT, NUMBER, WORD, Token

_REACH = 60  # tokens from a test to what it does
_NEXT_TEST = {"if", "elif", "elseif", "elsif", "else", "case", "when", "default", "break"}
_STEPS = {"=": 0, "+=": 1, "-=": -1}


def read_branches(tokens: list[Token], ledger: Ledger) -> None:
    for token in tokens:
        if token.kind == COMMENT and token.text.startswith("/*") and not token.text.endswith("*/"):
            ledger.problems.append(
                Remark(token.start, token.start + 2, "The comment {} is never closed.")
            )
    flat = [token for token in tokens if token.kind != COMMENT]
    subject, unmet = "", []
    for index, token in enumerate(flat[:-1]):
        if token.text == "switch":
            subject = next((t.text for t in flat[index + 1 : index + 4] if t.kind == WORD), "")
        if flat[index + 1].kind != NUMBER or token.text not in ("==", "===", "case", "when"):
            continue
        tested = subject if token.kind == WORD else _name_before(flat, index)
        square, body = flat[index + 1], flat[index + 2 : index + 2 + _REACH]
        if outcome := _outcome(body, tested):
            changed, number, step = outcome
            group = ledger.group(
                ("branch", tested, changed), f"the tests of {tested}", square.start, False, "code"
            )
            group.pairs.append(Pair(square, number, step=step))
        else:
            unmet.append((tested, square))
    _note_gaps(unmet, ledger)


def _name_before(flat: list[Token], index: int) -> str:
    """`pos`, also in `pos[turn]` and `getPos()`."""
    before = flat[max(0, index - 8) : index]
    if before and before[-1].kind in "])":
        before = before[
            : max((i for i, token in enumerate(before) if token.kind in "[("), default=0)
        ]
    return before[-1].text[:40] if before else ""


def _outcome(body: list[Token], tested: str) -> tuple[str, Token, int] | None:
    """What is set or returned, its number, and whether that is added or subtracted."""
    found = None
    for index, token in enumerate(body[:-1]):
        if token.text in _NEXT_TEST or token.text in ("|", "or") or token.kind == "}":
            break
        after = body[index + 2].kind if index + 2 < len(body) else "\n"
        if body[index + 1].kind != NUMBER or after not in "\n;,)}w":
            continue
        number, changed = body[index + 1], _name_before(body, index)
        if token.text in ("+", "-") and changed == tested:
            return changed, number, _STEPS[f"{token.text}="]
        if token.text in _STEPS and changed == tested:
            return changed, number, _STEPS[token.text]
        if token.text == "return" or (token.kind == ">" and not index):
            return "", number, 0
        if token.text == "=" or (token.kind == "(" and not vocabulary.is_other(changed)):
            # Another variable may be the token's square, if the tested one is never set.
            found = found or (changed, number, 0)
    return found


def _note_gaps(unmet: list[tuple[str, Token]], ledger: Ledger) -> None:
    """A test that was not understood, among others that were, may be a jump too."""
    by_subject = {
        key[1]: group
        for key, group in ledger.groups.items()
        if isinstance(key, tuple) and key[0] == "branch"
    }
    for tested, square in unmet:
        group = by_subject.get(tested)
        if (
            group
            and group.start < square.start < group.pairs[-1].first.start
            and (whole(square) or 0) % 100
        ):
            message = (
                "Where does square {} lead? It is tested like a jump, but leads to no plain number."
            )
            group.faults.append(Remark(square.start, square.end, message))
