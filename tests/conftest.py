from contextlib import ExitStack

import pytest
from hypothesis import HealthCheck, settings

from tests.running import RunningSite
from wuzi.engine.compiling import load_kernels

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def compiled():
    """For tests whose engines run in other processes, which then find the cache filled."""
    load_kernels(lambda _: None)


@pytest.fixture(scope="session")
def site(tmp_path_factory, compiled):
    with RunningSite(tmp_path_factory.mktemp("site")) as running:
        yield running


@pytest.fixture
def own_site(tmp_path, compiled):
    """Starts sites that a test may configure, or kill."""
    with ExitStack() as sites:
        yield lambda *flags, **env: sites.enter_context(
            RunningSite(tmp_path / "data", *flags, **env)
        )
