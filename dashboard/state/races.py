"""Races for the pages. Tokens that meet get a budget of their own, as one token's would not do."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from time import thread_time
from typing import Any

import chain
from chain import Board
from chain.analysis.table.race import Race, Racing
from chain.base import budgets
from chain.boards.table import Table, seat_boards, tokens_meet
from chain.moves import jumps_are_certain
from dashboard.state import cache

# Processor seconds for an exact answer, after which the table is simulated.
TWO_PLAYERS, MORE_PLAYERS = 3.0, 1.5
GAMES = 20_000
_SEARCH_SECONDS, _COUNTING_SECONDS = 1.0, 6.0


@contextmanager
def time_for(board: Board, table: Table) -> Iterator[None]:
    if not tokens_meet(board) or table.players == 1:
        yield
        return
    is_small = board.squares <= 100 and jumps_are_certain(board) and not board.rules.again
    if not is_small or any(table.seats):
        cache.wait_for_room()
    seconds = TWO_PLAYERS if table.players == 2 else MORE_PLAYERS
    # The rest is for what stands in for an exact answer that has used all its time.
    with budgets.own_budget(2 * seconds + 1), budgets.budget(seconds):
        yield


def raced(board: Board, table: Table, **position: Any) -> Race:
    """With its minutes, which tokens that meet need more time for than a page has."""
    race = _untimed(board, table, **position)
    with budgets.own_budget(_COUNTING_SECONDS) if tokens_meet(board) else nullcontext():
        race.minutes_if_finished(table.pace)
    return race


def _untimed(board: Board, table: Table, **position: Any) -> Race:
    """The race from the start is kept with the game, since most pages ask for it."""
    game = cache.solved(board)

    def race() -> Race:
        with time_for(board, table):
            return chain.race(game, seats=table.seats, games=GAMES, **position)

    if position:
        return race()
    return game.parts.once(("race", *(own.rules for own in seat_boards(board, table.seats))), race)


def a_few_at_a_time(timed: bool = True) -> Callable[[Board, Table], Race]:
    """As `raced`, for one request's search. A table that meets is not charged to its budget."""
    began = thread_time()

    def race(board: Board, table: Table) -> Race:
        if tokens_meet(board) and thread_time() - began > _SEARCH_SECONDS:
            raise chain.BudgetError("The search was not finished: it passed the work budget.")
        return (raced if timed else _untimed)(board, table)

    return race


def racing(board: Board) -> Racing:
    """So that a suggestion has the very figures that the page shows once it is taken."""
    return lambda seats: _untimed(board, Table(tuple(seats)))
