"""The variants of a comparison, as the address holds them: `variants=ab&a.board=…&b.board=…`."""

from dataclasses import dataclass

from chain import Board
from chain.boards.table import Table, seconds
from chain.boards.wording import RULE_IS_OFF, counted, rule_phrases
from dashboard.state import links
from dashboard.state.links import GAME_KEYS, Fields, Setup
from dashboard.state.seating import Seating, seating_in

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
    seatings = [seating_in(fields, setup.board, f"{k}.") for k, setup in setups.items()]
    phrases = [_phrases(board, each.table) for board, each in zip(boards, seatings, strict=True)]
    names = [
        fields.get(f"{letter}.label", "")[:LONGEST_LABEL] or _telling_name(own, phrases)
        for letter, own in zip(setups, phrases, strict=True)
    ]
    variants = [
        Variant(
            letter, name if names.count(name) == 1 else f"{name} ({letter.upper()})", setup, seating
        )
        for (letter, setup), name, seating in zip(setups.items(), names, seatings, strict=True)
    ]
    return Comparison(variants, fields, problems)


def _phrases(board: Board, table: Table) -> dict[str, str]:
    return rule_phrases(board.rules) | {
        "players": counted(table.players, "player"),
        "pace": f"{seconds(table.pace)} a turn",
        "seats": "; ".join(table.handicaps(board)),
        "name": board.name,
    }


def _telling_name(own: dict[str, str], every: list[dict[str, str]]) -> str:
    """A name made of what sets this variant apart."""
    differing = [key for key in own if len({other[key] for other in every}) > 1]
    without = RULE_IS_OFF | {"seats": "no handicap"}
    parts = [own[key] or without.get(key, "") for key in differing if key != "name"]
    rules = ", ".join(filter(None, parts))
    if rules and "name" not in differing:
        # A die keeps its small d.
        return shorten(rules if rules[1].isdigit() else rules[0].upper() + rules[1:], LONGEST_LABEL)
    # The board's name gives way first, since the rules may be all that tells two apart.
    name = shorten(own["name"], max(LONGEST_LABEL - len(rules) - 2, 20))
    return shorten(f"{name}, {rules}" if rules else name, LONGEST_LABEL)


def shorten(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most // 2 - 1]}…{text[-(most // 2) :]}"
