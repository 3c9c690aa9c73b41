"""From a board and its rules to a chain. Only this package knows what the rules do."""

from chain.moves.table import NO_JUMP, NOWHERE, PENALTY, Moves, move_table

__all__ = ["NOWHERE", "NO_JUMP", "PENALTY", "Moves", "move_table"]
