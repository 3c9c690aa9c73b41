"""Make a board: simulated annealing towards a wanted length and a layout that looks right.

The search runs in rounds. Each depends only on the brief and the board so far, so a page can
show progress without the server remembering anything.
"""

import math
import random
from collections.abc import Callable
from dataclasses import dataclass, replace

from chain.base import budgets
from chain.base.arrays import Jump
from chain.boards.board import Board
from chain.generator.brief import Brief, Measure, count_jumps
from chain.generator.canvas import Canvas
from chain.moves import move_table

TOLERANCE = 0.01
USUAL_ROUNDS = 8
MOST_ROUNDS = 24
_CLOSE_ENOUGH = 0.002
_STEPS = 250
_SOLVES_FOR_A_STRATEGY, _SOLVES_TO_COUNT_ROLLS = 4, 2
_TAIL_AIM, _TAIL_WEIGHT = 0.097, 0.5  # a little under one game in ten, so as to clear it
_COLOURS = (
    "Amber Azure Coral Copper Crimson Emerald Golden Indigo Ivory Jade Lemon Lilac Olive Pearl "
    "Plum Ruby Rusty Scarlet Silver Violet"
)
_ANIMALS = (
    "Adder Badger Cobra Crane Falcon Ferret Gecko Hare Heron Ibis Lemur Lynx Mamba Marten Newt "
    "Otter Panda Python Raven Stoat Tapir Viper Wren"
)


@dataclass(frozen=True)
class Design:
    board: Board
    length: float  # turns or minutes, as in the brief
    met: bool  # within 1%; otherwise this is the closest found
    rounds: int
    done: bool


_MOVES_A_STEP = 1_800  # a table of this size is solved about as quickly as any smaller one


def design(brief: Brief, progress: Callable[[Design], object] | None = None) -> Design:
    """A board for this brief. `progress` is called after each round of the search."""
    draft = next_draft(brief, None, 0)
    while True:
        if progress:
            progress(draft)
        if draft.done:
            return draft
        draft = next_draft(brief, draft.board, draft.rounds)


def next_draft(brief: Brief, board: Board | None, rounds: int) -> Design:
    """The design after one more round, from the board that `rounds` rounds have given."""
    dice = random.Random(f"{brief.seed}/{rounds}")
    blank = replace(brief.blank, source=_source(brief))
    with budgets.answering("The design"):
        added = [jump for jump in (board or blank).jumps.items() if jump[0] not in blank.jumps]
        canvas = Canvas(blank, added)
        if board is None:
            ladders, snakes = (
                getattr(brief, k) - count_jumps(blank, k) for k in ("ladders", "snakes")
            )
            canvas.scatter(ladders, snakes, dice)
        jumps, (length, too_long) = _annealed(brief, blank, canvas, dice, rounds)
    miss = abs(length / brief.wanted - 1) if too_long <= 0.1 else math.inf
    done = rounds + 1 >= (USUAL_ROUNDS if miss <= _CLOSE_ENOUGH else MOST_ROUNDS) or not jumps
    met = miss <= TOLERANCE
    made = replace(_with(blank, jumps), name=_name(brief, met, jumps))
    return Design(made, length, met, rounds + 1, done)


def _with(blank: Board, jumps: list[Jump]) -> Board:
    return replace(blank, jumps={**blank.jumps, **dict(jumps)})


def _annealed(
    brief: Brief, blank: Board, canvas: Canvas, dice: random.Random, rounds: int
) -> tuple[list[Jump], Measure]:
    # Early rounds tidy the layout freely; later ones care more and more for the length.
    heat, strictness = 0.6 * 0.6**rounds, 25 * 1.5**rounds

    def miss(measure: Measure) -> float:
        off = max(min(abs(math.log(measure.length / brief.wanted)), 50), _CLOSE_ENOUGH / 2)
        return strictness * (off + _TAIL_WEIGHT * math.log(max(measure.too_long / _TAIL_AIM, 1)))

    measure = brief.measure(_with(blank, canvas.jumps))
    ugliness, best = 0.0, (miss(measure), list(canvas.jumps), measure)
    # Past the budget a round fails rather than ends early, so that a seed gives one board.
    for _ in range(_steps(brief, blank) if canvas.jumps else 0):
        budgets.check()
        index, jump, uglier = canvas.proposal(dice)
        allowed = miss(measure) - uglier - heat * math.log(1 - dice.random())
        if allowed < 0:
            continue
        trial = [*canvas.jumps[:index], jump, *canvas.jumps[index + 1 :]]
        new = brief.measure(_with(blank, trial))
        if miss(new) <= allowed:
            canvas.jumps, measure, ugliness = trial, new, ugliness + uglier
            best = min(best, (miss(measure) + ugliness, trial, measure))
    return best[1], best[2]


def _steps(brief: Brief, blank: Board) -> int:
    """Fewer steps where each costs more, so that a round takes about the same time."""
    moves = move_table(blank)
    cost = max(1, moves.chain.to.size / _MOVES_A_STEP) * (1 + blank.rules.shield / 4)
    cost *= _SOLVES_FOR_A_STRATEGY if blank.rules.has_choice else 1
    if brief.minutes is not None and not moves.one_roll_a_turn:
        cost *= _SOLVES_TO_COUNT_ROLLS
    return max(10, round(_STEPS / cost / (1 if brief.minutes is None else 2)))


def _name(brief: Brief, met: bool, jumps: list[Jump]) -> str:
    """Two words that come from the layout tell it from others of its length."""
    dice = random.Random(repr(sorted(jumps)))
    called = " ".join(dice.choice(words.split()) for words in (_COLOURS, _ANIMALS))
    unit = "turn" if brief.minutes is None else "minute"
    wanted = f"{brief.wanted:g} {unit}{'s' if brief.wanted != 1 else ''}"
    return f"{called}, {'aiming at ' if not met else ''}{wanted}"


def _source(brief: Brief) -> str:
    return f"Generated by snakechain with seed {brief.seed}" + (
        ", round jumps that were kept." if brief.keep else "."
    )
