import asyncio
import socket
import sqlite3
import time
from contextlib import closing
from functools import partial

import psutil
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from tests.running import eventually, wuzi
from wuzi.server.shared.database import FILE_NAME, Database
from wuzi.server.shared.tables import metadata


def test_after_a_kill_the_computer_makes_the_move_it_owed(own_site):
    site = own_site()
    me = site.guest()
    game = me.play(me.create("computer", level=8), "b2")
    workers = psutil.Process(site.process.pid).children()
    site.kill()
    eventually(lambda: all(not w.is_running() or w.status() == "zombie" for w in workers))
    site.start()
    moves = me.await_turn(game)["moves"]
    assert (moves[0], len(moves)) == ("b2", 2)


def test_a_killed_worker_is_replaced(own_site):
    site = own_site()
    me = site.guest()
    game = me.await_turn(me.play(me.create("computer", level=5), "h8"))
    for worker in psutil.Process(site.process.pid).children():
        worker.kill()
    assert len(me.await_turn(me.play(game, "a1"))["moves"]) == 4


def test_nobody_loses_on_time_because_the_site_was_down(own_site):
    site = own_site()
    black, white = site.guest(), site.guest()
    game = black.challenge(white, clock={"initial": 4})
    site.kill()
    time.sleep(4)
    site.start()
    assert black.look(game)["outcome"] is None
    assert black.await_game(game, lambda seen: seen["outcome"])["outcome"]["reason"] == "timeout"


def test_a_port_in_use_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = wuzi("serve", "--port", port, "--data-dir", tmp_path / "data", check=False)
    assert f"Port {port} is already in use" in done.stderr
    assert not (tmp_path / "data").exists()


def test_the_migrations_build_the_schema(tmp_path):
    with closing(Database(tmp_path)) as database:
        changes = database.read_now(
            lambda db: compare_metadata(MigrationContext.configure(db), metadata)
        )
    assert changes == []


def test_a_database_from_a_newer_version_is_refused(tmp_path):
    Database(tmp_path).close()
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db, db:
        db.execute("UPDATE alembic_version SET version_num = '9999'")
    assert "newer wuzi" in wuzi("serve", "--port", 0, "--data-dir", tmp_path, check=False).stderr


def test_one_failing_write_does_not_take_its_batch_with_it(tmp_path):
    def add(db, number):
        db.exec_driver_sql("INSERT INTO heartbeat VALUES (?, 0)", (number % 20,))

    async def race(database):
        writes = (database.write(partial(add, number=number)) for number in range(25))
        return await asyncio.gather(*writes, return_exceptions=True)

    with closing(Database(tmp_path)) as database:
        failed = [result is not None for result in asyncio.run(race(database))]
        stored = database.read_now(lambda db: db.exec_driver_sql("SELECT * FROM heartbeat").all())
    assert (failed, len(stored)) == ([False] * 20 + [True] * 5, 20)
