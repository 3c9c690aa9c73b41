"""The limits on a move table."""

from collections.abc import Sequence

from chain.base.errors import LimitError


class TableLimitError(LimitError):
    """`rules` are those that could bring the game within the limit, the likeliest first."""

    def __init__(self, message: str, rules: Sequence[str] = ("shield", "third", "die")) -> None:
        super().__init__(message)
        self.rules = rules


class TooManyMovesError(TableLimitError):
    pass


def check_moves(count: int, most: int) -> None:
    if count > most:
        raise TooManyMovesError(
            f"This game is past the limit of {most:,} moves to tabulate. Use fewer squares, "
            "shields or values on the die, or do not forfeit a turn."
        )
