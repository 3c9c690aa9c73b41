"""What a throw does to a token, up to where it lands. `landings` has what follows."""

from typing import NamedTuple

from chain.base.arrays import Square
from chain.boards.board import Board
from chain.boards.dice import faces_in
from chain.boards.instructions import HOLD
from chain.moves.columns import Column

STEP, BOUNCE, WRAP, JUMP = "step", "bounce", "wrap", "jump"


class Move(NamedTuple):
    kind: str
    square: Square  # where it lands
    step: int  # what a repeat would then move by


STAYS, TOO_FAR = Move("stays", -1, 0), Move("too far", -1, 0)


def onward(board: Board, square: Square, count: int) -> Move:
    """Which square comes this many after a square, or before it. It may be below square 1."""
    excess = square + count - board.squares
    if excess <= 0:
        return Move(STEP, square + count, count)
    match board.rules.finish:
        case "overshoot":
            return Move(STEP, board.squares, count)
        case "bounce":
            return Move(BOUNCE, board.squares - excess, -count)
        case "wrap":
            return Move(WRAP, (excess - 1) % board.squares + 1, count)
    return TOO_FAR


def thrown(board: Board, square: Square, column: Column) -> Move:
    """The move of a token on this square, with one throw and one count to move by."""
    rules, (throw, count, is_back, is_first) = board.rules, column
    effect = board.effects.get(square)
    if effect and effect.kind == HOLD and (-count if is_back else count) not in effect.numbers:
        return STAYS
    if square == rules.start and throw.opens:
        return Move(STEP, throw.opens, throw.total) if is_first else STAYS
    if square == 0 and rules.entry is not None:
        return Move(STEP, 1, count) if count in faces_in(rules.entry) and not is_back else STAYS
    if count == 0 or (count < 0 and square == 0):
        return STAYS
    move = onward(board, square, count)
    if move.square >= 1 or move is TOO_FAR:
        return move
    if is_back:
        return STAYS
    return move._replace(square=1 if move.kind == BOUNCE else min(1, rules.start))


def repeated(board: Board, square: Square, step: int) -> Move | None:
    """The move on from a `repeat` square, if it fits."""
    move = onward(board, square, step)
    return move if move.square >= 1 else None
