"""What each card does: how often it is drawn, and what one more or one fewer would change."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from chain.base import budgets
from chain.base.arrays import sums_by
from chain.base.errors import unless_refused
from chain.boards.board import Board
from chain.boards.dice import Face
from chain.game import Game, Playable, as_game


@dataclass(frozen=True)
class CardFigures:
    """A change is NaN if that deck cannot be played, and None if it passed the work budget."""

    card: str
    is_face: bool  # it is drawn for a roll, and not on a card square
    count: int
    draws: float  # per game
    one_more: float | None  # the mean with one more of it, minus the mean now
    one_fewer: float | None


def cards(game: Playable) -> list[CardFigures]:
    """Those of a die that is a deck, and then those of the card squares."""
    game = as_game(game)

    def changes(place: int) -> tuple[float, float]:
        return _change(game, *drawn[place][:2], 1), _change(game, *drawn[place][:2], -1)

    with budgets.answering("The table of cards"):
        drawn = list(_draws(game))
        found = game.parts.each("cards", range(len(drawn)), changes)
    return [CardFigures(*each, *found.get(i, (None, None))) for i, each in enumerate(drawn)]


def _draws(game: Game) -> Iterator[tuple[str, bool, int, float]]:
    board, moves = game.board, game.moves
    if not board.has_a_deck:
        return
    flows = moves.chain.flows(np.where(moves.idle, 0, game.solution.visits))
    by_column = sums_by(moves.column, flows, len(moves.columns.each)).tolist()
    for face, count in board.rules.deck.items():
        thrown = zip(moves.columns.each, by_column, strict=True)
        yield f"{face}", True, count, sum(n for column, n in thrown if column.throw.total == face)
    for place, (card, count) in enumerate(board.cards.items() if board.card_effects else ()):
        yield card, False, count, float(flows[moves.card == place].sum())


def _change(game: Game, card: str, is_face: bool, more: int) -> float:
    with unless_refused():
        return Game(_with(game.board, card, is_face, more)).mean - game.mean
    return math.nan


def _with(board: Board, card: str, is_face: bool, more: int) -> Board:
    if not is_face:
        return replace(board, cards={**board.cards, card: board.cards[card] + more})
    deck: dict[Face, int] = {
        face: n + more * (f"{face}" == card) for face, n in board.rules.deck.items()
    }
    return board.with_rules(die=deck)
