"""The variants of a comparison, as the address holds them: `variants=ab&a.board=…&b.board=…`."""

from dataclasses import dataclass

from chain import Board
from chain.boards.wording import rule_phrases
from dashboard.state import links
from dashboard.state.links import GAME_KEYS, Fields, Setup

LETTERS = "abcd"
OPENING = {
    "a": "exact",
    "b": "overshoot",
}  # the finish rules that are compared until one is changed
LONGEST_LABEL = 60
_WITHOUT = {
    "cascade": "no cascade",
    "again": "no extra roll",
    "entry": "any face enters",
    "climb": "climb every ladder",
    "slide": "slide down every snake",
    "shield": "no shields",
}


@dataclass(frozen=True)
class Variant:
    letter: str  # fixes its colour, whatever is added or removed
    name: str
    setup: Setup

    @property
    def board(self) -> Board:
        return self.setup.board


@dataclass(frozen=True)
class Comparison:
    variants: list[Variant]
    fields: Fields  # the address's, with the opening pair written out
    problems: list[str]


def _with_opening_pair(fields: Fields) -> Fields:
    game = {key: fields[key] for key in GAME_KEYS if key in fields}
    written = {**fields, "variants": "".join(OPENING)}
    for letter, finish in OPENING.items():
        written |= {f"{letter}.{key}": value for key, value in (game | {"finish": finish}).items()}
    return written


def comparison_in(fields: Fields) -> Comparison:
    fields = fields if "variants" in fields else _with_opening_pair(fields)
    letters, problems = fields["variants"], []
    if not (2 <= len(letters) == len(set(letters) & set(LETTERS))):
        problems.append("This link's list of variants is damaged. The first two are shown.")
        letters = LETTERS[:2]
    setups = {letter: links.setup_in(fields, f"{letter}.") for letter in letters}
    problems += [f"Variant {k.upper()}: {s.problem}" for k, s in setups.items() if s.problem]
    boards = [setup.board for setup in setups.values()]
    names = [
        fields.get(f"{letter}.label", "")[:LONGEST_LABEL] or _telling_name(setup.board, boards)
        for letter, setup in setups.items()
    ]
    variants = [
        Variant(letter, name if names.count(name) == 1 else f"{name} ({letter.upper()})", setup)
        for (letter, setup), name in zip(setups.items(), names, strict=True)
    ]
    return Comparison(variants, fields, problems)


def _telling_name(board: Board, boards: list[Board]) -> str:
    """A name made of what sets this variant apart."""
    phrases = [rule_phrases(other.rules) for other in boards]
    parts = [
        phrase or _WITHOUT.get(rule, "")
        for rule, phrase in rule_phrases(board.rules).items()
        if len({other[rule] for other in phrases}) > 1
    ]
    rules = ", ".join(filter(None, parts))
    if len({other.name for other in boards}) == 1 and rules:
        # A die keeps its small d.
        return shorten(rules if rules[1].isdigit() else rules[0].upper() + rules[1:], LONGEST_LABEL)
    # The board's name gives way first, since the rules may be all that tells two apart.
    name = shorten(board.name, max(LONGEST_LABEL - len(rules) - 2, 20))
    return shorten(f"{name}, {rules}" if rules else name, LONGEST_LABEL)


def shorten(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most // 2 - 1]}…{text[-(most // 2) :]}"
