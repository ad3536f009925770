"""Work that a node does in the background for as long as it runs."""

import asyncio
import contextlib
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from typing import Any

from wuzi.server.shared.errors import DatabaseAway

_log = logging.getLogger(__name__)


@contextlib.asynccontextmanager
async def in_background(*work: Coroutine[Any, Any, None]) -> AsyncIterator[None]:
    tasks = [asyncio.create_task(each) for each in work]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)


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
        except DatabaseAway:
            pass  # it has been logged
        except Exception:
            _log.exception("A chore failed; its next round may not.")
