import sqlite3
import sys
import time
from contextlib import closing, contextmanager

import psutil
import pytest

from tests.faults.crowd import AWAY, Crowd
from tests.running import eventually, receive
from tests.services import Postgres

OUTAGE_SECONDS = 10


@contextmanager
def stopped(server, _):
    server.stop()
    try:
        yield
    finally:
        server.start()


@contextmanager
def frozen(server, _):
    """As when a cable is pulled: nothing fails, and nothing answers."""
    processes = server.family()
    for process in processes:
        process.suspend()
    try:
        yield
    finally:
        for process in processes:
            process.resume()


@contextmanager
def locked(_, site):
    with closing(sqlite3.connect(site.data_dir / "wuzi.sqlite3", timeout=30)) as db:
        db.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def files_cannot_grow(_, site):
    if sys.platform != "linux":
        pytest.skip("only Linux can limit the files of a running process")
    process = psutil.Process(site.process.pid)
    limits = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (4096, limits[1]))
    try:
        yield
    finally:
        process.rlimit(psutil.RLIMIT_FSIZE, limits)


@pytest.mark.parametrize("fault", [stopped, frozen, locked, files_cannot_grow])
def test_an_outage_is_refused_clearly_and_costs_no_move_and_no_time(own_site, started, fault):
    server = started(Postgres()) if fault in (stopped, frozen) else None
    site = own_site(database=server and server.new_database())
    black, white = site.guest(), site.guest()
    with Crowd([site], tables=2, clock=OUTAGE_SECONDS - 1) as crowd:
        thinking, refused = (black.challenge(white, clock={"initial": 8}) for _ in range(2))
        with fault(server, site):
            over = time.monotonic() + OUTAGE_SECONDS
            answer = black.attempt(refused, "move", point="h8")
            assert (answer.status_code, answer.json()["detail"]) == (503, AWAY)
            eventually(lambda: site.stranger().get("/readyz").status_code == 503)
            acknowledged = crowd.moves()
            assert site.stranger().get("/healthz").status_code == 200
            time.sleep(max(over - time.monotonic(), 0))
            assert crowd.moves() == acknowledged
        crowd.play_on(1)
        for game in (thinking, refused):
            assert black.play(game, "h8")["outcome"] is None
    assert crowd.refusals == {AWAY}
    assert site.stranger().get("/readyz").json() == {"status": "ok"}
    assert "The database is unavailable" in site.log()


def test_a_page_is_told_that_the_clocks_stand_still_while_nothing_can_be_stored(own_site):
    site = own_site()
    me = site.guest()
    game = me.challenge(site.guest(), clock={"initial": 600})
    with me.socket(f"/games/{game['id']}/room") as room:
        assert not receive(room, "room")["clocks_stopped"]
        with closing(sqlite3.connect(site.data_dir / "wuzi.sqlite3", timeout=30)) as db:
            db.execute("BEGIN IMMEDIATE")
            eventually(lambda: receive(room, "room")["clocks_stopped"])
        eventually(lambda: not receive(room, "room")["clocks_stopped"])
