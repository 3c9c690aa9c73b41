"""House rules that give a table a game of the length that it has time for."""

import math
from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import asdict, dataclass
from functools import lru_cache
from typing import TypeAlias

from chain.analysis.table.race import Position, Race, race, race_apart
from chain.analysis.table.small_changes import Changes, Search, round_squares
from chain.base import limits
from chain.base.arrays import point_mass
from chain.boards.board import Board
from chain.boards.dice import faces_text
from chain.boards.rules import RULES
from chain.boards.table import USUAL_PACE, Seat, Table, seats_of, start_matters
from chain.game import Game, Playable, as_game

TOLERANCE = 0.1
_MOST_SUGGESTIONS = 5
_SMALL_MOVES = 2_400
_ROUGH_ROUNDS, _ROUGH_ERROR = 200, 1e-3
TableRace: TypeAlias = Callable[[Board, Table], Race]


@dataclass(frozen=True)
class Suggestion:
    """Its lengths are in minutes."""

    rules: dict[str, object]  # only those that change
    minutes: float  # the mean
    nine_in_ten: float
    length: float  # the one that was aimed with: the mean, or what the share of games end within
    wins: tuple[float, ...]
    games: int | None  # if it was simulated
    minutes_error: float
    nobody: float  # the chance of being stuck in the wells; the lengths are of the other games

    @property
    def exact(self) -> bool:
        return self.games is None

    @classmethod
    def of(cls, changes: Changes, race: Race, pace: float, share: float | None) -> "Suggestion":
        lengths = (length_of(race, pace, each) for each in (None, 0.9, share))
        mean, nine_in_ten, length = lengths
        error = race.turns_error * pace / 60
        return cls(
            dict(changes), mean, nine_in_ten, length, race.wins, race.games, error, race.nobody
        )


@dataclass(frozen=True)
class Advice:
    suggestions: list[Suggestion]
    now: Suggestion  # the game as it is
    already: bool  # that long
    met: bool  # by the game as it is, or by the suggestions
    wanted: float
    share: float | None
    tried_every_pair: bool


def advise(
    game: Playable,
    minutes: float,
    players: int | None = None,
    pace: float | None = None,
    seats: Sequence[Seat] | None = None,
    share: float | None = None,
) -> Advice:
    """House rules for a game of this length: its mean, or what `share` of games end within."""
    game = as_game(game)
    table = Table(
        tuple(seats_of(players, seats)), limits.pace(USUAL_PACE if pace is None else pace)
    )
    return advice_for(game, minutes, table, share, lambda board, _: race(board, seats=table.seats))


def length_of(race: Race, pace: float, share: float | None) -> float:
    """No house rule can stop a table from getting stuck in wells, so those games are put by."""
    if race.board.wells and race.wins[1:] and 0 < race.nobody < 1:
        turns = (
            race.turns_quantile(share * (1 - race.nobody)) if share else race.mean_turns_if_finished
        )
    else:
        turns = race.mean_turns if share is None else race.turns_quantile(share)
    return math.inf if turns is None else turns * pace / 60


def advice_for(
    game: Game, minutes: float, table: Table, share: float | None, racing: TableRace
) -> Advice:
    """`racing` gives the figures, so that they are the ones that the caller goes on to show."""
    wanted, share = limits.minutes(minutes), None if share is None else limits.share(share)

    moves, guide = game.moves.chain.to.size, game.guide if table.players > 1 else game

    @lru_cache(maxsize=32 if moves <= _SMALL_MOVES else 0)
    def solved(changes: Changes) -> Game:
        board, room = guide.board.with_rules(**dict(changes)), game.most_moves - moves
        return Game(board, game.most_moves, room) if changes else guide

    def screen(changes: Changes) -> float:
        board = game.board.with_rules(**dict(changes))
        # Games that differ only in where the tokens are put are solved once.
        enters = (game.rules.entry, board.rules.entry) != (None, None)
        is_placed = "start" in dict(changes) and not (
            start_matters(board) or any(table.seats) or enters
        )
        unplaced = tuple(each for each in changes if each[0] != "start" or not is_placed)
        squares = [board.rules.start] * table.players if is_placed else None
        position = Position(solved(unplaced), table.seats, squares)
        if not all(position.sure_to_finish):
            return math.nan
        if (turns := _rough_turns(position, share)) is None:
            return length_of(race_apart(position), table.pace, share)
        return turns * table.pace / 60

    def confirm(changes: Changes) -> tuple[float, Suggestion]:
        raced = racing(game.board.with_rules(**dict(changes)), table)
        found = Suggestion.of(changes, raced, table.pace, share)
        return math.nan if raced.nobody and guide is game else found.length, found

    question, options = ("advice", repr(table), share), home_rules(game.board, table.seats)
    search = Search(game, question, options, screen, confirm, wanted, TOLERANCE)
    if already := search.miss(()) <= TOLERANCE and all(
        Position(guide, table.seats, None).sure_to_finish
    ):
        found = [each for each in search.best(1, False) if search.miss(each) < search.miss(())]
    else:
        found = search.best(_MOST_SUGGESTIONS)
    met = already or any(search.miss(each) <= TOLERANCE for each in found)
    now, *suggestions = (deepcopy(search.confirmed(each)[1]) for each in [(), *found])
    return Advice(suggestions, now, already, met, wanted, share, search.tries_every_pair)


def _rough_turns(position: Position, share: float | None) -> float | None:
    """As `length_of` counts them, but stopping once few races are left; None if that is slow."""
    seats = list(zip(position.games, position.origins, strict=True))
    tokens = {(game, state): point_mass(game.by_turn.turns.size, state) for game, state in seats}
    playing, mean = [1.0] * len(seats), 0.0
    for done in range(_ROUGH_ROUNDS):
        tokens = {seat: seat[0].by_turn.turns.forward(where) for seat, where in tokens.items()}
        for index, seat in enumerate(seats):
            mean += math.prod(playing)
            playing[index] = 1 - float(tokens[seat][-1])
            if math.prod(playing) <= (1 - share if share else _ROUGH_ERROR):
                return done * len(seats) + index + 1 if share else mean
    return None


def home_rules(board: Board, seats: Sequence[Seat]) -> list[Changes]:
    """What a home can do. A rule that is some seat's handicap is left alone."""
    faces = board.rules.counts
    values: dict[str, Sequence[object]] = {
        "finish": list(RULES["finish"].choices),
        "start": [*([0] if board.rules.start > 1 else []), *round_squares(board)],
        "die": ["d6", "2d6"],
        "shield": range(limits.SHIELDS + 1),
        "slide": [0.0, 0.5, 1.0],
        "climb": [0.0, 0.5, 1.0],
        "entry": [None, faces[-1], *([faces_text([1, faces[-1]], "")] if 1 in faces[:-1] else [])],
    }
    options: list[dict[str, object]] = [{name: each} for name in values for each in values[name]]
    options += [{"again": True, "earns": earns} for earns in ("doubles", "highest")]
    options += [{"again": False, "earns": "highest", "third": "free"}]
    now = asdict(board.rules)
    new = [tuple(pair for pair in each.items() if pair[1] != now[pair[0]]) for each in options]
    handicaps = {name for seat in seats for name in seat}
    return [each for each in new if each and handicaps.isdisjoint(dict(each))]
