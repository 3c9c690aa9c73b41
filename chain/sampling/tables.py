"""Tables of players, with random numbers. Tokens that bump must be followed game by game."""

from bisect import bisect_right
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from chain.base import budgets, graph, limits
from chain.base.arrays import Floats, Ints, Square
from chain.markov.rounds import Endings
from chain.moves import Bumping
from chain.sampling.playing import Roll, random_numbers, roll_of

STUCK_ROUNDS = 100  # with every token in a trap, after which no bump is expected to free one
# Work is reckoned rather than timed, so that a seed gives one result on any processor.
_SECONDS_A_STEP, _SECONDS_A_ROLL = 80e-6, 200e-9
_FIRST_BATCH, _LARGEST_BATCH = 500, 20_000


class _Tables:
    def __init__(self, bumping: Bumping, seed: int | None) -> None:
        self._bumping, self._random, self.work = bumping, random_numbers(seed), 0.0
        chains = [moves.chain for moves in bumping.seats]
        self._thresholds = [np.cumsum(chain.chances, axis=-1)[..., :-1] for chain in chains]
        self._live = [graph.leading_to(chain.matrix, chain.finish) for chain in chains]
        self.visits: list[Floats] = [np.zeros(chain.states) for chain in chains]
        self.endings: list[Ints] = []  # by round: each seat's wins

    def play(self, games: int) -> None:
        seats = self._bumping.seats
        states = np.repeat(np.array(self._bumping.origins)[:, None], games, axis=1)
        squares = np.array([moves.square[row] for moves, row in zip(seats, states, strict=True)])
        stuck, rounds = np.zeros(games, dtype=int), 0
        while len(stuck):
            budgets.check()
            if rounds == len(self.endings):
                self.endings.append(np.zeros(len(seats), dtype=int))
            going = np.arange(len(stuck))
            for seat, moves in enumerate(seats):
                self._turn(seat, states, squares, going)
                has_won = states[seat, going] == moves.chain.finish
                self.endings[rounds][seat] += has_won.sum()
                going = going[~has_won]
            is_live = [live[row] for live, row in zip(self._live, states, strict=True)]
            stuck = np.where(np.any(is_live, axis=0), 0, stuck + 1)
            if rounds >= STUCK_ROUNDS and rounds.bit_count() == 1:
                stuck[self._bumping_for_ever(states, going)] = STUCK_ROUNDS
            going = going[stuck[going] < STUCK_ROUNDS]
            states, squares, stuck = states[:, going], squares[:, going], stuck[going]
            rounds += 1

    def _bumping_for_ever(self, states: Ints, games: Ints) -> list[int]:
        """Those of these games that are found to be; the search stops at one that is not."""
        known: set[tuple[int, ...]] = set()
        found = []
        for game, now in zip(games.tolist(), states[:, games].T.tolist(), strict=True):
            if tuple(now) not in known:
                known |= self._bumping.never_won_from(now)
            if tuple(now) not in known:
                break
            found.append(game)
        return found

    def _turn(self, seat: int, states: Ints, squares: Ints, games: Ints) -> None:
        bumping, thresholds = self._bumping, self._thresholds[seat]
        moves = bumping.seats[seat]
        while len(games):
            self.work += _SECONDS_A_STEP + _SECONDS_A_ROLL * len(games)
            before, draws = states[seat, games], self._random.random(len(games))
            if thresholds.ndim == 1:
                outcomes = np.searchsorted(thresholds, draws, "right")
            else:
                outcomes = (thresholds[before] <= draws[:, None]).sum(axis=1)
            np.add.at(self.visits[seat], before, 1.0)
            after, ended = moves.chain.to[before, outcomes], moves.ended[before, outcomes]
            met = (squares[:, games] == ended) & bumping.is_exposed[ended]
            met[seat] = False
            for other in np.flatnonzero(met.any(axis=1)).tolist():
                hit, origins = games[met[other]], moves.square[before[met[other]]]
                states[other, hit] = bumping.sent(other, states[other, hit], origins)
                squares[other, hit] = bumping.seats[other].square[states[other, hit]]
            states[seat, games], squares[seat, games] = after, moves.square[after]
            games = games[after > moves.chain.finish]


class Simulated(NamedTuple):
    games: int | None  # None if no game can be won, which is then exact
    endings: Endings
    visits: list[Floats]  # by seat and state: steps in one game


def simulate_table(bumping: Bumping, most: int, seed: int | None, seconds: float) -> Simulated:
    """Up to `most` games; fewer if they are reckoned to take longer than this."""
    tables, games, batch = _Tables(bumping, seed), 0, min(most, _FIRST_BATCH)
    while batch:
        tables.play(batch)
        if not games and not np.any(tables.endings) and bumping.never_won_from(bumping.origins):
            return Simulated(
                None, Endings(np.zeros((1, len(bumping.seats))), 1.0, 1.0), tables.visits
            )
        games += batch
        affordable = int(games * (seconds / tables.work - 1))
        batch = min(most - games, _LARGEST_BATCH, affordable) * (affordable >= _FIRST_BATCH)
    counts = np.array(tables.endings)
    endings = Endings(counts / games, 1.0, (games - int(counts.sum())) / games)
    return Simulated(games, endings, [each / games for each in tables.visits])


@dataclass(frozen=True)
class TableRoll:
    seat: int  # from 0
    roll: Roll  # its turn is the round
    bumped: dict[int, Square]  # by seat: where it was put


def play_table(bumping: Bumping, seed: int | None = None) -> tuple[list[TableRoll], int | None]:
    """One game and its winner. It stops early if all are stuck, or after 10,000 steps."""
    seats, states = bumping.seats, tuple(bumping.origins)
    live = [graph.leading_to(moves.chain.matrix, moves.chain.finish) for moves in seats]
    rolls: list[TableRoll] = []
    turns = stuck = 0
    for draw in random_numbers(seed).random(limits.PLAYED_ROLLS):
        seat, moves = turns % len(seats), seats[turns % len(seats)]
        state = states[seat]
        step = state, bisect_right(np.cumsum(moves.chain.chances_in(state))[:-1], draw)
        before, states = states, bumping.step(states, seat, step[1])
        bumped = {
            other: int(theirs.square[states[other]])
            for other, theirs in enumerate(seats)
            if other != seat and states[other] != before[other]
        }
        if not moves.waits[state]:
            rolls.append(TableRoll(seat, roll_of(moves, step, turns // len(seats) + 1), bumped))
        if states[seat] == moves.chain.finish:
            return rolls, seat
        turns += states[seat] < moves.chain.finish
        stuck = 0 if any(each[at] for each, at in zip(live, states, strict=True)) else stuck + 1
        if stuck > (STUCK_ROUNDS if bumping.is_exposed.any() else 0):
            break
    return rolls, None
