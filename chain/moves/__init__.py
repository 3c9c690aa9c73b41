"""From a board and its rules to a chain. Only this package knows what the rules do."""

from chain.moves.bumping import Bumping
from chain.moves.rolls import (
    NOWHERE,
    TableLimitError,
    TooManyMovesError,
    check_moves,
    jumps_are_certain,
    sure_ends,
)
from chain.moves.states import is_classic
from chain.moves.table import NO_JUMP, PENALTY, Moves, move_table

__all__ = [
    "NOWHERE",
    "NO_JUMP",
    "PENALTY",
    "Bumping",
    "Moves",
    "TableLimitError",
    "TooManyMovesError",
    "check_moves",
    "is_classic",
    "jumps_are_certain",
    "move_table",
    "sure_ends",
]
