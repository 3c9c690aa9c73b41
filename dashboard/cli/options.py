"""The board and the rules that a subcommand was given."""

import sys
from argparse import Namespace
from collections.abc import Callable
from typing import Any, TypeAlias

import chain
from chain import Board, Game
from chain.boards.rules import RULE_NAMES
from chain.formats.layouts import load_reading
from chain.report.json_records import Record

Output: TypeAlias = tuple[Callable[[], str], Callable[[], Record]]


def given(options: Namespace, names: tuple[str, ...]) -> dict[str, Any]:
    return {name: value for name in names if (value := getattr(options, name)) is not None}


def board_of(options: Namespace, name: str | None = None) -> Board:
    reading = load_reading(
        name or options.board, options.squares, options.from_zero, options.distances
    )
    if reading.summary:
        print(f"Read {reading.summary}.", *reading.notes, sep="\n", file=sys.stderr)
    return reading.board.with_rules(**given(options, RULE_NAMES))


def game_of(options: Namespace) -> Game:
    return chain.solve(board_of(options))
