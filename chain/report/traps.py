"""Why some games never end, and what to do about it."""

from collections.abc import Sequence

from chain.analysis.table.race import Race
from chain.analysis.table.traps import cure, traps_at
from chain.boards.table import Seat
from chain.game import Game
from chain.report import advising, tables


def at_a_table(game: Game, seats: Sequence[Seat], race: Race) -> str:
    return tables.about_stuck(race, traps_at(game.without_wells, seats) if race.nobody else [])


def with_its_cure(game: Game, seats: Sequence[Seat], stuck: str) -> str:
    return stuck and tables.joined(
        stuck, advising.about_cure(game.board, cure(game.without_wells, seats))
    )
