"""What each special square does: how often it acts, and what it is worth.

An instruction is a jump, and has its figures among those.
"""

from dataclasses import dataclass, replace

from chain.analysis.jumps import chance_of_any, worth_beside
from chain.base import budgets
from chain.base.arrays import Square, sums_by
from chain.base.errors import LimitError
from chain.boards.instructions import CARD, REPEAT
from chain.game import Playable, as_game


@dataclass(frozen=True)
class SpecialFigures:
    """One square. A figure that passed the work budget, or a float's range, is None."""

    square: Square
    effect: str
    times: float  # that it acts, per game
    chance: float | None  # that it acts at least once
    worth: float | None  # the mean with it minus the mean without; NaN if both are infinite


def special_squares(game: Playable) -> list[SpecialFigures]:
    """Every special square's figures, lowest first."""
    game = as_game(game)
    board, moves, passed = game.board, game.moves, game.board.squares_of(REPEAT, CARD)
    squares = [square for square in board.special if square not in board.all_jumps]

    def figures(square: Square) -> tuple[float | None, float | None]:
        acting = (
            moves.passed_through.taking(passed.index(square))
            if square in passed
            else moves.ended == square
        )
        acts = acting[game.solution.reachable].any()
        if not (acts or square == board.rules.start or board.rules.has_choice):
            return 0.0, 0.0
        others = {each: effect for each, effect in board.special.items() if each != square}
        try:
            worth = worth_beside(game, replace(board, special=others))
            return chance_of_any(game, acting) if acts else 0.0, worth
        except LimitError:
            return None, None

    if not squares:
        return []
    with budgets.answering("The table of special squares"):
        flows, landing = moves.chain.flows(game.solution.visits), moves.ended >= 0
        times = sums_by(moves.ended[landing], flows[landing], board.squares + 1)
        times[passed] = moves.passed_through.counts(flows) if passed else 0
        busiest = sorted(squares, key=lambda s: -times[s])
        found = game.parts.each("special", busiest, figures)
    return [
        SpecialFigures(s, board.special[s], float(times[s]), *found.get(s, (None, None)))
        for s in squares
    ]
