"""The handicap that gives one seat a wanted share of the wins."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from chain.analysis.fair_starts import later_squares
from chain.analysis.race import Position, Race, race
from chain.base import limits
from chain.boards.table import Seat, seats_of, unbumped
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

    The seat counts from 1, and is the last by default. Each is chosen with bumping left out, and
    its race is then run under the full rules.
    """
    game = as_game(game)
    share, table = limits.share(share), seats_of(players, seats)
    index = limits.whole(len(table) if seat is None else seat, "The seat", 1, len(table)) - 1
    plain = game if game.rules.bump == "none" else Game(unbumped(game.board), game.most_moves)

    def seated(own: Seat) -> list[Seat]:
        return [*table[:index], own, *table[index + 1 :]]

    # By rule: the best so far, and the values left. Asking the game again carries on from there.
    question = "handicaps", repr(table), index, share
    search, found = game.unfinished.get(question), []
    if search is None:
        choices = _choices(plain, table, index, share).items()
        search = game.unfinished[question] = {rule: (None, values) for rule, values in choices}
    for rule, (best, values) in list(search.items()):
        while values:
            own = {**table[index], rule: values[0]}
            made = Handicap(own, rule, race(plain, seats=seated(own)))
            best = min(best or made, made, key=lambda each: abs(each.race.wins[index] - share))
            # More shields would cost more to solve, and be further off.
            values = [] if rule == "shield" and made.race.wins[index] >= share else values[1:]
            search[rule] = best, values
            game.unfinished["handicaps tried"] = handicaps_tried(game) + 1
        found.append(
            best if plain is game else replace(best, race=race(game, seats=seated(best.seat)))
        )
    game.unfinished.pop(question, None)  # its races hold their games
    return found


def handicaps_tried(game: Game) -> int:
    """How far unfinished searches have got."""
    return int(game.unfinished.get("handicaps tried", 0))


def _choices(game: Game, table: list[Seat], index: int, share: float) -> dict[str, list[int]]:
    squares = later_squares(game, game.rules.start)
    chances = Position(game, table, None).winning_chances(index)[0][squares]
    # A seat's start is also where it restarts, so the nearest few are tried in earnest.
    near = [squares[each] for each in np.argsort(np.abs(chances - share), kind="stable")[:3]]
    choices = {"start": sorted(near)}
    # Each shield is another copy of the chain to solve, beside the table's own.
    states, outcomes = game.moves.chain.to.shape
    most = min(limits.SHIELDS, game.most_moves // 10 // (states * max(outcomes, 16)))
    is_too_long = _LONGEST_FOR_SHIELDS < game.mean < math.inf
    if most and not is_too_long and any(end < start for start, end in game.board.jumps.items()):
        choices["shield"] = list(range(most + 1))
    return choices
