"""Engine workers. They are separate processes, so a search cannot stall or crash the site.

Levels 1 to 4 have a worker without Numba, so they play while the others compile or think.
"""

import asyncio
import contextlib
import itertools
import logging
import sys
import time
from asyncio.subprocess import PIPE, Process
from collections.abc import AsyncIterator
from typing import Any

from wuzi.server.errors import EngineFailed
from wuzi.server.pubsub.bus import Bus
from wuzi.server.runtime.background import in_background
from wuzi.server.workers.job_queue import HANG_SECONDS, JobQueue, QueuedJob, receive
from wuzi.server.workers.jobs import Job, OnProgress, Reply, Result, Urgency

_log = logging.getLogger(__name__)

_SECONDS_BETWEEN_STARTS = 2


class Engines:
    def __init__(self, workers: int) -> None:
        self.compiled = 0.0
        """The share of the search that is compiled; 1 once it can play."""
        self.progress: Bus[float] = Bus()
        self.ready = asyncio.Event()
        self._workers = workers
        self._queues = {"plain": JobQueue(1), "search": JobQueue(workers)}
        self._plain_wanted, self._first_started = asyncio.Event(), asyncio.Event()
        self._numbers = itertools.count()

    async def ask(
        self,
        job: Job[Result],
        urgency: Urgency,
        key: str = "",
        on_progress: OnProgress | None = None,
    ) -> Result:
        """Cancelling the caller stops the job. Nodes that ask with one `key` share the answer."""
        if (reply := await self.reply_to(job, urgency, key, on_progress)).failed:
            raise EngineFailed
        return job.read_result(reply.result)

    async def reply_to(
        self, job: Job[Any], urgency: Urgency, key: str, on_progress: OnProgress | None
    ) -> Reply:
        """Like `ask`, but a failure is a reply too, which can be passed on to another machine."""
        answer: asyncio.Future[Reply] = asyncio.get_running_loop().create_future()
        queue = self._queues["search" if job.needs_search else "plain"]
        if not job.needs_search:
            self._plain_wanted.set()
        queue.add(QueuedJob(urgency, next(self._numbers), job, on_progress, answer))
        return await answer

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """The first worker's process exists by the time the block is entered."""
        searchers = (self._keep_searcher(first=not number) for number in range(self._workers))
        async with in_background(*searchers, self._keep_plain_worker()):
            if self._workers:
                async with asyncio.timeout(HANG_SECONDS):
                    await self._first_started.wait()
            yield

    async def _keep_searcher(self, *, first: bool) -> None:
        if not first:
            await self.ready.wait()  # so that only the first worker compiles
        await self._keep_worker("search")

    async def _keep_plain_worker(self) -> None:
        await self._plain_wanted.wait()  # it starts quickly, and would slow the site's own start
        await self._keep_worker("plain")

    async def _keep_worker(self, kind: str) -> None:
        while True:
            next_start = time.monotonic() + _SECONDS_BETWEEN_STARTS
            process = await asyncio.create_subprocess_exec(
                sys.executable,
                "-P",
                "-m",
                f"{__package__}.engine_process",
                kind,
                stdin=PIPE,
                stdout=PIPE,
            )
            self._first_started.set()
            try:
                await self._serve(process, kind)
            except (OSError, ValueError) as error:
                _log.warning("An engine worker failed (%r); starting another.", error)
            finally:
                with contextlib.suppress(ProcessLookupError):
                    process.kill()
                await process.communicate()
            await asyncio.sleep(next_start - time.monotonic())

    async def _serve(self, process: Process, kind: str) -> None:
        while (compiled := float(await receive(process))) < 1:
            self._report(compiled)
        if kind == "search":
            self._report(1)
            self.ready.set()
        await self._queues[kind].serve(process)

    def _report(self, compiled: float) -> None:
        self.compiled = max(self.compiled, compiled)
        self.progress.publish("", self.compiled)
