"""Several players take turns, until the first one finishes."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext, suppress
from copy import copy
from dataclasses import dataclass, field
from typing import TypeAlias, TypeVar

import numpy as np

from chain.analysis.table import joint
from chain.analysis.table.independent import Finish, Independent, first_to_finish
from chain.analysis.table.rolls import Rolls, rolls_apart, sampled_rolls
from chain.base import budgets, limits
from chain.base.arrays import TIE, Floats, Square
from chain.base.caching import cached_property
from chain.base.errors import BudgetError, ChainError
from chain.boards.board import Board
from chain.boards.table import Seat, board_to_solve, minutes_for, seat_boards, seats_of, tokens_meet
from chain.game import Game, Playable, Room, as_game
from chain.markov.counting import count
from chain.markov.lengths import Lengths
from chain.markov.rounds import Endings
from chain.markov.tails import first_turn
from chain.moves import Meeting
from chain.sampling.tables import simulate_table

T = TypeVar("T")
_LONGEST_FOR_RIDES = 20_000  # mean rounds: they are stepped through, some forty times over
_LONGEST_BY_SEAT = 20_000  # rounds; the last is split among the seats by stepping to it
_PAINTED_ERROR = 1e-6
_APART_ERROR, _JOINT_ERROR, _CURVE_ERROR = 1e-13, 1e-11, 1e-2  # in counting the rolls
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
    _count: "Callable[[Race], Rolls] | None" = field(repr=False)  # None if each turn is one roll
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

    @cached_property
    def _rolls(self) -> Rolls | None:
        if not (self._count and self.mean_turns_if_finished):
            return None
        with budgets.answering("The number of rolls"):
            return self._count(self)

    @property
    def mean_rolls(self) -> float:
        """Everyone's together."""
        return math.inf if math.isinf(self.mean_turns) else self.mean_rolls_if_finished or math.inf

    @property
    def mean_rolls_if_finished(self) -> float | None:
        return self._rolls.mean if self._rolls else self.mean_turns_if_finished

    def minutes(self, seconds_per_turn: float) -> float:
        return minutes_for(self.mean_rolls, seconds_per_turn)

    def minutes_if_finished(self, seconds_per_turn: float) -> float | None:
        rolls = self.mean_rolls_if_finished
        return rolls and minutes_for(rolls, seconds_per_turn)

    def minutes_error(self, seconds_per_turn: float) -> float:
        """The standard error of `minutes_if_finished`."""
        return minutes_for(self._rolls.error if self._rolls else self.turns_error, seconds_per_turn)

    def minutes_within(self, share: float, seconds_per_turn: float) -> float:
        """The time within which this share of all games ends; infinite if it never does."""
        rolls = self.turns_quantile(share)
        if rolls and self._rolls:
            rolls = first_turn(lambda rolls: self.rolls_within(rolls) >= share * (1 - TIE), 0)
        return minutes_for(rolls or math.inf, seconds_per_turn)

    def rolls_within(self, rolls: int) -> float:
        """The chance that someone has won after this many rolls."""
        if not self._rolls:
            return self._turns_within(rolls)
        counts = self._rolls.counts
        turns = max(counts.turns, int(min(counts.turns_for(rolls), 1e308))) if self.exact else 0
        return counts.within(rolls) + self._turns_within(turns) - self._turns_within(counts.turns)

    def _turns_within(self, turns: int) -> float:
        rounds, more = divmod(turns, len(self.wins))
        if not more or rounds >= _LONGEST_BY_SEAT:
            return self.within(rounds)
        return self.within(rounds) + float(self._endings(rounds + 1)[-1, :more].sum())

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

    def possible(self, rounds: Sequence[int]) -> list[bool]:
        """Whether it can end in each of these rounds. A simulation can rule out none but 0."""
        with budgets.answering("The race"):
            return self._course.possible(rounds) if self.exact else [each > 0 for each in rounds]

    def _endings(self, rounds: int) -> Floats:
        rounds = limits.whole(rounds, "The number of rounds", 0, limits.TURNS)
        with budgets.answering("The race"):
            return self._course.by_seat(rounds)


Racing: TypeAlias = Callable[[Sequence[Seat]], Race]  # from the start, with these handicaps


def _by_seat(values: Sequence[T] | None, what: str, players: int) -> Sequence[T | None]:
    if values is not None and (isinstance(values, str) or not hasattr(values, "__len__")):
        raise ChainError(f"The {what} must be a list, with one for each player.")
    if values is not None and len(values) != players:
        raise ChainError(f"{players} players need {players} {what}, not {len(values)}.")
    return [None] * players if values is None else values


def _turned(by_seat: Sequence[T], first: int) -> list[T]:
    return [*by_seat[first:], *by_seat[:first]]


def _lengths(game: Game, state: int) -> Lengths:
    if state == game.moves.chain.start:
        return game.lengths
    is_resting = state < game.moves.chain.finish
    return Lengths(
        game.by_turn, state, None if is_resting else game.solution.turns.rest_of_turn(state)
    )


class Position:
    """The state of each token, and the game that it plays. Its lists are in the order of play."""

    def __init__(
        self,
        game: Game,
        seats: Sequence[Seat],
        squares: Sequence[Square] | None,
        turn: int = 1,
        to_miss: Sequence[int] | None = None,
        shields_left: Sequence[int | None] | None = None,
        build: Callable[[Board, int], Game] = Game,
    ) -> None:
        boards = seat_boards(game.board, seats)
        room = Room(game.most_moves, build)
        room.hold(game)
        games = [room.game(board_to_solve(board, game.board)) for board in boards]
        squares = [board.rules.start for board in boards] if squares is None else squares
        given = {"squares": squares, "turns to miss": to_miss, "numbers of shields": shields_left}
        lists = [_by_seat(values, what, len(seats)) for what, values in given.items()]
        origins = []
        for number, (own, square, *carried) in enumerate(zip(games, *lists, strict=True), 1):
            at = limits.whole(square, f"Player {number}'s square", 0, game.board.squares - 1)
            origins.append(own.moves.carrying(at, carried[0], carried[1], f"Player {number}'s"))
        self.shift = limits.whole(turn, "The seat whose turn it is", 1, len(seats)) - 1
        self.games, self.origins = _turned(games, self.shift), _turned(origins, self.shift)
        self.game, self.meets = game, tokens_meet(game.board) and len(seats) > 1
        self._lengths: dict[tuple[Game, int], Lengths] = {}

    def later(self, states: Sequence[int], mover: int) -> "Position":
        """The same table in these states, with this one of them to roll, even within its turn."""
        moved = copy(self)
        moved.shift = (self.shift + mover) % len(states)
        moved.games, moved.origins = _turned(self.games, mover), _turned(states, mover)
        return moved

    @property
    def meeting(self) -> Meeting:
        return Meeting([game.moves for game in self.games], self.origins)

    @property
    def one_roll_a_turn(self) -> bool:
        return all(game.moves.one_roll_a_turn for game in self.games)

    @property
    def sure_to_finish(self) -> list[bool]:
        """Whether each token, left to itself, has no trap ahead."""
        return [bool(g.by_turn.sure[at]) for g, at in zip(self.games, self.origins, strict=True)]

    @property
    def independent(self) -> Independent:
        """From one position to the next most tokens stay put, so their lengths are handed on."""
        tokens, known = list(zip(self.games, self.origins, strict=True)), self._lengths.copy()
        self._lengths.clear()
        self._lengths.update({each: known.get(each) or _lengths(*each) for each in set(tokens)})
        return Independent([self._lengths[each] for each in tokens])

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
    to_miss: Sequence[int] | None = None,
    shields_left: Sequence[int | None] | None = None,
) -> Race:
    """The race from the start, or from tokens on `squares` with seat `turn` (from 1) to roll.

    `seats` are each player's own rules. Tokens that meet, and are too many to solve, are simulated
    for up to `games` games.
    """
    game = as_game(game)
    games = limits.whole(games, "The number of games", 100, limits.TABLE_GAMES)
    if players is None and squares is not None:
        players = len(squares)
    position = Position(game, seats_of(players, seats), squares, turn, to_miss, shields_left)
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

    def rolls(race: Race) -> Rolls:
        tokens = list(zip(position.games, position.origins, strict=True))
        return _counted(race, rolls_apart(tokens), finish.followed, _APART_ERROR)

    return _race(position, finish, independent, rides, rolls)


def _counted(race: Race, by_turn: Iterator[Floats], rounds: int, error: float) -> Rolls:
    turns, followed = race.mean_turns_if_finished or math.inf, rounds * len(race.wins)
    return Rolls(*count(by_turn, sum(race.wins), turns, followed, error))


def _race_that_meets(position: Position, most: int, seed: int | None) -> Race:
    with budgets.answering("The race"):
        meeting = position.meeting
        meeting.check_turns_end()
        solved = joint.solve(meeting)
    if not solved:
        return simulated_race(position, most, seed, max(0.25, budgets.allowance() / 5))
    endings, made, all_rolls = solved

    def rolls(race: Race) -> Rolls:
        error = _JOINT_ERROR if endings.nobody else _CURVE_ERROR
        found = _counted(race, joint.rolls_by_turn(position.meeting), len(endings.head), error)
        return found if endings.nobody else found._replace(mean=all_rolls)

    return _race_of(position, endings, made, rolls)


def simulated_race(position: Position, most: int, seed: int | None, seconds: float) -> Race:
    # An answer of its own, with room for a slow processor, whatever the exact one has spent.
    with budgets.budget(4 * seconds), budgets.answering("The race"):
        games, endings, made, by_rolls = simulate_table(position.meeting, most, seed, seconds)
    return _race_of(position, endings, made, lambda _: sampled_rolls(by_rolls, games or 1), games)


def _race_of(
    position: Position,
    endings: Endings,
    made: list[Floats],
    rolls: Callable[[Race], Rolls],
    games: int | None = None,
) -> Race:
    pairs = zip(position.games, made, strict=True)
    rides = np.sum([game.moves.in_company.rides.counts(times) for game, times in pairs], axis=0)
    means = endings.mean_rounds, endings.rounds_if_finished
    finish = Finish(endings.wins, endings.nobody, *means, len(endings.head))
    return _race(position, finish, endings, rides.copy, rolls, games)


def _race(
    position: Position,
    finish: Finish,
    course: Independent | Endings,
    rides: Callable[[], Floats],
    rolls: Callable[[Race], Rolls],
    games: int | None = None,
) -> Race:
    wins, nobody, rounds, ended, _ = finish
    turns = None
    if not math.isnan(ended):
        last_seat = float(wins @ np.arange(1, len(wins) + 1) / (wins.sum() if nobody else 1))
        turns = len(wins) * (ended - 1) + last_seat
    by_seat = tuple(np.roll(wins, position.shift).tolist())
    means = rounds, math.inf if turns is None or math.isinf(rounds) else turns
    counting, board = None if position.one_roll_a_turn else rolls, position.game.board
    return Race(
        by_seat, nobody, *means, turns and ended, turns, course, rides, counting, board, games
    )


def trial_wins(game: Game, seats: Sequence[Seat]) -> tuple[float, ...]:
    """Each seat's chance, for a search. A large table that bumps is simulated, and roughly."""
    with budgets.budget(_TRIAL_SECONDS) if tokens_meet(game.board) else nullcontext():
        return race(game, seats=seats, games=_TRIAL_GAMES).wins
