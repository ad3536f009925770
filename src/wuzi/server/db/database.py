"""The database as a running site uses it: read from a pool, and written in groups by one thread."""

import asyncio
import logging
import sqlite3
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from json import JSONDecodeError
from typing import Any, TypeVar

from pydantic import ValidationError
from sqlalchemy import URL, Connection, Row, Select, exc

from wuzi.i18n import N_, UserError
from wuzi.server.db.commits import Change, commit
from wuzi.server.db.connections import cause_of, is_file, open_engine
from wuzi.server.db.schema import make_ready
from wuzi.server.errors import Damaged, DatabaseUnavailable, Superseded
from wuzi.server.runtime import metrics
from wuzi.server.runtime.background import uninterrupted

T = TypeVar("T")
Item = TypeVar("Item")

_log = logging.getLogger(__name__)

_TIMEOUT_SECONDS = 5
_READERS = 8
_KEYS_A_QUERY = 500
# A commit costs as much CPU as several moves, so a busy site commits only this often.
_COMMIT_INTERVAL_SECONDS = 0.02
_LOG_INTERVAL_SECONDS = 10
_OUTAGES = (exc.OperationalError, exc.InterfaceError, exc.InternalError, TimeoutError)
_UNREADABLE = (JSONDecodeError, ValidationError)


def _is_damage(error: object) -> bool:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def _call_each(db: Connection, changes: list[Callable[[Connection], Any]]) -> list[Any]:
    return [change(db) for change in changes]


class Database:
    """Creates or upgrades the tables. A slow or failed query raises `DatabaseUnavailable`."""

    def __init__(self, url: URL) -> None:
        make_ready(url)
        self._is_file = is_file(url)
        self._reading, self._writing = open_engine(url, writes=False), open_engine(url, writes=True)
        self._readers, self._writer = ThreadPoolExecutor(_READERS), ThreadPoolExecutor(1)
        self._waiting: list[tuple[Change, asyncio.Future[Any]]] = []
        self._flusher: asyncio.Task[None] | None = None
        self._logged_at = 0.0
        self.damaged = False
        if self._is_file:  # a large file takes a while, which must hold up neither start nor stop
            threading.Thread(target=self._look_for_damage, args=[url], daemon=True).start()

    async def look_up(self, query: Callable[[Connection], T]) -> T:
        """`read`, for a few rows by key. SQLite does it at once, which beats waking a thread."""
        if not self._is_file:
            return await self.read(query)
        with self._translating_errors():
            return self._read_now(query)

    async def read(self, query: Callable[[Connection], T], *, slow: bool = False) -> T:
        with self._translating_errors():
            work = asyncio.wrap_future(self._readers.submit(self._read_now, query))
            async with asyncio.timeout(None if slow else _TIMEOUT_SECONDS):
                return await work

    async def read_by_keys(
        self, query: Select[*tuple[Any, ...]], keys: Iterable[str]
    ) -> list[Row[*tuple[Any, ...]]]:
        """For a query with a list parameter named `keys`, however many there are."""
        wanted = list(keys)

        def read_all(db: Connection) -> list[Row[*tuple[Any, ...]]]:
            starts = range(0, len(wanted), _KEYS_A_QUERY)
            parts = ({"keys": wanted[start : start + _KEYS_A_QUERY]} for start in starts)
            return [row for part in parts for row in db.execute(query, part).all()]

        return await self.read(read_all) if wanted else []

    async def write(self, change: Callable[[Connection], T]) -> T:
        """Returns once `change` is on disk. If it raises, none of it is. It may be run again."""
        result: T = await uninterrupted(self.write_together(_call_each, change))
        return result

    def write_together(
        self, store: Callable[[Connection, list[Item]], Sequence[T]], item: Item
    ) -> asyncio.Future[T]:
        """Like `write`, but `store` takes all the items that wait for it, in one call."""
        future: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append((Change(store, item), future))
        self._flusher = self._flusher or asyncio.create_task(self._flush())
        return future

    async def close(self) -> None:
        if self._flusher:
            await self._flusher
        for threads in (self._readers, self._writer):
            threads.shutdown(wait=False, cancel_futures=True)
        self._reading.dispose()
        self._writing.dispose()

    def _read_now(self, query: Callable[[Connection], T]) -> T:
        with self._reading.connect() as connection:
            return query(connection)

    async def _flush(self) -> None:
        while self._waiting:
            batch, self._waiting, started = self._waiting, [], time.perf_counter()
            results = await self._commit([change for change, _ in batch])
            for (_, future), result in zip(batch, results, strict=True):
                if future.cancelled():
                    continue
                if isinstance(result, Exception):
                    future.set_exception(self._user_error_for(result))
                else:
                    future.set_result(result)
            spent = time.perf_counter() - started
            metrics.COMMIT_SECONDS.observe(spent)
            if len(batch) + len(self._waiting) > 1:
                await asyncio.sleep(_COMMIT_INTERVAL_SECONDS - spent)
        self._flusher = None

    async def _commit(self, changes: list[Change]) -> list[Any]:
        work = asyncio.wrap_future(self._writer.submit(commit, self._writing, changes))
        try:
            async with asyncio.timeout(_TIMEOUT_SECONDS):
                return await work
        except TimeoutError as error:
            # The changes that arrived meanwhile fail too, instead of waiting all over again.
            late, self._waiting = self._waiting, []
            for _, future in late:
                if not future.cancelled():
                    future.set_exception(self._user_error_for(error))
            return [error] * len(changes)

    @contextmanager
    def _translating_errors(self) -> Iterator[None]:
        try:
            yield
        except (exc.DBAPIError, TimeoutError, *_UNREADABLE) as error:
            raise self._user_error_for(error) from None

    def _look_for_damage(self, url: URL) -> None:
        with closing(sqlite3.connect(str(url.database))) as db:
            try:
                verdict = db.execute("PRAGMA quick_check(1)").fetchone()[0]
            except sqlite3.DatabaseError as error:
                verdict = cause_of(error) if _is_damage(error) else "ok"
        if verdict != "ok":
            self._note_damage(verdict)

    def _note_damage(self, cause: str) -> None:
        if not self.damaged:
            _log.error(
                "The database file is damaged (%s). Restore a backup.", " ".join(cause.split())
            )
        self.damaged = True

    def _user_error_for(self, error: Exception) -> Exception:
        if isinstance(error, exc.IntegrityError):
            return Superseded()
        if isinstance(error, exc.DataError):
            return UserError(N_("The database cannot store that text or number."))
        if isinstance(error, exc.DBAPIError) and _is_damage(error.orig):
            self._note_damage(cause_of(error))
            return Damaged()
        if isinstance(error, _UNREADABLE):
            _log.error("A stored value is damaged: %s.", type(error).__name__)
            return Damaged()
        if not isinstance(error, _OUTAGES):
            return error
        metrics.DATABASE_FAILURES.inc()
        if time.time() - self._logged_at > _LOG_INTERVAL_SECONDS:
            self._logged_at = time.time()
            _log.error("The database is unavailable: %s.", cause_of(error))
        return DatabaseUnavailable()
