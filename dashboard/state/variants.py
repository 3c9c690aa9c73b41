"""The variants of a comparison, as the address holds them: `variants=ab&a.board=…&b.board=…`."""

from dataclasses import dataclass

from chain import Board
from chain.analysis.comparison import first_pair
from chain.report.naming import LONGEST_LABEL, telling_names
from dashboard.state import cache, links
from dashboard.state.links import GAME_KEYS, TABLE_RULES, Fields, Setup
from dashboard.state.seating import Seating, seating_in, usual_players

LETTERS = "abcd"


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
    written = {**fields, "variants": LETTERS[:2]}
    for letter, board in zip(LETTERS, first_pair(links.setup_in(game).board), strict=False):
        own = game | {"finish": board.rules.finish}
        written |= {f"{letter}.{key}": value for key, value in own.items()}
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
    players = usual_players(fields, boards)
    seatings = [
        seating_in(fields, setup.board, players, f"{k}.", room) for k, setup in setups.items()
    ]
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
