"""Work budgets: an answer that takes too long is given up, and the others still come.

Work is counted in processor seconds of the calling thread, so a busy machine gives the same
answers as an idle one. Long loops call `check`.
"""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from time import thread_time
from typing import Any, Generic, TypeVar

from chain.base.errors import BudgetError

T = TypeVar("T")

_allowance: ContextVar[float] = ContextVar("allowance", default=10.0)
_deadline: ContextVar[float] = ContextVar("deadline", default=math.inf)
_uncharged: ContextVar[float] = ContextVar("uncharged", default=0.0)


def _clock() -> float:
    return thread_time() - _uncharged.get()


@contextmanager
def budget(each: float, total: float = math.inf) -> Iterator[None]:
    """Within this block, allow `each` processor seconds an answer and `total` for them all."""
    allowance = _allowance.set(min(each, total))
    deadline = _deadline.set(min(_deadline.get(), _clock() + total))
    try:
        yield
    finally:
        _allowance.reset(allowance)
        _deadline.reset(deadline)


@contextmanager
def own_budget(seconds: float) -> Iterator[None]:
    """As `budget`, but its time is neither limited by the one around it nor charged to that."""
    began, deadline = _clock(), _deadline.set(math.inf)
    try:
        with budget(seconds, seconds):
            yield
    finally:
        _deadline.reset(deadline)
        _uncharged.set(thread_time() - began)


def allowance() -> float:
    """The seconds that one answer may take, however many have been spent."""
    return _allowance.get()


def seconds_left() -> float:
    return _deadline.get() - _clock()


def check() -> None:
    if seconds_left() < 0:
        raise BudgetError("The work budget ran out.")


@contextmanager
def answering(what: str) -> Iterator[None]:
    """Spend one answer's allowance on `what`, and name it if that is not enough."""
    deadline = _deadline.set(min(_deadline.get(), _clock() + _allowance.get()))
    try:
        yield
    except BudgetError as error:
        error.__traceback__ = None  # it is in a cycle, which would keep the failed work's arrays
        raise BudgetError(f"{what} was not computed: it passed the work budget.") from None
    finally:
        _deadline.reset(deadline)


class Answer(Generic[T]):
    """A property that is computed once, when first asked for, within the budget."""

    def __init__(self, compute: Callable[[Any], T], what: str) -> None:
        self._compute, self._what, self._name = compute, what, compute.__name__
        self.__doc__ = compute.__doc__

    def __get__(self, owner: object, kind: type | None = None) -> T:
        if owner is None:
            return self  # type: ignore[return-value]
        # A failure is remembered too, or each use of the answer would pay for it again.
        failed = f"_failed_{self._name}"
        spent, message = vars(owner).get(failed, (-math.inf, ""))
        if spent >= _allowance.get():
            raise BudgetError(message)
        allowed = min(_allowance.get(), seconds_left())
        try:
            with answering(self._what):
                value: T = vars(owner).setdefault(self._name, self._compute(owner))
        except BudgetError as error:
            vars(owner)[failed] = (allowed, str(error))
            raise
        return value


def answer(what: str) -> Callable[[Callable[[Any], T]], Answer[T]]:
    return lambda compute: Answer(compute, what)
