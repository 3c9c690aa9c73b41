"""What a generated board should be like, and how far a board is from that."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from chain.analysis.table.race import Race, race
from chain.base import limits
from chain.base.errors import ChainError, LimitError
from chain.boards.board import Board, as_board
from chain.boards.rules import DEFAULT_RULES, RuleError, Rules
from chain.boards.table import Seat, minutes_for, seat_boards, seats_of, unmet
from chain.game import Game, Playable

_LEAST_NEW = 2  # snakes, and ladders, beside those that are kept


class Measure(NamedTuple):
    length: float  # in the brief's unit; infinite if there is none
    too_long: float  # the share of games past `nine_in_ten`


@dataclass(frozen=True)
class Brief:
    """What to make. Give `mean` in turns, or `minutes` for `players` at `pace` seconds a turn."""

    mean: float | None = None
    minutes: float | None = None
    players: int = 2
    pace: float = 10.0
    squares: int = 100
    snakes: int | None = None  # by default, one for each 11 squares
    ladders: int | None = None
    seed: int = 1
    rules: Rules | Mapping[str, object] = field(default=DEFAULT_RULES)
    nine_in_ten: float | None = None  # what nine games in ten must beat, in the length's unit
    keep: Playable | None = None  # a board to add to; `snakes` and `ladders` count its own too
    seats: Sequence[Seat] | None = None  # the players' handicaps, for `minutes`

    def __post_init__(self) -> None:
        if (self.mean is None) == (self.minutes is None):
            raise ChainError("Give the wanted length either as a mean in turns or in minutes.")
        if self.minutes is None and any(self.seats or ()):
            raise ChainError("A mean in turns is one player's. For handicaps, give minutes.")
        if self.keep is not None:
            kept, rules = as_board(self.keep), self.rules
            given = {} if rules is DEFAULT_RULES else rules
            rules = given if isinstance(given, Rules) else kept.rules.changed(given)
            vars(self).update(keep=kept, rules=rules)
        blank = self.blank
        length = "mean" if self.minutes is None else "minutes"
        wanted = self.mean if self.minutes is None else limits.minutes(self.minutes)
        checked = {
            length: limits.positive(wanted, "The wanted length", limits.TURNS),
            "players": limits.whole(self.players, "The number of players", 1, limits.PLAYERS),
            "pace": limits.pace(self.pace),
            "squares": blank.squares,
            "seed": limits.whole(self.seed, "The seed", 0, limits.SEED),
            "rules": blank.rules,
        }
        if self.nine_in_ten is not None:
            checked["nine_in_ten"] = limits.positive(self.nine_in_ten, "Nine in ten", limits.TURNS)
        if self.seats is not None:
            checked["seats"] = tuple(seats_of(checked["players"], self.seats))
            seat_boards(blank, self.seats)
        for kind in ("snakes", "ladders"):
            count, there = getattr(self, kind), count_jumps(blank, kind)
            usual = max(1, blank.squares // 11, there + _LEAST_NEW if self.keep else 0)
            count = min(usual, limits.DESIGN_JUMPS) if count is None else count
            what = f"The number of {kind}" + (", with those that are kept," if there else "")
            checked[kind] = limits.whole(count, what, there, limits.DESIGN_JUMPS)
        vars(self).update(checked)

    @property
    def wanted(self) -> float:
        return self.mean or self.minutes or 0.0

    @property
    def blank(self) -> Board:
        """The board before any jump is added."""
        rules = self.rules if isinstance(self.rules, Rules) else DEFAULT_RULES.changed(self.rules)
        return (
            replace(as_board(self.keep), rules=rules)
            if self.keep
            else Board(self.squares, rules=rules)
        )

    def race(self, game: Game) -> Race:
        return race(game, self.players, seats=self.seats)

    def measure(self, board: Board) -> Measure:
        """What tokens do to each other is left out."""
        try:
            game = Game(unmet(board))
            lengths: Game | Race = game if self.minutes is None else self.race(game)
            length = lengths.minutes(self.pace) if isinstance(lengths, Race) else game.mean
            if self.nine_in_ten is None or math.isinf(length):
                return Measure(length, 0.0)
            if isinstance(lengths, Game):
                return Measure(length, lengths.beyond(math.floor(self.nine_in_ten)))
            rolls = math.floor(self.nine_in_ten / minutes_for(1, self.pace) + 1e-9)
            return Measure(length, 1 - lengths.rolls_within(rolls))
        except (LimitError, RuleError):
            return Measure(math.inf, 0.0)


def count_jumps(board: Board, kind: str) -> int:
    return sum((end > start) == (kind == "ladders") for start, end in board.jumps.items())
