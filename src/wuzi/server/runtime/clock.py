"""The time, as the site's features see it."""

import asyncio
import contextlib
import time


class Clock:
    """Features read the time and wait only through this, so a test can give them another.

    Timeouts on the database, Redis and worker processes use real time, since those do real work.
    """

    def now(self) -> float:
        """Unix seconds, for times that are stored or compared between nodes."""
        return time.time()

    def monotonic(self) -> float:
        """Seconds that never go back, for durations within this process."""
        return time.monotonic()

    async def wait(self, seconds: float, event: asyncio.Event | None = None) -> None:
        """Wait for `seconds`, or until `event` is set. The event is then cleared."""
        event = event or asyncio.Event()
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await event.wait()
        event.clear()


REAL_TIME = Clock()
