"""The table in an address: `players`, `pace`, and handicaps such as `seat2=shield=1 die=d8`."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from chain import Board, ChainError
from chain.base import limits
from chain.boards.declaring import rule_text
from chain.boards.rules import RULES, RuleError
from chain.boards.table import USUAL_PACE, Seat, Table, board_to_solve, rules_in, seat_board
from chain.game import SharedLimit
from dashboard.state import cache, fields
from dashboard.state.fields import Field
from dashboard.state.links import Fields, check_drawable

SEATS = range(1, limits.PLAYERS + 1)
PLAYERS = replace(
    fields.whole("players", "Players", 1, 1, limits.PLAYERS),
    choices={f"{count}": f"{count}" for count in SEATS},
)
PACE = Field(
    "pace", "Seconds a turn", lambda text, what, _: limits.pace(text, what), f"{USUAL_PACE:g}"
)
HANDICAP = {seat: fields.words(f"seat{seat}", f"Player {seat}'s own rules") for seat in SEATS}
TABLE_FIELDS: tuple[Field[object], ...] = (PLAYERS, PACE, *HANDICAP.values())
TABLE_KEYS = tuple(field.key for field in TABLE_FIELDS)
# These pages are about a table, so they seat this many until a number is chosen.
_ASSUMED_PLAYERS = {"play": 2, "players": 2, "grid": 2, "generate": 3}


def usual_players(written: Fields, boards: Iterable[Board]) -> int:
    """For all the boards that a page shows. One token alone is never freed from a well."""
    return _ASSUMED_PLAYERS.get(written.get("page", ""), 1 + any(each.wells for each in boards))


@dataclass(frozen=True)
class Seating:
    """Whatever was wrong with the table has been left out, and is said."""

    table: Table
    refused: Mapping[str, str]  # by field
    usual_players: int  # where the address gives no number

    @property
    def is_one_token(self) -> bool:
        return self.table.players == 1


def seating_in(
    written: Fields, board: Board, usual: int, prefix: str = "", room: SharedLimit | None = None
) -> Seating:
    """A variant has the page's table, but for the fields that it gives itself."""
    given = {key: written.get(prefix + key) or written.get(key, "") for key in TABLE_KEYS}
    given[PLAYERS.key] = given[PLAYERS.key] or f"{usual}"
    refused = {each.key: each.problem(given[each.key], board) for each in (PLAYERS, PACE)}
    usable = {key: "" if refused.get(key) else text for key, text in given.items()}
    players, seats = PLAYERS.value(usable[PLAYERS.key], board), []
    room = room or cache.room()
    for number in SEATS[:players]:
        key, seat = HANDICAP[number].key, {}
        try:
            seat = dict(_seat(given[key], board, room)) if players > 1 else {}
        except ChainError as error:
            why = error.labelled if isinstance(error, RuleError) else error
            refused[key] = f"{why} Until then, player {number} has no handicap."
        seats.append(seat)
    table = Table(tuple(seats), PACE.value(usable[PACE.key], board))
    return Seating(table, {key: why for key, why in refused.items() if why}, usual)


def _seat(text: str, board: Board, room: SharedLimit) -> Seat:
    if text.strip().lower() in ("", "none"):
        return {}
    seat = rules_in(text, "A handicap")
    for name, value in seat.items():
        if name in RULES:
            RULES[name].read(value, f"“{RULES[name].label}”")
    room.game(board)
    check_drawable(board_to_solve(seat_board(board, seat), board), room)
    return seat


def seat_text(seat: Seat) -> str | None:
    return " ".join(f"{name}={rule_text(value)}" for name, value in seat.items()) or None
