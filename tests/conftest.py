import os
from contextlib import ExitStack

import pytest
from hypothesis import HealthCheck, settings

from tests.running import RunningSite
from tests.services import DATABASES, MariaDB, Postgres
from wuzi.engine.engine import load_kernels

# The tests already keep every core busy, and PyTorch's spare threads would only spin.
os.environ.setdefault("OMP_NUM_THREADS", "1")
# PyMySQL loads the machine's certificates for each connection, and no test needs them.
os.environ["SSL_CERT_FILE"] = os.devnull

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
def started():
    """Starts a process or a service, and ends it with the test."""
    with ExitStack() as running:
        yield running.enter_context


@pytest.fixture
def own_site(tmp_path, compiled, started):
    """Starts sites that a test may configure, or kill."""
    return lambda *flags, **options: started(RunningSite(tmp_path / "data", *flags, **options))


@pytest.fixture(scope="session")
def postgresql():
    with Postgres() as server:
        yield server


@pytest.fixture(scope="session")
def mariadb():
    with MariaDB() as server:
        yield server


@pytest.fixture(scope="session")
def new_database(request, tmp_path_factory):
    """Gives the URL of an empty database of one of the three kinds."""

    def create(kind):
        if kind == "sqlite":
            return f"sqlite:///{tmp_path_factory.mktemp('database') / 'site.sqlite3'}"
        return request.getfixturevalue(kind).new_database()

    return create


@pytest.fixture(params=DATABASES)
def database(request, new_database):
    return new_database(request.param)


@pytest.fixture(scope="session", params=DATABASES)
def any_site(request, tmp_path_factory, new_database, compiled):
    """For what touches storage."""
    if request.param == "sqlite":
        yield request.getfixturevalue("site")
        return
    folder = tmp_path_factory.mktemp("site")
    with RunningSite(folder, database=new_database(request.param)) as running:
        yield running
