import itertools
import os

import pytest
from hypothesis import HealthCheck, settings
from threadpoolctl import threadpool_limits

import chain  # noqa: F401  (loads BLAS, so that the limit below reaches it)
from tests.servers import served

threadpool_limits(1)
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=int(os.environ.get("SNAKECHAIN_EXAMPLES", 120)),
    suppress_health_check=[HealthCheck.too_slow],  # a test must not depend on the clock
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def slow_processor(monkeypatch):
    """Budgets count looks at the clock, so that no test depends on how fast the machine is.

    Call it to say how many seconds each look costs.
    """

    def slow_to(seconds):
        ticks = itertools.count()
        for module in ("chain.base.budgets", "dashboard.state.races"):
            monkeypatch.setattr(f"{module}.thread_time", lambda: next(ticks) * seconds)

    slow_to(2e-4)
    return slow_to


@pytest.fixture(scope="session")
def url():
    with served() as (address, _):
        yield address
