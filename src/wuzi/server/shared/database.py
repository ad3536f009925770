"""SQLite, read from a pool and written by one thread that commits in groups."""

import asyncio
import queue
import sqlite3
import threading
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import URL, Connection, create_engine, event, inspect, text
from sqlalchemy.exc import DatabaseError

from wuzi.i18n import UserError

T = TypeVar("T")
Job = tuple[Callable[[Connection], Any], Future[Any]]

FILE_NAME = "wuzi.sqlite3"
_BUSY_SECONDS = 10
_MIGRATIONS = Path(__file__).with_name("migrations")


def _upgrade(connection: Connection, path: Path) -> None:
    # Importing Alembic is slow, so it is left alone when the last migration has been applied.
    latest = max(_MIGRATIONS.glob("versions/*.py")).name.partition("_")[0]
    is_new = not inspect(connection).has_table("alembic_version")
    if not is_new and connection.scalar(text("SELECT version_num FROM alembic_version")) == latest:
        return
    from alembic import command, config, util

    settings = config.Config(attributes={"connection": connection})
    settings.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    try:
        command.upgrade(settings, "head")
    except util.CommandError:
        raise UserError("{path} was written by a newer wuzi. Upgrade.", path=path) from None


def _configure(connection: sqlite3.Connection, _: object) -> None:
    connection.isolation_level = None  # we begin transactions ourselves
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")


def _begin(connection: Connection) -> None:
    # A deferred transaction that reads and then writes fails at once if another wrote between.
    writes = connection.get_execution_options().get("writes")
    connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")


class Database:
    """Opens the data folder's database, creating or upgrading it."""

    def __init__(self, data_dir: Path) -> None:
        data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        path = data_dir / FILE_NAME
        self._engine = create_engine(
            URL.create("sqlite", database=str(path)),
            connect_args={"timeout": _BUSY_SECONDS},
            hide_parameters=True,
        )
        event.listen(self._engine, "connect", _configure)
        event.listen(self._engine, "begin", _begin)
        self._writing = self._engine.execution_options(writes=True)
        try:
            with self._writing.begin() as connection:
                _upgrade(connection, path)
        except DatabaseError as error:
            raise UserError("Cannot open {path}: {cause}.", path=path, cause=error.orig) from None
        self._jobs: queue.SimpleQueue[Job | None] = queue.SimpleQueue()
        self._writer = threading.Thread(target=self._write_forever, daemon=True)
        self._writer.start()

    def read_now(self, query: Callable[[Connection], T]) -> T:
        with self._engine.connect() as connection:
            return query(connection)

    async def look_up(self, query: Callable[[Connection], T]) -> T:
        """For a few rows by key. SQLite has them sooner than a thread could be woken."""
        return self.read_now(query)

    async def read(self, query: Callable[[Connection], T]) -> T:
        return await asyncio.to_thread(self.read_now, query)

    def write_now(self, change: Callable[[Connection], T]) -> T:
        return self._submit(change).result()

    async def write(self, change: Callable[[Connection], T]) -> T:
        """Returns once `change` is on disk. If it raises, none of it is."""
        return await asyncio.wrap_future(self._submit(change))

    def close(self) -> None:
        self._jobs.put(None)
        self._writer.join()
        self._engine.dispose()

    def _submit(self, change: Callable[[Connection], T]) -> Future[T]:
        future: Future[T] = Future()
        future.set_running_or_notify_cancel()  # once queued, a write cannot be cancelled
        self._jobs.put((change, future))
        return future

    def _write_forever(self) -> None:
        while True:
            batch = [self._jobs.get()]
            while not self._jobs.empty():
                batch.append(self._jobs.get())
            self._commit([job for job in batch if job])
            if None in batch:
                return

    def _commit(self, jobs: list[Job]) -> None:
        try:
            with self._writing.begin() as connection:
                results = [change(connection) for change, _ in jobs]
        except Exception as error:
            # Failures are rare, so the batch runs without savepoints and is then split.
            if len(jobs) == 1:
                jobs[0][1].set_exception(error)
            else:
                for job in jobs:
                    self._commit([job])
            return
        for (_, future), result in zip(jobs, results, strict=True):
            future.set_result(result)
