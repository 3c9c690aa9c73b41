"""The errors that snakechain raises. Every message is fit to show to a user."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager


class ChainError(ValueError):
    """Bad input, or an answer that cannot be given."""


class LayoutError(ChainError):
    """A board or a layout file is wrong; `problems` lists everything that is."""

    SHOWN = 30

    def __init__(self, problems: Iterable[str] | str) -> None:
        self.problems = tuple(problems.split("\n") if isinstance(problems, str) else problems)
        lines = list(self.problems[: self.SHOWN])
        if len(self.problems) > self.SHOWN:
            lines.append(f"… and {len(self.problems) - self.SHOWN:,} more problems.")
        super().__init__("\n".join(lines))


class LimitError(ChainError):
    """A request is past one of the stated limits."""


class BudgetError(ChainError):
    """An answer was not computed because it passed its work budget."""


class UnsolvedError(BudgetError):
    """More time would not help: the job is too large for its method, or it did not converge."""


@contextmanager
def unless_refused() -> Iterator[None]:
    """Passes over a game that cannot be played or solved, but not over the deadline."""
    try:
        yield
    except ChainError as error:
        if type(error) is BudgetError:
            raise
        error.__traceback__ = None  # it is in a cycle, which would keep the refused game's arrays


def quoted(value: object) -> str:
    """What the user gave, short enough for a message."""
    if isinstance(value, int) and value.bit_length() > 128:
        return "a number that large"
    text = " ".join(str(value).split())
    return f"“{text[:57]}…”" if len(text) > 60 else f"“{text}”"
