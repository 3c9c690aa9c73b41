"""The page's state as a value: an address's fragment, parsed once."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeVar

from chain import Board, ChainError
from chain.base.caching import cached_property
from dashboard.state import links
from dashboard.state.fields import Field, FieldError
from dashboard.state.links import Fields, Setup
from dashboard.state.seating import Seating, seating_in, usual_players
from dashboard.state.variants import Comparison, comparison_in

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Address:
    fields: Fields
    problems: tuple[str, ...]  # with the link as a whole

    @cached_property
    def setup(self) -> Setup:
        return links.setup_in(self.fields)

    @property
    def board(self) -> Board:
        return self.setup.board

    @cached_property
    def seating(self) -> Seating:
        is_comparison = self.fields.get("page") == "compare"
        boards = (
            [each.board for each in self.comparison.variants] if is_comparison else [self.board]
        )
        return seating_in(self.fields, self.board, usual_players(self.fields, boards))

    @cached_property
    def comparison(self) -> Comparison:
        return comparison_in(self.fields)

    def __getitem__(self, field: Field[T]) -> T:
        try:
            return field.value(self.fields.get(field.key), self.board)
        except ChainError:
            raise FieldError(f"Correct “{field.label}” to see this answer.") from None

    def among(self, field: Field[int | None], choices: Collection[int]) -> int | None:
        """What was picked, if it is still one of the choices."""
        picked = self[field]
        return picked if picked is not None and picked in choices else None


def parse(fragment: object) -> Address:
    """The address in whatever the browser sent."""
    return parsed_address(
        fragment[: links.LONGEST_ADDRESS + 1] if isinstance(fragment, str) else ""
    )


@lru_cache(maxsize=32)
def parsed_address(fragment: str) -> Address:
    fields, problems = links.parsed(fragment)
    return Address(fields, tuple(problems))
