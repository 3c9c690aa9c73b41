"""Several players take turns, until the first one finishes."""

import math
from collections.abc import Callable, Sequence
from contextlib import nullcontext, suppress
from copy import copy
from dataclasses import dataclass, field
from typing import TypeAlias

import numpy as np

from chain.analysis.table import joint
from chain.analysis.table.independent import Finish, Independent, first_to_finish
from chain.base import budgets, limits
from chain.base.arrays import TIE, Floats, Square
from chain.base.errors import BudgetError, ChainError
from chain.boards.board import Board
from chain.boards.table import Seat, board_to_solve, seat_boards, seats_of, tokens_meet
from chain.game import Game, Playable, Room, as_game
from chain.markov.lengths import Lengths
from chain.markov.rounds import Endings
from chain.markov.tails import first_turn
from chain.moves import Meeting
from chain.sampling.tables import simulate_table

_LONGEST_FOR_RIDES = 20_000  # mean rounds: they are stepped through, some forty times over
_LONGEST_BY_SEAT = 20_000  # rounds; the last is split among the seats by stepping to it
_PAINTED_ERROR = 1e-6
_TRIAL_SECONDS, _TRIAL_GAMES = 0.5, 4_000


@dataclass(frozen=True, eq=False)
class Race:
    wins: tuple[float, ...]  # by seat
    nobody: float  # the chance that every token is stuck for good
    mean_rounds: float
    mean_turns: float  # everyone's together
    mean_rounds_if_finished: float | None  # of the games that end; None if none does
    mean_turns_if_finished: float | None
    _course: Independent | Endings = field(repr=False)  # in the order of play
    _rides: Callable[[], Floats] = field(repr=False)
    board: Board = field(repr=False)
    games: int | None = None  # if it was simulated

    @property
    def exact(self) -> bool:
        return self.games is None

    @property
    def standard_error(self) -> tuple[float, ...] | None:
        """Of each seat's chance, if the race was simulated."""
        return None if self.exact else tuple(map(self.error_of, self.wins))

    def error_of(self, chance: float) -> float:
        return math.sqrt(chance * (1 - chance) / self.games) if self.games else 0.0

    @property
    def turns_error(self) -> float:
        """The standard error of `mean_turns_if_finished`; 0 if the race is exact."""
        mean = self.mean_turns_if_finished
        if not (self.games and mean and isinstance(self._course, Endings)):
            return 0.0
        chances = self._course.head.ravel()
        squares = chances @ (np.arange(1, len(chances) + 1) - mean) ** 2
        return math.sqrt(squares / self.games) / (1 - self.nobody)

    @property
    def rides(self) -> Floats | None:
        """By jump: the whole table's rides in one game. None if some games never end."""
        with budgets.answering("The table's rides"):
            return None if self.nobody else self._rides()

    def minutes(self, seconds_per_turn: float) -> float:
        return self.mean_turns * limits.pace(seconds_per_turn) / 60

    def minutes_if_finished(self, seconds_per_turn: float) -> float | None:
        turns = self.mean_turns_if_finished
        return turns and turns * limits.pace(seconds_per_turn) / 60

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
        with budgets.answering("The race"):
            return self._course.within(limits.whole(rounds, "The number of rounds", 0, 10**308))

    def beyond(self, rounds: int) -> float:
        """The chance that nobody has, accurate even where it is tiny."""
        with budgets.answering("The race"):
            return self._course.beyond(limits.whole(rounds, "The number of rounds", 0, 10**308))

    def quantile(self, share: float) -> int | None:
        """The fewest rounds within which this share of races ends; None if it never does."""
        if limits.share(share) >= 1 - self.nobody:
            return None
        with budgets.answering("The race"):
            return first_turn(lambda rounds: self.within(rounds) >= share, 0)

    def turns_quantile(self, share: float) -> int | None:
        """The same in everyone's turns together. A very long race is given in whole rounds."""
        if (rounds := self.quantile(share)) is None:
            return None
        turns = rounds * len(self.wins)
        if rounds > _LONGEST_BY_SEAT:
            return turns
        return min(turns, int(np.searchsorted(np.cumsum(self.turns_pmf(turns)), share * (1 - TIE))))

    def _endings(self, rounds: int) -> Floats:
        rounds = limits.whole(rounds, "The number of rounds", 0, limits.TURNS)
        with budgets.answering("The race"):
            return self._course.by_seat(rounds)


Racing: TypeAlias = Callable[[Sequence[Seat]], Race]  # from the start, with these handicaps


class Position:
    """Where the tokens are, and the game that each plays. Its lists are in the order of play."""

    def __init__(
        self, game: Game, seats: Sequence[Seat], squares: Sequence[Square] | None, turn: int = 1
    ) -> None:
        boards = seat_boards(game.board, seats)
        room = Room(game.most_moves)
        room.hold(game)
        games = [room.game(board_to_solve(board, game.board)) for board in boards]
        squares = [board.rules.start for board in boards] if squares is None else squares
        if len(squares) != len(seats):
            raise ChainError(f"{len(seats)} players need {len(seats)} squares, not {len(squares)}.")
        last = game.board.squares - 1
        at = [limits.whole(s, f"Player {i}'s square", 0, last) for i, s in enumerate(squares, 1)]
        self.shift = limits.whole(turn, "The seat whose turn it is", 1, len(seats)) - 1
        order = [*range(self.shift, len(seats)), *range(self.shift)]
        self.games, self.squares = [games[i] for i in order], [at[i] for i in order]
        self.board = game.board
        self.meets = tokens_meet(game.board) and len(seats) > 1

    @property
    def meeting(self) -> Meeting:
        pairs = zip(self.games, self.squares, strict=True)
        return Meeting([g.moves for g in self.games], [int(g.moves.placed[s]) for g, s in pairs])

    @property
    def sure_to_finish(self) -> list[bool]:
        """Whether each token, left to itself, has no trap ahead."""
        pairs = zip(self.games, self.squares, strict=True)
        return [bool(game.by_turn.sure[game.moves.placed[square]]) for game, square in pairs]

    @property
    def independent(self) -> Independent:
        pairs = list(zip(self.games, self.squares, strict=True))
        lengths = {
            (game, square): game.lengths
            if square == game.rules.start
            else Lengths(game.by_turn, int(game.moves.placed[square]))
            for game, square in set(pairs)
        }
        return Independent([lengths[pair] for pair in pairs])

    def winning_chances(self, seat: int, jointly: bool = True) -> tuple[Floats, bool]:
        """By square that this seat (from 0) could be on, and whether that counts any meeting."""
        seat = (seat - self.shift) % len(self.games)
        if self.meets and jointly:
            with suppress(BudgetError), budgets.answering("The joint chance"):
                chances = joint.winning_chances(self.meeting, seat, _PAINTED_ERROR)
                if chances is not None:
                    return chances, True
        apart = copy(self)
        apart.games = [game.guide if self.meets else game for game in self.games]
        with budgets.answering("The chance from each square"):
            by_state = apart.independent.winning_chances(seat, _PAINTED_ERROR)
        return by_state[apart.games[seat].moves.placed], not self.meets


def race(
    game: Playable,
    players: int | None = None,
    squares: Sequence[Square] | None = None,
    turn: int = 1,
    seats: Sequence[Seat] | None = None,
    *,
    games: int = 100_000,
    seed: int | None = 1,
) -> Race:
    """The race from the start, or from tokens on `squares` with seat `turn` (from 1) to roll.

    `seats` are each player's own rules. Tokens that meet, and are too many to solve, are simulated
    for up to `games` games.
    """
    game = as_game(game)
    games = limits.whole(games, "The number of games", 100, limits.TABLE_GAMES)
    if players is None and squares is not None:
        players = len(squares)
    position = Position(game, seats_of(players, seats), squares, turn)
    return _race_that_meets(position, games, seed) if position.meets else race_apart(position)


def race_apart(position: Position) -> Race:
    parts = [(game.moves, game.solution) for game in position.games]
    with budgets.answering("The race"):
        independent = position.independent
        finish = first_to_finish(independent.tokens)

    def rides() -> Floats:
        if finish.mean_rounds > _LONGEST_FOR_RIDES:
            raise BudgetError("The work budget does not cover this many rounds.")
        by_seat = [
            moves.rides.counts(moves.chain.flows(independent.visits(seat, solution)))
            for seat, (moves, solution) in enumerate(parts)
        ]
        total: Floats = np.sum(by_seat, axis=0)
        return total

    return _race(position, finish, independent, rides)


def _race_that_meets(position: Position, most: int, seed: int | None) -> Race:
    with budgets.answering("The race"):
        meeting, games = position.meeting, None
        meeting.check_turns_end()
        solved = joint.solve(meeting)
    if solved:
        endings, made = solved
    else:
        seconds = max(0.25, budgets.allowance() / 5)
        # An answer of its own, with room for a slow processor, whatever the exact one has spent.
        with budgets.budget(4 * seconds), budgets.answering("The race"):
            games, endings, made = simulate_table(meeting, most, seed, seconds)
    pairs = zip(meeting.seats, made, strict=True)
    rides = np.sum([moves.rides.counts(times) for moves, times in pairs], axis=0)
    finish = Finish(endings.wins, endings.nobody, endings.mean_rounds, endings.rounds_if_finished)
    return _race(position, finish, endings, rides.copy, games)


def _race(
    position: Position,
    finish: Finish,
    course: Independent | Endings,
    rides: Callable[[], Floats],
    games: int | None = None,
) -> Race:
    wins, nobody, rounds, ended = finish
    turns = None
    if not math.isnan(ended):
        last_seat = float(wins @ np.arange(1, len(wins) + 1) / (wins.sum() if nobody else 1))
        turns = len(wins) * (ended - 1) + last_seat
    by_seat = tuple(np.roll(wins, position.shift).tolist())
    means = rounds, math.inf if turns is None or math.isinf(rounds) else turns
    return Race(
        by_seat, nobody, *means, turns and ended, turns, course, rides, position.board, games
    )


def trial_wins(game: Game, seats: Sequence[Seat]) -> tuple[float, ...]:
    """Each seat's chance, for a search. A large table that bumps is simulated, and roughly."""
    with budgets.budget(_TRIAL_SECONDS) if tokens_meet(game.board) else nullcontext():
        return race(game, seats=seats, games=_TRIAL_GAMES).wins
