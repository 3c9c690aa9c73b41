"""Make a board: simulated annealing towards a wanted length and a layout that looks right.

The search runs in rounds. Each depends only on the brief and the board so far, so a page can
show progress without the server remembering anything.
"""

import math
import random
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

from chain.analysis.race import race
from chain.base import budgets, limits
from chain.base.arrays import Jump
from chain.base.errors import ChainError, LimitError
from chain.boards.board import Board, format_of
from chain.boards.rules import DEFAULT_RULES, RuleError, Rules
from chain.game import Game
from chain.generator.canvas import Canvas
from chain.moves import move_table

TOLERANCE = 0.01
USUAL_ROUNDS = 8
MOST_ROUNDS = 24
_CLOSE_ENOUGH = 0.002
_STEPS = 250


@dataclass(frozen=True)
class Brief:
    """What to make. Give `mean` in turns, or `minutes` for `players` at `pace` seconds a turn."""

    mean: float | None = None
    minutes: float | None = None
    players: int = 2
    pace: float = 10.0
    squares: int = 100
    snakes: int | None = None  # by default, one for each 11 squares
    ladders: int | None = None
    seed: int = 1
    rules: Rules | Mapping[str, object] = field(default=DEFAULT_RULES)

    def __post_init__(self) -> None:
        if (self.mean is None) == (self.minutes is None):
            raise ChainError("Give the wanted length either as a mean in turns or in minutes.")
        blank = Board(self.squares, rules=self.rules)
        length = "mean" if self.minutes is None else "minutes"
        checked = {
            length: limits.positive(getattr(self, length), "The wanted length", limits.TURNS),
            "players": limits.whole(self.players, "The number of players", 1, limits.PLAYERS),
            "pace": limits.pace(self.pace),
            "squares": blank.squares,
            "seed": limits.whole(self.seed, "The seed", 0, limits.SEED),
            "rules": blank.rules,
        }
        for kind in ("snakes", "ladders"):
            count = getattr(self, kind)
            count = (
                min(max(1, blank.squares // 11), limits.DESIGN_JUMPS) if count is None else count
            )
            checked[kind] = limits.whole(count, f"The number of {kind}", 0, limits.DESIGN_JUMPS)
        vars(self).update(checked)

    @property
    def wanted(self) -> float:
        return self.mean or self.minutes or 0.0

    def length(self, board: Board) -> float:
        """A board's length in this brief's unit; infinite if it has none. Bumping is left out."""
        try:
            if self.minutes is None:
                return Game(board).mean
            return race(Game(board.with_rules(bump="none")), self.players).minutes(self.pace)
        except (LimitError, RuleError):
            return math.inf


@dataclass(frozen=True)
class Design:
    board: Board
    length: float  # turns or minutes, as in the brief
    met: bool  # within 1%; otherwise this is the closest found
    rounds: int
    done: bool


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
    blank = Board(brief.squares, rules=brief.rules, source=_source(brief))
    with budgets.answering("The design"):
        canvas = Canvas(blank, list(board.jumps.items()) if board else [])
        if board is None:
            canvas.scatter(brief.ladders or 0, brief.snakes or 0, dice)
        jumps, length = _annealed(brief, blank, canvas, dice, rounds)
    miss = abs(length / brief.wanted - 1)
    done = rounds + 1 >= (USUAL_ROUNDS if miss <= _CLOSE_ENOUGH else MOST_ROUNDS) or not jumps
    met = miss <= TOLERANCE
    made = replace(blank, jumps=dict(jumps), name=_name(brief, met))
    return Design(made, length, met, rounds + 1, done)


def _annealed(
    brief: Brief, blank: Board, canvas: Canvas, dice: random.Random, rounds: int
) -> tuple[list[Jump], float]:
    # Early rounds tidy the layout freely; later ones care more and more for the length.
    heat, strictness = 0.6 * 0.6**rounds, 25 * 1.5**rounds

    def miss(length: float) -> float:
        return strictness * max(min(abs(math.log(length / brief.wanted)), 50), _CLOSE_ENOUGH / 2)

    length = brief.length(replace(blank, jumps=dict(canvas.jumps)))
    ugliness, best = 0.0, (miss(length), list(canvas.jumps), length)
    # Past the budget a round fails rather than ends early, so that a seed gives one board.
    for _ in range(_steps(brief, blank) if canvas.jumps else 0):
        budgets.check()
        index, jump, uglier = canvas.proposal(dice)
        allowed = miss(length) - uglier - heat * math.log(1 - dice.random())
        if allowed < 0:
            continue
        trial = [*canvas.jumps[:index], jump, *canvas.jumps[index + 1 :]]
        new_length = brief.length(replace(blank, jumps=dict(trial)))
        if miss(new_length) <= allowed:
            canvas.jumps, length, ugliness = trial, new_length, ugliness + uglier
            best = min(best, (miss(length) + ugliness, trial, length))
    return best[1], best[2]


def _steps(brief: Brief, blank: Board) -> int:
    """Fewer steps where each costs more, so that a round takes about the same time."""
    cost = max(1, brief.squares / 300)
    if format_of(blank) > 1:  # a seed keeps the board that it gave under the older rules
        cost = max(
            cost, (1 + move_table(blank).chain.to.size / 3_000) * (1 + blank.rules.shield / 4)
        )
    return max(10, round(_STEPS / cost / (1 if brief.minutes is None else 2)))


def _name(brief: Brief, met: bool) -> str:
    wanted = f"{brief.wanted:g}-{'turn' if brief.minutes is None else 'minute'} board"
    return f"A {wanted}" if met else f"Closest found to a {wanted}"


def _source(brief: Brief) -> str:
    return f"Generated by snakechain with seed {brief.seed}."
