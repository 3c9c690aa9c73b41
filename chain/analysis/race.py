"""Several tokens that take turns and never meet, until the first one finishes.

With S the chance of still playing, seat i wins in round t with chance
P(Tᵢ = t) · Π(earlier seats) S(t) · Π(later seats) S(t − 1).
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import reduce

import numpy as np

from chain.base import budgets, limits
from chain.base.arrays import Floats, Square
from chain.base.errors import ChainError
from chain.game import Game
from chain.markov.lengths import Head, Lengths, more_turns
from chain.markov.tails import Geometric, first_turn

_NEGLIGIBLE = 1e-17
_ROUNDS_BEFORE_TAIL = 2_048


@dataclass(frozen=True, eq=False)
class Race:
    wins: tuple[float, ...]  # by seat
    nobody: float  # the chance that every token is trapped
    mean_rounds: float
    mean_turns: float  # everyone's together
    _tokens: tuple[Lengths, ...] = field(repr=False)  # in the order of play

    def minutes(self, seconds_per_turn: float) -> float:
        return self.mean_turns * limits.pace(seconds_per_turn) / 60

    def rounds_pmf(self, rounds: int) -> Floats:
        """P(the race takes 0 rounds) … P(it takes `rounds`)."""
        return np.concatenate([[0.0], self._endings(rounds).sum(axis=1)])

    def turns_pmf(self, turns: int) -> Floats:
        """The same for everyone's turns together."""
        turns = limits.whole(turns, "The number of turns", 0, limits.TURNS)
        endings = self._endings(-(-turns // len(self.wins)))
        return np.concatenate([[0.0], endings.ravel()])[: turns + 1]

    def within(self, rounds: int) -> float:
        """The chance that someone has won after this many rounds."""
        rounds = limits.whole(rounds, "The number of rounds", 0, 10**308)
        with budgets.answering("The race"):
            won = [token.at(rounds).won for token in self._tokens]
        return 1.0 if max(won) >= 1 else -math.expm1(sum(math.log1p(-w) for w in won))

    def quantile(self, share: float) -> int | None:
        """The fewest rounds within which this share of races ends; None if it never does."""
        if share >= 1 - self.nobody:
            return None
        with budgets.answering("The race"):
            return first_turn(lambda rounds: self.within(rounds) >= share, 0)

    def _endings(self, rounds: int) -> Floats:
        rounds = limits.whole(rounds, "The number of rounds", 0, limits.TURNS)
        with budgets.answering("The race"):
            return _endings([token.head(rounds) for token in self._tokens], rounds)


def race(
    game: Game, players: int | None = None, squares: Sequence[Square] | None = None, turn: int = 1
) -> Race:
    """The race from the start, or from tokens on `squares` with seat `turn` (from 1) to roll."""
    if players is None:
        players = 2 if squares is None else len(squares)
    players = limits.whole(players, "The number of players", 1, limits.PLAYERS)
    if squares is None:
        squares = [game.rules.start] * players
    if len(squares) != players:
        raise ChainError(f"{players} players need {players} squares, not {len(squares)}.")
    last = game.board.squares - 1
    origins = [limits.whole(s, f"Player {i}'s square", 0, last) for i, s in enumerate(squares, 1)]
    shift = limits.whole(turn, "The seat whose turn it is", 1, players) - 1
    with budgets.answering("The race"):
        placed = game.moves.placed
        lengths = {game.rules.start: game.lengths}
        lengths |= {s: Lengths(game.by_turn, int(placed[s])) for s in set(origins) - set(lengths)}
        tokens = [lengths[s] for s in origins[shift:] + origins[:shift]]
        wins, rounds, nobody = first_to_finish(tokens)
    turns = players * (rounds - 1) + float(wins @ np.arange(1, players + 1))
    return Race(tuple(np.roll(wins, shift).tolist()), nobody, rounds, turns, tuple(tokens))


def _endings(heads: list[Head], rounds: int) -> Floats:
    """By round from 1, and by seat: the chance that this seat wins in this round."""
    playing = np.array([head.unfinished[: rounds + 1] for head in heads])
    return np.column_stack(
        [
            head.pmf[1 : rounds + 1]
            * playing[:seat, 1:].prod(axis=0)
            * playing[seat + 1 :, :-1].prod(axis=0)
            for seat, head in enumerate(heads)
        ]
    )


def first_to_finish(tokens: list[Lengths]) -> tuple[Floats, float, float]:
    """Each seat's chance of winning, the mean rounds, and the chance that nobody wins."""
    sure = [token for token in tokens if token.solution.sure[token.origin]]
    # Races still open after the head can last about this much longer, on average.
    longest = min((token.solver.steps.max() for token in sure), default=1.0)
    rounds, tails = 256, None
    while True:
        heads = [token.head(rounds) for token in tokens]
        if _undecided(heads, rounds) * longest < _NEGLIGIBLE:
            break
        if rounds >= _ROUNDS_BEFORE_TAIL:
            found = [token.geometric(head) for token, head in zip(tokens, heads, strict=True)]
            if all(found):
                tails = [tail for tail in found if tail]
                rounds = max(head.turns for head in heads)
                heads = [token.head(rounds) for token in tokens]
                break
        rounds = more_turns(rounds)
    wins = _endings(heads, rounds).sum(axis=0)
    mean = float(np.prod([head.unfinished[:rounds] for head in heads], axis=0).sum())
    if tails:
        later_wins, later_rounds = _geometric_rest(tails, rounds)
        wins, mean = wins + later_wins, mean + later_rounds
    if sure:
        return wins, mean, 0.0
    return wins, math.inf, max(0.0, 1 - float(wins.sum()))


def _undecided(heads: list[Head], rounds: int) -> float:
    """A bound on the chance that someone wins later than this."""
    playing = [float(head.unfinished[rounds]) for head in heads]
    return sum(
        float(head.alive[rounds]) * math.prod(playing[:seat] + playing[seat + 1 :])
        for seat, head in enumerate(heads)
    )


def _geometric_rest(tails: list[Geometric], rounds: int) -> tuple[Floats, float]:
    """Wins and rounds after `rounds`. Each chance is a sum of geometric series by then."""

    def playing(tail: Geometric, later: int) -> tuple[Floats, Floats]:
        """S(rounds + later + k) = Σ sizes · exp(rates · k)."""
        now = tail.at(rounds + later)
        doomed = now.alive * tail.trapping / (tail.winning + tail.trapping)
        return np.array([now.trapped + doomed, now.alive - doomed]), np.array([0, tail.log_decay])

    def total(factors: list[tuple[Floats, Floats]]) -> float:
        sizes = reduce(np.multiply.outer, (size for size, _ in factors)).ravel()
        rates = reduce(np.add.outer, (rate for _, rate in factors)).ravel()
        return float((sizes[rates < 0] / -np.expm1(rates[rates < 0])).sum())

    wins = []
    for seat, tail in enumerate(tails):
        winning = np.array([tail.at(rounds).alive * tail.winning]), np.array([tail.log_decay])
        others = [playing(other, i < seat) for i, other in enumerate(tails) if i != seat]
        wins.append(total([winning, *others]))
    return np.array(wins), total([playing(tail, 0) for tail in tails])
