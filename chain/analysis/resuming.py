"""Answers with many parts. The game keeps those found, so asking again carries on."""

from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from typing import TypeVar

from chain.base import budgets
from chain.base.errors import BudgetError
from chain.game import Game

T = TypeVar("T")


def parts_found(
    game: Game, question: Hashable, parts: Iterable[int], compute: Callable[[int], T]
) -> dict[int, T]:
    """Those that the budget has reached so far. List the most important first."""
    found: dict[int, T] = game.unfinished.setdefault(question, {})
    for part in parts:
        if part not in found:
            with suppress(BudgetError):
                budgets.check()
                found[part] = compute(part)
    return dict(found)
