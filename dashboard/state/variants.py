"""The variants of a comparison, as the address holds them: `variants=ab&a.board=…&b.board=…`."""

from dataclasses import dataclass

from chain import Board
from chain.report.naming import LONGEST_LABEL, telling_names
from dashboard.state import cache, links
from dashboard.state.links import GAME_KEYS, TABLE_RULES, Fields, Setup
from dashboard.state.seating import Seating, seating_in

LETTERS = "abcd"
OPENING = {
    "a": "exact",
    "b": "overshoot",
}  # the finish rules that are compared until one is changed


@dataclass(frozen=True)
class Variant:
    letter: str  # fixes its colour, whatever is added or removed
    name: str
    setup: Setup
    seating: Seating

    @property
    def board(self) -> Board:
        return self.setup.board


@dataclass(frozen=True)
class Comparison:
    variants: list[Variant]
    fields: Fields  # the address's, with the opening pair written out
    problems: list[str]


def _with_opening_pair(fields: Fields) -> Fields:
    game = {key: fields[key] for key in GAME_KEYS if key in fields and key not in TABLE_RULES}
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
    room = cache.room()
    setups = {letter: links.setup_in(fields, f"{letter}.", room) for letter in letters}
    problems += [f"Variant {k.upper()}: {s.problem}" for k, s in setups.items() if s.problem]
    boards = [setup.board for setup in setups.values()]
    seatings = [seating_in(fields, setup.board, f"{k}.", room) for k, setup in setups.items()]
    telling = telling_names(boards, [each.table for each in seatings])
    names = [
        fields.get(f"{letter}.label", "")[:LONGEST_LABEL] or name
        for letter, name in zip(setups, telling, strict=True)
    ]
    variants = [
        Variant(
            letter, name if names.count(name) == 1 else f"{name} ({letter.upper()})", setup, seating
        )
        for (letter, setup), name, seating in zip(setups.items(), names, seatings, strict=True)
    ]
    return Comparison(variants, fields, problems)
