"""What a page is: a layout, and parts that each turn the address into some of its contents."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeAlias

from dash.development.base_component import Component

from chain import Board, Game
from chain.base import limits
from chain.base.errors import quoted
from dashboard.state import links as address
from dashboard.state.cache import solved
from dashboard.state.links import Fields

# "id" sets a component's children, and "id.prop" another of its properties.
Updates: TypeAlias = dict[str, Any]


@dataclass
class Scene:
    """One request's view of the address."""

    fields: Fields
    catalogue: Mapping[str, Board]  # the picker's boards, by the address that chooses each
    drawn: Fields | None = None  # the address that this page is showing now, if it is showing
    problems: list[str] = field(default_factory=list)

    @cached_property
    def board(self) -> Board:
        board, problems = address.resolved(self.fields)
        self.problems += problems
        return board

    @cached_property
    def game(self) -> Game:
        return solved(self.board)

    def changed(self, keys: Collection[str]) -> bool:
        drawn = self.drawn
        return drawn is None or any(self.fields.get(key) != drawn.get(key) for key in keys)

    def choice(self, key: str, options: Collection[str]) -> str:
        """A view setting. The first option is the default."""
        default = next(iter(options))
        value = self.fields.get(key, default)
        if value not in options:
            self.problems.append(f"This link's {key}, {quoted(value)}, is unknown and was ignored.")
            return default
        return value

    def whole(self, key: str, default: int, what: str, low: int, high: int) -> int:
        return limits.whole(self.fields.get(key, default), what, low, high)

    def square(self, key: str, among: Collection[int]) -> int | None:
        """A chosen square. One left over from another board is no longer a choice."""
        text = self.fields.get(key, "")
        chosen = int(text) if text.isascii() and text.isdigit() and len(text) < 9 else None
        return chosen if chosen is not None and chosen in among else None

    def typed(self, key: str, default: object) -> Updates:
        """Keeps a field showing what the address holds, even if that is wrong."""
        return {f"{field_id(key)}.value": self.fields.get(key, str(default))}


def field_id(key: str) -> str:
    return f"field-{key.replace('.', '-')}"


@dataclass(frozen=True)
class Part:
    """Redrawn when the game, or one of `keys`, changes.

    If it cannot be drawn, `says` shows why and `clears` are emptied: no old number stays up.
    """

    draw: Callable[[Scene], Updates]
    keys: Sequence[str] = ()
    says: str = "notice"
    clears: Sequence[str] = ()


@dataclass(frozen=True)
class Page:
    name: str
    section: str  # its place in the header
    title: str
    layout: Callable[[], list[Component]]
    parts: Sequence[Part]
    charts: Mapping[str, str]  # by id: the name in the Share menu


@dataclass(frozen=True)
class Outcome:
    """What an action asks the browser to do."""

    updates: Updates = field(default_factory=dict)
    go: address.Changes | None = None
    fresh: bool = False  # `go` brings another board, rather than changing this one
    flash: str = ""
    run: tuple[str, Mapping[str, Any]] | None = None  # a script in assets/, and its argument


@dataclass(frozen=True)
class Action:
    """Something that a visitor asks for which is not a change of address."""

    perform: Callable[[Scene, Fields], Outcome]
    says: str | None = None  # where an error is shown; by default it is flashed
