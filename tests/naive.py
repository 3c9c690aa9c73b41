"""A slow, plain player and an exact-fraction solver. They share no code with `chain`."""

from collections import Counter, defaultdict, namedtuple
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import product

import numpy as np

RESET = "reset"
# `began` is None between turns. A token that has finished is None itself.
State = namedtuple("State", "square shields to_miss earned began", defaults=(0, 0, None))
# `events` are each ridden jump's start, or RESET; `acted` is a special square.
Step = namedtuple("Step", "chance face state events acted landed", defaults=((), None, False))


def rests(state):
    return state.began is None


def numbers(faces):
    return [int(face) for face in str(faces).split(",")]


@dataclass
class Naive:
    squares: int
    jumps: dict = field(default_factory=dict)
    special: dict = field(default_factory=dict)
    start: int = 0
    die: str = "d6"
    finish: str = "exact"
    cascade: bool = False
    again: bool = False
    third: str = "free"
    entry: int | str | None = None
    earns: str = "highest"
    climb: float = 1
    slide: float = 1
    shield: int = 0
    bump: str = "none"  # for the table to act on

    def __post_init__(self):
        weights = Counter()
        if "d" in self.die:
            count, sides = self.die.split("d")
            thrown = product(range(1, int(sides) + 1), repeat=int(count or 1))
            weights.update((sum(dice), len(set(dice)) == 1) for dice in thrown)
        else:
            for part in self.die.split(","):
                face, _, weight = part.partition(":")
                weights[int(face), False] += Fraction(weight or 1)
        self.faces = sorted({face for face, _ in weights})
        self.throws, self.known = Counter(), {}
        for (face, double), weight in weights.items():
            self.throws[face, self.again and self.is_earning(face, double)] += weight

    def is_earning(self, face, double):
        if self.earns == "doubles":
            return double
        return face == self.faces[-1] if self.earns == "highest" else face in numbers(self.earns)

    def resting(self, square=None):
        return State(self.start if square is None else square, self.shield)

    def steps(self, state):
        if state not in self.known:
            self.known[state] = [step for step in self.every_step(state) if step.chance]
        return self.known[state]

    def every_step(self, state):
        if state.to_miss:
            yield Step(Fraction(1), None, state._replace(to_miss=state.to_miss - 1))
            return
        throws, waiting = self.throws, state.square == 0 and self.entry is not None
        if self.finish == "reroll" and not waiting:
            fitting = {t: w for t, w in throws.items() if state.square + t[0] <= self.squares}
            if not fitting:
                stays = State(state.square, state.shields)
                yield from (Step(Fraction(1, len(self.faces)), f, stays) for f in self.faces)
                return
            throws = fitting
        for (face, earning), weight in throws.items():
            for step in self.roll(state, face, earning):
                yield step._replace(chance=step.chance * weight / sum(throws.values()))

    def target(self, square, face):
        if square == 0 and self.entry is not None:
            return 1 if face in numbers(self.entry) else None
        if face == 0 or (face < 0 and square == 0):
            return None
        if square + face <= self.squares:
            return max(square + face, 1 if self.start else 0)
        back = max(1, self.squares - (square + face - self.squares))
        return {"overshoot": self.squares, "bounce": back}.get(self.finish)

    def landings(self, square, shields, events=()):
        if square not in self.jumps or (events and not self.cascade):
            yield Fraction(1), square, shields, events
            return
        is_snake = self.jumps[square] < square
        taken = Fraction(self.slide if is_snake else self.climb).limit_denominator(1_000)
        yield 1 - taken, square, shields, events
        if is_snake and shields:
            yield taken, square, shields - 1, events
            return
        for chance, *rest in self.landings(self.jumps[square], shields, (*events, square)):
            yield taken * chance, *rest

    def roll(self, state, face, earning):
        began = state.square if rests(state) else state.began
        earned = state.earned + (earning and self.third != "free")
        if earned == 3:
            back = self.start if self.third == "restart" else began
            yield Step(Fraction(1), face, State(back, state.shields), (RESET,))
            return
        target = self.target(state.square, face)
        stays = [(Fraction(1), state.square, state.shields, ())]
        for chance, square, shields, events in (
            stays if target is None else self.landings(target, state.shields)
        ):
            effect = "" if target is None else self.special.get(square, "")
            if square == self.squares:
                after = None
            elif effect.startswith("miss"):
                after = State(square, shields, int(effect[4:]))
            elif earning or effect:
                after = State(square, shields, 0, earned, began * (self.third == "forfeit"))
            else:
                after = State(square, shields)
            yield Step(chance, face, after, events, square if effect else None, target is not None)

    def reachable(self, *states):
        seen, stack = set(states), list(states)
        while stack:
            here = stack.pop()
            for there in {step.state for step in (self.steps(here) if here else ())} - seen:
                seen.add(there)
                stack.append(there)
        return seen

    def leading_to(self, is_goal, states):
        found = {state for state in states if is_goal(state)}
        while more := {
            s for s in states - found - {None} if any(t.state in found for t in self.steps(s))
        }:
            found |= more
        return found

    def live(self):
        return self.leading_to(lambda state: not state, self.reachable(self.resting())) - {None}

    def traps(self):
        dead = self.reachable(self.resting()) - self.live() - {None}
        return sorted({state.square for state in dead if rests(state)})

    def endless(self, *first):
        """The states in which a token can be caught in a turn that never ends."""
        states = self.reachable(*first or [self.resting()])
        return states - self.leading_to(lambda state: not state or rests(state), states)

    def exact(self, reward):
        """Gauss–Jordan in fractions: the expected total of reward(state), while it can finish."""
        states, rows = self.live(), {}
        for state in sorted(states, key=lambda s: (rests(s), -s.earned, s.shields, -s.square)):
            rows[state] = row = defaultdict(Fraction, {state: Fraction(1), "=": reward(state)})
            for step in self.steps(state):
                if step.state in states:
                    row[step.state] -= step.chance
        for pivot, row in rows.items():
            for other in rows.values():
                if other is not row and other.get(pivot):
                    factor = other[pivot] / row[pivot]
                    for key, value in row.items():
                        if value:
                            other[key] -= factor * value
        return {state: row["="] / row[state] for state, row in rows.items()}

    def mean(self):
        return self.exact(lambda state: Fraction(rests(state)))[self.resting()]

    def variance(self):
        ahead = self.exact(lambda state: Fraction(rests(state)))
        square = self.exact(lambda state: (2 * ahead[state] - 1) * rests(state))
        return square[self.resting()] - ahead[self.resting()] ** 2

    def finishes(self):
        def winning(state):
            return sum((step.chance for step in self.steps(state) if not step.state), Fraction())

        return self.exact(winning).get(self.resting(), 0)

    def matrix(self, jump=None, square=None):
        """The resting states that follow `square`, with the finish last; a turn among them, in
        which the finish keeps its tokens; and the rides of `jump` in that turn."""
        states = self.reachable(self.resting(square)) - {None}
        still = sorted(filter(rests, states), key=lambda s: (s.square, -s.shields, s.to_miss))
        endless = self.endless(self.resting(square))
        index = {s: i for i, s in enumerate([*still, None, *(states - set(still))])}
        step, rides = np.zeros((2, len(index), len(index)))
        step[len(still), len(still)] = 1
        for state in states - endless:
            for each in self.steps(state):
                step[index[state], index[each.state]] += each.chance
                rides[index[state], index[each.state]] += each.chance * each.events.count(jump)
        rest, mid = slice(len(still) + 1), slice(len(still) + 1, None)
        within = np.linalg.inv(np.eye(len(step[mid])) - step[mid, mid])
        within *= np.linalg.matrix_power(np.eye(len(within)) + step[mid, mid] > 0, len(within))
        visits = np.hstack([np.eye(len(still) + 1), step[rest, mid] @ within])
        ends = np.vstack([np.eye(len(still) + 1), within @ step[mid, rest]])
        return still, visits @ step[:, rest], visits @ rides @ ends

    def pmf(self, turns, square=None):
        states, step, _ = self.matrix(square=square)
        tokens, chances = np.eye(len(step))[states.index(self.resting(square))], [0.0]
        for _ in range(turns):
            tokens = tokens @ step
            chances.append(tokens[-1])
            tokens[-1] = 0
        return np.array(chances)

    def counted(self, watch, state=None, events=lambda step: step.events):
        """The mean count in a game that always ends; watch(memory, event) → (memory, count)."""
        first = (state or self.resting(), 0)
        index, queue, moves = {first: 0}, [first], []
        for here, memory in queue:
            for step in self.steps(here):
                kept, count = memory, 0
                for event in events(step):
                    kept, more = watch(kept, event)
                    count += more
                if step.state and (step.state, kept) not in index:
                    index[step.state, kept] = len(queue)
                    queue.append((step.state, kept))
                there = index.get((step.state, kept))
                moves.append((index[here, memory], there, float(step.chance), count))
        matrix, counts = np.eye(len(queue)), np.zeros(len(queue))
        for here, there, chance, count in moves:
            counts[here] += chance * count
            if there is not None:
                matrix[here, there] -= chance
        return np.linalg.solve(matrix, counts)[0]

    def rides(self, square, state=None):
        """Of the jump from this square; or, if it is special, the times that it acts."""
        return self.counted(lambda _, event: (0, event == square), state, _with_special)

    def chance_of_riding(self, square):
        def watch(seen, event):
            return seen or event == square, event == square and not seen

        return self.counted(watch, events=_with_special)

    def laps(self, cycle):
        def watch(done, event):
            if done and event == cycle[done % len(cycle)]:
                return (1, 1) if done == len(cycle) else (done + 1, 0)
            return int(event == cycle[0]), 0

        return self.counted(watch)

    def play(self, dice):
        """The length of one game, rolled with a `random.Random`."""
        state, turns = self.resting(), 0
        while state:
            turns += rests(state)
            steps = self.steps(state)
            state = dice.choices(steps, [step.chance for step in steps])[0].state
        return turns


def _with_special(step):
    return (*step.events, step.acted)
