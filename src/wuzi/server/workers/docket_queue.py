"""Engine jobs across machines. Nodes queue them with Docket, and workers publish the replies."""

import asyncio
import contextlib
import logging
import secrets
import time
from collections.abc import AsyncIterator
from datetime import timedelta
from typing import Any

from docket import Docket, Worker
from redis.exceptions import RedisError

from wuzi.server.errors import computer_is_busy
from wuzi.server.pubsub.peers import Topic
from wuzi.server.pubsub.redis_peers import RedisPeers
from wuzi.server.runtime.clock import REAL_TIME
from wuzi.server.workers.engine_pool import Engines
from wuzi.server.workers.jobs import JOB, Findings, Job, OnProgress, Reply, Urgency

_log = logging.getLogger(__name__)

_TASK = "think"
# Redis can lose a job or its reply, so a node keeps adding the job. Docket ignores a repeat.
_RESEND_SECONDS = 1
_TIMEOUT_SECONDS = 30
# A worker that has not renewed a job's lease for this long is taken for dead.
_LEASE = timedelta(seconds=1.5)
_RECONNECTION = timedelta(seconds=0.5)
# How many jobs a worker takes for each process. It must see the waiting moves to share its time.
_JOBS_HELD = {Urgency.MOVE: 8, Urgency.ANALYSIS: 2}


@contextlib.asynccontextmanager
async def _dockets(url: str) -> AsyncIterator[dict[Urgency, Docket]]:
    async with (
        Docket("wuzi-moves", url, execution_ttl=timedelta(0)) as moves,
        Docket("wuzi-analysis", url, execution_ttl=timedelta(0)) as analysis,
    ):
        yield {Urgency.MOVE: moves, Urgency.HINT: analysis, Urgency.ANALYSIS: analysis}


async def _think(key: str, job: str, urgency: int) -> None:
    """What a node queues. A worker registers its own function under the same name."""


class SharedEngines(Engines):
    """Searches go to `wuzi worker`. Levels 1 to 4 run here, which is quicker than sending them."""

    def __init__(self, peers: RedisPeers) -> None:
        super().__init__(workers=0)
        self.compiled = 1
        self._peers = peers
        self._dockets: dict[Urgency, Docket] = {}

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        async with super().running(), _dockets(self._peers.url) as self._dockets:
            for queue in self._dockets.values():
                queue.register(_think, names=[_TASK])
            yield

    async def reply_to(
        self, job: Job[Any], urgency: Urgency, key: str, on_progress: OnProgress | None
    ) -> Reply:
        if not job.needs_search:
            return await super().reply_to(job, urgency, key, on_progress)
        queue, key = self._dockets[urgency], key or secrets.token_hex(8)
        replies: list[Reply] = []
        answered, give_up = asyncio.Event(), time.monotonic() + _TIMEOUT_SECONDS

        def hear(message: tuple[str, object]) -> None:
            if message[0] != key:
                return
            if not (reply := Reply.model_validate(message[1])).progress:
                replies.append(reply)
                answered.set()
            elif on_progress:
                on_progress(reply.progress)

        try:
            with self._peers.inbox.listening(Topic.ENGINE_REPLY, hear):
                while not replies and time.monotonic() < give_up:
                    with contextlib.suppress(RedisError):
                        await queue.add(_TASK, key=key)(key, job.model_dump_json(), int(urgency))
                    await REAL_TIME.wait(_RESEND_SECONDS, answered)
        finally:
            if not replies and self._peers.connected:
                with contextlib.suppress(RedisError):
                    await queue.cancel(key)
        if not replies:
            _log.warning("No engine worker has answered. Is `wuzi worker` running?")
            raise computer_is_busy()
        return replies[0]


async def take_jobs(peers: RedisPeers, engines: Engines, processes: int) -> None:
    """Work until cancelled. The jobs in hand are then finished first."""

    async def think(key: str, job: str, urgency: int) -> None:
        def report(found: Findings) -> None:
            peers.publish(Topic.ENGINE_REPLY, (key, Reply(progress=found)))

        reply = await engines.reply_to(JOB.validate_json(job), Urgency(urgency), key, report)
        peers.publish(Topic.ENGINE_REPLY, (key, reply))

    async def serve(queue: Docket, at_once: int) -> None:
        queue.register(think, names=[_TASK])
        async with Worker(
            queue,
            concurrency=at_once,
            redelivery_timeout=_LEASE,
            reconnection_delay=_RECONNECTION,
            schedule_automatic_tasks=False,
        ) as worker:
            await worker.run_forever()

    async with _dockets(peers.url) as queues, asyncio.TaskGroup() as workers:
        for urgency, held in _JOBS_HELD.items():
            workers.create_task(serve(queues[urgency], held * processes))
