import pytest

from tests.running import RunningWorker
from tests.services import Redis


@pytest.fixture
def redis(started):
    return started(Redis())


@pytest.fixture
def two_nodes(own_site, new_database, redis):
    def start(kind="postgresql", **options):
        database = new_database(kind)
        return [own_site("--redis-url", redis.url, database=database, **options) for _ in range(2)]

    return start


@pytest.fixture
def worker(started, tmp_path, redis, compiled):
    return lambda: started(RunningWorker(tmp_path, redis.url))
