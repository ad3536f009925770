"""Work that a node does in the background for as long as it runs."""

import asyncio
import contextlib
import logging
from collections import OrderedDict
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from typing import Any, Generic, TypeVar

from wuzi.server.errors import Damaged, DatabaseUnavailable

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


async def wait_at_most(seconds: float, event: asyncio.Event) -> None:
    """Wait for `event`, and clear it."""
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()
    event.clear()


async def repeat(
    chore: Callable[[], Awaitable[None]], seconds: float, sooner: asyncio.Event | None = None
) -> None:
    while True:
        await wait_at_most(seconds, sooner or asyncio.Event())
        try:
            await chore()
        except (Damaged, DatabaseUnavailable):
            pass  # it has been logged
        except Exception:
            _log.exception("A chore failed; its next round may not.")


class Backlog(Generic[Key]):
    """Keys that wait for one chore. It is done once for each, however often that was added."""

    def __init__(self, chore: Callable[[Key], Awaitable[None]]) -> None:
        self._chore = chore
        self._keys: OrderedDict[Key, None] = OrderedDict()
        self._arrived = asyncio.Event()

    def add(self, key: Key) -> None:
        self._keys[key] = None
        self._arrived.set()

    async def run(self) -> None:
        await repeat(self._work_off, _RETRY_SECONDS, self._arrived)

    async def _work_off(self) -> None:
        while self._keys:
            key, _ = self._keys.popitem(last=False)
            try:
                await self._chore(key)
            except DatabaseUnavailable:
                self._keys[key] = None
                raise
            await asyncio.sleep(0)
