"""The tally in an address, and the game that it was collected under. assets/tally.js keeps both."""

import zlib
from dataclasses import dataclass
from urllib.parse import parse_qsl

from chain import Board
from chain.boards.table import Table
from chain.boards.wording import counted, listed, rules_line
from dashboard.state import fields
from dashboard.state.address import Address
from dashboard.state.links import GAME_KEYS, Changes
from dashboard.state.live_game import ROLLS
from dashboard.state.seating import PACE, PLAYERS, TABLE_KEYS

TALLY = fields.words("tally", "The games' lengths")
TALLIED = fields.words("tallied", "Their game and players, where those are not the page's")
ADDED = fields.words("added", "A check of the rolls of the game that was added last")
FIELDS = TALLY, TALLIED, ADDED
_SETTING = [key for key in (*GAME_KEYS, *TABLE_KEYS) if key != PACE.key]


def _track(board: Board) -> tuple[object, ...]:
    return board.squares, board.jumps, board.special, board.marks, board.cards


@dataclass(frozen=True, eq=False)
class Collected:
    page: Address
    own: Address

    @classmethod
    def at(cls, page: Address) -> "Collected":
        written = dict(parse_qsl(page[TALLIED])) if page[TALLY] and page[TALLIED] else page.fields
        return cls(page, Address({key: written[key] for key in _SETTING if key in written}, ()))

    @property
    def table(self) -> Table:
        return self.own.seating.table

    @property
    def words(self) -> str:
        board = self.own.board
        players = listed([counted(self.table.players, "player"), *self.table.handicaps(board)])
        return f"by {players} on {board.name} ({rules_line(board.rules)})"

    @property
    def is_on_this_board(self) -> bool:
        return _track(self.own.board) == _track(self.page.board)

    @property
    def is_at_this_table(self) -> bool:
        return self.table.seats == self.page.seating.table.seats

    @property
    def is_this_game(self) -> bool:
        has_rules = self.own.board.rules == self.page.board.rules
        return self.is_on_this_board and self.is_at_this_table and has_rules

    @property
    def judged(self) -> Board:
        """On its own board, a change of rule is a guess at how the games were really played."""
        is_guess = self.is_on_this_board and self.is_at_this_table
        return (self.page if is_guess else self.own).board

    @property
    def shown(self) -> Changes:
        """The changes that set the page to the game that is judged."""
        if self.judged is self.page.board and self.is_at_this_table:
            return {TALLIED.key: None}
        return {key: self.own.fields.get(key) for key in _SETTING} | {TALLIED.key: None}

    @property
    def has_the_game_played(self) -> bool:
        return bool(self.page[TALLY]) and self.page[ADDED] == self._check

    @property
    def _check(self) -> str:
        return f"{zlib.crc32(self.page[ROLLS].encode()):x}"

    def with_the_game_played(self, length: int) -> Changes:
        """One from another game or table begins a new tally."""
        earlier = self.page[TALLY].split() if self.is_this_game else []
        return {
            TALLY.key: " ".join([*earlier, f"{length}"]),
            TALLIED.key: None,
            ADDED.key: self._check,
            PLAYERS.key: f"{self.page.seating.table.players}",
        }
