"""No file, and no way of sending one, takes more than its share of the site."""

import asyncio
import io
import json
import socket
import sys
import time
from contextlib import ExitStack
from functools import partial

import psutil
import pytest

from tests.running import WUZI, eventually, has_ended
from wuzi.i18n import UserError
from wuzi.server.workers.file_worker import FileWorker

MEGABYTE = 10**6


def run_in(worker, *jobs):
    """Each job is a user and a statement. Gives the jobs' numbers and refusals as they end."""

    async def run():
        ended = []

        async def job(number, user, statement):
            try:
                await worker.run(user, partial(exec), io.BytesIO(statement.encode()))
            except UserError as refusal:
                ended.append(str(refusal))
            else:
                ended.append(number)

        await asyncio.gather(*(job(number, *each) for number, each in enumerate(jobs)))
        await worker.close()
        return ended

    return asyncio.run(run())


@pytest.mark.parametrize(
    ("seconds", "greed"),
    [(5, "while True: pass"), (600, "import time; held = b'x' * 300_000_000; time.sleep(600)")],
    ids=["time", "memory"],
)
def test_work_past_a_limit_is_refused_and_the_next_is_done(seconds, greed):
    worker = FileWorker(seconds, idle_seconds=60, memory=200 * MEGABYTE)
    refusal, done = run_in(worker, (1, greed), (2, "pass"))
    assert "more time or memory" in refusal
    assert done == 1


def test_users_take_turns():
    jobs = [(1, "pass")] * 3 + [(2, "pass")]
    assert run_in(FileWorker(60, idle_seconds=60), *jobs) == [0, 3, 1, 2]


def begin(site, client, request, body=b"", missing=0):
    """A connection that has sent a request, less its last bytes, and reads nothing."""
    connection = socket.socket()
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    connection.connect(("127.0.0.1", site.port))
    cookie = f"wuzi_login={client.cookies['wuzi_login']}"
    head = f"{request} HTTP/1.1\r\nHost: site\r\nCookie: {cookie}\r\n"
    connection.sendall(f"{head}Content-Length: {len(body) + missing}\r\n\r\n".encode() + body)
    return connection


def file_workers(site):
    found = []
    for child in psutil.Process(site.process.pid).children():
        try:
            found += [child] if "file_process" in child.cmdline()[-1] else []
        except (psutil.Error, IndexError):
            continue
    return found


def library(games):
    return (b"(;SZ[15]" + b";B[hh];W[ii]" * 37 + b")") * games


def test_hanging_up_ends_the_work(own_site):
    site = own_site(command=WUZI)
    with begin(site, site.guest(), "POST /files/read", library(20_000)):
        [worker] = eventually(lambda: file_workers(site))
        worker.suspend()  # so that only being ended can end it
    eventually(lambda: not worker.is_running())


def test_a_node_stops_quietly_in_the_middle_of_file_work(own_site):
    site = own_site(command=WUZI)
    with begin(site, site.guest(), "POST /files/read", library(20_000)) as connection:
        [worker] = eventually(lambda: file_workers(site))
        worker.suspend()
        site.stop()
        assert b" 503 " in connection.recv(100)
    eventually(lambda: has_ended(worker))


def test_stalled_uploads_and_slow_readers_hold_no_memory_and_stop_nobody(own_site):
    site = own_site()
    me, node = site.guest(), psutil.Process(site.process.pid)
    comments = dict.fromkeys(range(1000), "words " * 3000)
    big = {"chapters": [{"tree": [1] * 999 + [0], "comments": comments}] * 2}
    path = f"/files/studies/{me.ok('POST', '/files/studies', big)['id']}"
    before = node.memory_info().rss
    with ExitStack() as held:
        for _ in range(5):
            held.enter_context(
                begin(site, site.guest(), "POST /files/read", b" " * 39 * MEGABYTE, 1)
            )
        for _ in range(20):
            held.enter_context(begin(site, me, f"GET {path}"))
        time.sleep(1)
        me.ok("POST", "/files/studies", {"chapters": [{}]})
        assert node.memory_info().rss - before < 50 * MEGABYTE
    assert me.ok("GET", path)["document"]["chapters"][1]["comments"]["999"] == comments[999]


@pytest.mark.parametrize(
    "chapter",
    [
        {"comments": dict.fromkeys(map(str, range(200_000)), 1)},
        {"properties": {"0": {"GC": [1] * 200_000}}},
        {"date": "x" * 30_000},
    ],
    ids=["comments", "properties", "date"],
)
def test_a_study_is_refused_at_its_first_bad_value(site, chapter):
    response = site.guest().post("/files/studies", content=json.dumps({"chapters": [chapter]}))
    assert response.status_code == 422
    assert next(iter(chapter)) in response.json()["detail"]


@pytest.mark.skipif(sys.platform != "linux", reason="it caps memory by Linux's means")
def test_the_largest_collection_goes_in_and_out_under_a_memory_cap(own_site):
    """Nearly 1.5 million moves: over ten times a usual library."""
    site = own_site(command=WUZI)
    me, node = site.guest(), psutil.Process(site.process.pid)
    node.rlimit(psutil.RLIMIT_DATA, (700 * MEGABYTE,) * 2)  # the file worker inherits it
    document = me.post("/files/read", content=library(20_000)).content
    study = me.post("/files/studies", content=document).json()
    stored = me.ok("GET", f"/files/studies/{study['id']}")["document"]
    written = me.post("/files/write?to=sgf", json=stored)
    assert written.content.count(b";W[ii]") == 37 * 20_000
    assert site.stranger().get(written.headers["content-location"]).content == written.content
