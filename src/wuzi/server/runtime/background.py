"""Work that a node does in the background for as long as it runs."""

import asyncio
import contextlib
import logging
from collections import OrderedDict
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from typing import Any, Generic, TypeVar

from wuzi.server.errors import Damaged, DatabaseUnavailable
from wuzi.server.runtime.clock import REAL_TIME, Clock

Key = TypeVar("Key")
T = TypeVar("T")

_log = logging.getLogger(__name__)

_RETRY_SECONDS = 1


@contextlib.asynccontextmanager
async def in_background(*work: Coroutine[Any, Any, None]) -> AsyncIterator[None]:
    tasks = {asyncio.create_task(each) for each in work}
    try:
        yield
    finally:
        while tasks:  # before Python 3.12, a library's `wait_for` can swallow a cancellation
            for task in tasks:
                task.cancel()
            _, tasks = await asyncio.wait(tasks, timeout=_RETRY_SECONDS)


async def uninterrupted(work: Awaitable[T]) -> T:
    """The work goes on if its caller is cancelled. Unlike `shield`, it may then fail quietly."""
    task = asyncio.ensure_future(work)
    task.add_done_callback(lambda done: done.cancelled() or done.exception())
    await asyncio.wait([task])
    return task.result()


async def repeat(
    clock: Clock,
    task: Callable[[], Awaitable[None]],
    seconds: float,
    sooner: asyncio.Event | None = None,
) -> None:
    """Run `task` every `seconds`, and also whenever `sooner` is set. A failure does not end it."""
    while True:
        await clock.wait(seconds, sooner)
        try:
            await task()
        except (Damaged, DatabaseUnavailable):
            pass  # the database has already logged it
        except Exception:
            _log.exception("A background task failed. It will run again.")


class Backlog(Generic[Key]):
    """A queue of keys for one handler. A key that is added twice while it waits is handled once."""

    def __init__(self, handle: Callable[[Key], Awaitable[None]]) -> None:
        self._handle = handle
        self._keys: OrderedDict[Key, None] = OrderedDict()
        self._arrived = asyncio.Event()

    def add(self, key: Key) -> None:
        self._keys[key] = None
        self._arrived.set()

    async def run(self) -> None:
        await repeat(REAL_TIME, self._handle_all, _RETRY_SECONDS, self._arrived)

    async def _handle_all(self) -> None:
        while self._keys:
            key, _ = self._keys.popitem(last=False)
            try:
                await self._handle(key)
            except DatabaseUnavailable:
                self._keys[key] = None
                raise
            await asyncio.sleep(0)
