"""Head starts that even out any table, and the handicap that gives one seat a wanted share."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from chain.analysis.race import Position, Race, race
from chain.base import budgets, limits
from chain.base.arrays import TIE, Floats, Square
from chain.base.errors import BudgetError
from chain.boards.table import Seat, seats_of, unbumped
from chain.game import Game, Playable, as_game

_NEGLIGIBLE = 1e-14
_MOST_FLOATS = 4_000_000


def later_squares(game: Game, start: Square) -> list[Square]:
    """The start, and the later squares that no jump starts on."""
    later = range(start + 1, game.board.squares)
    return [start, *(square for square in later if square not in game.board.jumps)]


def _finishing(game: Game, squares: list[Square], players: int) -> Floats:
    """By turn from 0, and by square: the chance of having finished."""
    turns, placed = game.by_turn.turns, game.moves.placed[squares]
    chances = np.zeros((turns.size, 2))  # of having won, and of being able to still
    chances[-1, 0], chances[:, 1] = 1, game.by_turn.live[: turns.size]
    won = [chances[placed, 0]]
    while (
        chances[placed, 1].max() * (1 - won[-1][0]) * (1 - won[-1].min()) ** (players - 2)
        > _NEGLIGIBLE
    ):
        budgets.check()
        if len(won) * len(squares) > _MOST_FLOATS:
            raise BudgetError("The work budget does not cover this many turns.")
        chances = turns.backward(chances)
        won.append(chances[placed, 0])
    return np.array(won)


def _wins_with_each(won: Floats, chosen: list[int], seat: int) -> Floats:
    """By seat, and by the square that this one takes while the others keep theirs."""
    pmf, playing = np.diff(won, axis=0), 1 - won

    def factor(winner: int, other: int) -> Floats:
        return pmf if other == winner else playing[1:] if other < winner else playing[:-1]

    rows = []
    for winner in range(len(chosen)):
        fixed = [factor(winner, other)[:, at] for other, at in enumerate(chosen) if other != seat]
        rows.append(np.prod(fixed, axis=0) @ factor(winner, seat))
    return np.array(rows)


def fair_starts(game: Game, players: int) -> tuple[list[Square], list[float]]:
    """Each later seat in turn takes the square that evens the chances most, until none moves."""
    squares = later_squares(game, game.rules.start)
    won, chosen, before = _finishing(game, squares, players), [0] * players, None
    while chosen != before:
        before = list(chosen)
        for seat in reversed(range(1, players)):
            budgets.check()
            unevenness = _wins_with_each(won, chosen, seat).std(axis=0)
            if unevenness.min() < unevenness[chosen[seat]] - TIE:
                chosen[seat] = int(np.argmax(unevenness <= unevenness.min() + TIE))
    return [squares[each] for each in chosen], _wins_with_each(won, chosen, 0)[:, 0].tolist()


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

    def with_rule(rule: str, value: int) -> list[Seat]:
        return [*table[:index], {**table[index], rule: value}, *table[index + 1 :]]

    def tried(rule: str, values: Iterable[int]) -> Iterator[Handicap]:
        """One at a time, since each race holds its games."""
        for value in values:
            seated = with_rule(rule, value)
            made = Handicap(seated[index], rule, race(plain, seats=seated))
            yield made
            if rule == "shield" and made.race.wins[index] >= share:
                return  # more shields cost more to solve, and are further off

    squares = later_squares(game, game.rules.start)
    chances = Position(plain, table, None).winning_chances(index)[0][squares]
    # A seat's start is also where it restarts, so the nearest few are tried in earnest.
    near = [squares[each] for each in np.argsort(np.abs(chances - share), kind="stable")[:3]]
    choices = {"start": sorted(near)}
    # Each shield is another copy of the chain to solve, beside the table's own.
    states, outcomes = game.moves.chain.to.shape
    most = min(limits.SHIELDS, game.most_moves // 10 // (states * max(outcomes, 16)))
    if most and any(end < start for start, end in game.board.jumps.items()):
        choices["shield"] = list(range(most + 1))
    found = []
    for rule, values in choices.items():
        best = min(tried(rule, values), key=lambda each: abs(each.race.wins[index] - share))
        seated = [*table[:index], best.seat, *table[index + 1 :]]
        found.append(best if plain is game else replace(best, race=race(game, seats=seated)))
    return found
