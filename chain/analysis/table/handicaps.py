"""The handicap that gives one seat a wanted share of the wins."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from chain.analysis.aiming import nearest
from chain.analysis.table.position import Position
from chain.analysis.table.race import Race, Racing, race, trial
from chain.base import limits
from chain.base.arrays import Square
from chain.boards.instructions import HOLD, REPEAT, WELL
from chain.boards.rules import RuleError
from chain.boards.table import Seat, seats_of, start_matters
from chain.game import Game, Playable, as_game

_LONGEST_FOR_SHIELDS = 5_000  # mean turns; with shields, a race is stepped to its very end


@dataclass(frozen=True)
class Handicap:
    seat: Seat  # its rules, with this handicap
    rule: str  # the one that was changed
    race: Race


def handicaps(
    game: Playable,
    share: float = 0.6,
    seat: int | None = None,
    players: int | None = None,
    seats: Sequence[Seat] | None = None,
) -> list[Handicap]:
    """The head start, and the shields, that bring a seat's chance nearest to this share.

    The seat counts from 1, and is the last by default.
    """
    game, table = as_game(game), seats_of(players, seats)
    number = limits.whole(len(table) if seat is None else seat, "The seat", 1, len(table))
    return help_for(game, share, number - 1, table, lambda seats: race(game, seats=seats))


def help_for(
    game: Game,
    share: float,
    index: int,
    table: Sequence[Seat],
    racing: Racing,
    shields: bool = True,
) -> list[Handicap]:
    """`racing` gives the figures, so that they are the ones that the caller goes on to show."""
    share, question = limits.share(share), ("handicaps", repr(table), index, share)

    def seated(rule: str, value: int) -> list[Seat]:
        return [*table[:index], {**table[index], rule: value}, *table[index + 1 :]]

    def with_a_shield_more(wins: tuple[float, ...]) -> tuple[float, ...] | None:
        # More would cost more to solve, and be further off.
        if len(wins) > _most_shields(game) or (wins and wins[-1] >= share):
            return None
        return (*wins, trial(game, seated("shield", len(wins))).wins[index])

    values = {"start": nearest_start(game, table, index, share)}
    if shields and _most_shields(game):
        wins = game.parts.chained((*question, "shields"), tuple, with_a_shield_more)
        values["shield"] = int(np.argmin(np.abs(np.array(wins) - share)))
    tables = {rule: seated(rule, value) for rule, value in values.items()}
    return [Handicap(seats[index], rule, racing(seats)) for rule, seats in tables.items()]


def later_squares(game: Game) -> list[Square]:
    """The start, and the later squares that no jump starts on, nor anything that holds a token."""
    board, start = game.board, game.rules.start
    barred = {*board.all_jumps, *board.squares_of(HOLD, REPEAT, WELL)}
    return [start, *(each for each in range(start + 1, board.squares) if each not in barred)]


def nearest_start(
    game: Game,
    table: Sequence[Seat],
    index: int,
    share: float,
    of_those_won: bool = False,
    tries_all: bool = False,
) -> Square:
    """The start that gives one seat nearest this share. Placing its token there is the estimate."""

    def if_placed() -> dict[Square, float]:
        chances, _ = Position(game, table).winning_chances(index)
        return {square: chances[square] for square in later_squares(game)}

    def from_square(square: Square) -> float:
        seats = [*table[:index], {**table[index], "start": square}, *table[index + 1 :]]
        try:
            tried = trial(game, seats)
        except RuleError:
            return math.inf  # from there a turn could go on for ever
        return tried.wins[index] + share * tried.nobody * of_those_won

    tries = game.board.squares if tries_all else 8 if start_matters(game.board) else 3
    question = "start", repr(table), index, share, of_those_won
    return nearest(game.parts, question, if_placed, from_square, share, tries)


def _most_shields(game: Game) -> int:
    """Each shield is another copy of the chain to solve, beside the table's own."""
    has_snakes = any(end < start for start, end in game.board.all_jumps.items())
    if not has_snakes or _LONGEST_FOR_SHIELDS < game.mean < math.inf:
        return 0
    states, outcomes = game.moves.chain.to.shape
    return int(min(limits.SHIELDS, game.most_moves // 10 // (states * max(outcomes, 16))))
