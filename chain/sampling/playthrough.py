"""Single games, roll by roll: a random one, or a shortest one."""

from bisect import bisect_right
from dataclasses import dataclass
from functools import cache
from itertools import accumulate

import numpy as np

from chain.base import graph, limits
from chain.base.arrays import Jump, Square
from chain.boards.board import Board, OnBoard, as_board
from chain.boards.dice import Face
from chain.boards.instructions import AGAIN, HOLD, MISS, WELL
from chain.markov.shortest import shortest_steps
from chain.moves import JUMP, NO_CARD, PENALTY, Leg, Moves, move_table


@dataclass(frozen=True)
class Roll:
    turn: int
    face: Face
    start: Square
    landed: Square | None  # before any jump; None if the roll was not moved
    jumps: tuple[Jump, ...]
    end: Square
    penalty: bool  # a third earning roll sent the token back
    earns: bool = False  # it is of the kind that earns another roll
    shielded: bool = False  # a shield was spent
    special: str | None = None  # the effect of the square that acted
    legs: tuple[Leg, ...] = ()  # the whole way that the token went
    dice: tuple[int, ...] = ()  # what they showed, where a rule looks at that
    blocked: bool = False  # the move would have ended on another token
    die: str = ""  # the one that was thrown
    card: str | None = None  # that a card square gave


@dataclass(frozen=True)
class Playthrough:
    rolls: tuple[Roll, ...]
    finished: bool
    trapped: bool  # stopped because the finish can no longer be reached

    @property
    def turns(self) -> int:
        return self.rolls[-1].turn if self.rolls else 0


def random_numbers(seed: int | None) -> np.random.Generator:
    checked = None if seed is None else limits.whole(seed, "The seed", 0, limits.SEED)
    return np.random.default_rng(checked)


def play(board: Board | OnBoard, seed: int | None = None, **rules: object) -> Playthrough:
    """One game. It stops early if the token is trapped, or after 10,000 rolls."""
    moves = move_table(as_board(board).with_rules(**rules))
    chain = moves.chain
    live = graph.leading_to(chain.matrix, chain.finish)
    thresholds = cache(lambda state: np.cumsum(chain.chances_in(state))[:-1].tolist())
    state, steps = chain.start, []
    for draw in random_numbers(seed).random(limits.PLAYED_ROLLS):
        if state == chain.finish or (chain.resting[state] and not live[state]):
            break
        steps.append((state, bisect_right(thresholds(state), draw)))
        state = int(chain.to[steps[-1]])
    return Playthrough(_rolls(moves, steps), state == chain.finish, not live[state])


def shortest_playthrough(moves: Moves) -> Playthrough | None:
    steps = shortest_steps(moves.chain)
    return Playthrough(_rolls(moves, steps), finished=True, trapped=False) if steps else None


def _rolls(moves: Moves, steps: list[tuple[int, int]]) -> tuple[Roll, ...]:
    turns = accumulate(int(moves.chain.resting[state]) for state, _ in steps)
    made = zip(steps, turns, strict=True)
    return tuple(roll_of(moves, step, turn) for step, turn in made if not moves.idle[step[0]])


def roll_of(moves: Moves, step: tuple[int, int], turn: int, blocked: bool = False) -> Roll:
    state, after = step[0], (moves.blocked if blocked and moves.blocked else moves.chain).to[step]
    legs, throw, end = (
        () if blocked else moves.legs(step),
        moves.columns.each[moves.column[step]].throw,
        int(moves.square[after]),
    )
    effect = moves.board.effects.get(end) if legs else None
    card = int(moves.card[step])
    if legs and card != NO_CARD and moves.board.card_effects[card].kind in (MISS, AGAIN):
        effect = moves.board.card_effects[card]
    return Roll(
        turn=turn,
        face=throw.total,
        start=int(moves.square[state]),
        landed=legs[0].end if legs else None,
        jumps=tuple((leg.start, leg.end) for leg in legs if leg.kind == JUMP),
        end=end,
        penalty=bool(moves.landed[step] == PENALTY),
        earns=bool(moves.earns[step]),
        shielded=bool(moves.spent[after] > moves.spent[state]),
        special=str(effect) if effect and effect.kind in (MISS, AGAIN, HOLD, WELL) else None,
        legs=legs,
        dice=throw.dice,
        blocked=blocked,
        die=throw.die,
        card=None if card == NO_CARD else list(moves.board.cards)[card],
    )
