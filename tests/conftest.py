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
    max_examples=int(os.environ.get("SNAKECHAIN_EXAMPLES", 60)),
    suppress_health_check=[HealthCheck.too_slow],  # a test must not depend on the clock
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def url():
    with served() as (address, _):
        yield address
