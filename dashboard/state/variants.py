"""The variants of a comparison, as the address holds them: `variants=ab&a.board=…&b.board=…`."""

from dataclasses import dataclass

from chain import Board
from chain.boards.declaring import rule_text
from chain.boards.rules import RULE_NAMES
from chain.boards.wording import FINISH_NAMES
from dashboard.state import links
from dashboard.state.links import GAME_KEYS, Fields, Setup

LETTERS = "abcd"
OPENING = {
    "a": "exact",
    "b": "overshoot",
}  # the finish rules that are compared until one is changed
LONGEST_LABEL = 60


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
    parts = [board.name] if len({other.name for other in boards}) > 1 else []
    for rule in RULE_NAMES:
        value = getattr(board.rules, rule)
        if len({getattr(other.rules, rule) for other in boards}) == 1:
            continue
        if rule == "finish":
            parts.append(FINISH_NAMES[value].capitalize() if not parts else FINISH_NAMES[value])
        elif value not in (False, None, "free") or rule == "start":
            parts.append(
                {"die": f"{value}", "cascade": rule, "again": rule}.get(
                    rule, f"{rule} {rule_text(value)}"
                )
            )
    return (", ".join(parts) or board.name)[:LONGEST_LABEL]
