"""A table of naive players, as one plain joint chain. It shares no code with `chain`."""

from collections import defaultdict

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import splu

from tests.naive import State, rests


class NaiveTable:
    def __init__(self, players, bump, squares=None, first=0):
        self.players, self.bump = players, bump
        self.safe = {0, *(player.start for player in players)}
        placed = zip(players, squares or [None] * len(players), strict=True)
        self.states = [(first, tuple(player.resting(square) for player, square in placed))]
        index, self.moves = {self.states[0]: 0}, []
        for row, state in enumerate(self.states):
            for step, after in self.steps(*state):
                if after and after not in index:
                    index[after] = len(self.states)
                    self.states.append(after)
                self.moves.append((row, index.get(after), step))

    def steps(self, seat, tokens):
        for step in self.players[seat].steps(tokens[seat]):
            if step.state is None:
                yield step, None
                continue
            after = list(tokens)
            for other, token in enumerate(tokens):
                meets = step.landed and token.square == step.state.square
                if self.bump != "none" and meets and token.square not in self.safe:
                    home = self.players[other].start
                    after[other] = State(
                        tokens[seat].square if self.bump == "swap" else home, token.shields
                    )
            after[seat] = step.state
            yield step, ((seat + rests(step.state)) % len(tokens), tuple(after))

    def live(self):
        sources = defaultdict(set)
        for row, column, _ in self.moves:
            sources[column].add(row)
        found, stack = set(), [None]
        while stack:
            fresh = sources[stack.pop()] - found
            found |= fresh
            stack += fresh
        return found

    def solved(self):
        """Each seat's chance of winning; and, if someone always does, the turns and the rides."""
        live, size = self.live(), len(self.states)
        kept = [(r, c, float(s.chance)) for r, c, s in self.moves if r in live and c is not None]
        rows, columns, chances = zip(*kept, strict=True) if kept else ((), (), ())
        step = sparse.csc_array((chances, (columns, rows)), shape=(size, size), dtype=float)
        visits = splu(sparse.eye_array(size, format="csc") - step).solve(np.eye(1, size)[0])
        wins, rides = np.zeros(len(self.players)), dict.fromkeys(self.players[0].jumps, 0.0)
        for row, column, each in self.moves:
            wins[self.states[row][0]] += visits[row] * each.chance * (column is None)
            for jump in set(each.events) & set(rides):
                rides[jump] += visits[row] * each.chance
        turns = visits @ [rests(tokens[seat]) for seat, tokens in self.states]
        return (wins, turns, list(rides.values())) if len(live) == size else (wins, np.inf, None)
