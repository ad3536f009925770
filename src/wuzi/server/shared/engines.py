"""Engine workers, in processes of their own: a kernel can then neither stall nor crash the site.

Levels 1 to 4 have a worker without Numba, so they play while the others compile or think.
"""

import asyncio
import contextlib
import itertools
import logging
import sys
from asyncio.subprocess import PIPE, Process
from dataclasses import dataclass, field

from wuzi.i18n import N_
from wuzi.server.shared.bus import Bus
from wuzi.server.shared.errors import Unavailable
from wuzi.server.shared.jobs import STOP, Job, Reply

_log = logging.getLogger(__name__)

_RESTART_SECONDS = 1
_HANG_SECONDS = 30
_MOST_WAITING_HINTS = 50
# A queue shares this much thinking, so that many games get shorter searches, not long waits.
_QUEUE_SECONDS = 2.5
_SHORTEST_SECONDS = 0.02


@dataclass(order=True)
class _Ticket:
    can_wait: bool
    number: int
    job: Job = field(compare=False)
    answer: asyncio.Future[str] = field(compare=False)


class Engines:
    def __init__(self, workers: int) -> None:
        self.compiled = 0.0
        """The share of the search that is compiled; 1 once it can play."""
        self.progress: Bus[float] = Bus()
        self._workers = workers
        self._queues = {kind: asyncio.PriorityQueue[_Ticket]() for kind in ("plain", "search")}
        self._numbers = itertools.count()
        self._first_ready = asyncio.Event()

    async def ask(self, job: Job, *, can_wait: bool = False) -> str:
        """Cancelling the caller stops the job. Those that `can_wait` come after game moves."""
        waiting = self._queues["search" if job.needs_search else "plain"]
        if can_wait and waiting.qsize() >= _MOST_WAITING_HINTS:
            raise Unavailable(N_("The computer is busy. Try again in a moment."))
        answer: asyncio.Future[str] = asyncio.get_running_loop().create_future()
        waiting.put_nowait(_Ticket(can_wait, next(self._numbers), job, answer))
        return await answer

    async def run(self) -> None:
        async with asyncio.TaskGroup() as workers:
            workers.create_task(self._keep_worker("search"))
            workers.create_task(self._keep_worker("plain"))
            await self._first_ready.wait()  # the others then find the cache filled
            for _ in range(self._workers - 1):
                workers.create_task(self._keep_worker("search"))

    async def _keep_worker(self, kind: str) -> None:
        while True:
            process = await asyncio.create_subprocess_exec(
                sys.executable, "-P", "-m", f"{__package__}.worker", kind, stdin=PIPE, stdout=PIPE
            )
            try:
                await self._serve(process, kind)
            except (OSError, ValueError) as error:
                _log.warning("An engine worker failed (%r); starting another.", error)
            finally:
                with contextlib.suppress(ProcessLookupError):
                    process.kill()
                await process.communicate()
            await asyncio.sleep(_RESTART_SECONDS)

    async def _serve(self, process: Process, kind: str) -> None:
        while (compiled := (await _receive(process)).compiled) < 1:
            self._report(compiled)
        if kind == "search":
            self._report(1)
            self._first_ready.set()
        waiting = self._queues[kind]
        while True:
            ticket = await waiting.get()
            if not ticket.answer.cancelled():
                await _work(process, ticket, backlog=waiting.qsize() // self._workers)

    def _report(self, compiled: float) -> None:
        self.compiled = max(self.compiled, compiled)
        self.progress.publish("", self.compiled)


async def _receive(process: Process) -> Reply:
    assert process.stdout
    if not (line := await process.stdout.readline()):
        raise ConnectionError("it ended")
    return Reply.model_validate_json(line)


async def _work(process: Process, ticket: _Ticket, backlog: int) -> None:
    assert process.stdin
    send, job = process.stdin.write, ticket.job

    def stop(_: object) -> None:
        send(STOP)

    share = max(_QUEUE_SECONDS / (1 + backlog), _SHORTEST_SECONDS)
    job.seconds = min(job.seconds or share, share)
    send(job.model_dump_json().encode() + b"\n")
    ticket.answer.add_done_callback(stop)
    reply = None
    try:
        reply = await asyncio.wait_for(_receive(process), _HANG_SECONDS)
    finally:
        ticket.answer.remove_done_callback(stop)
        if ticket.answer.cancelled():
            pass
        elif reply:
            ticket.answer.set_result(reply.answer)
        else:
            ticket.answer.set_exception(
                Unavailable(N_("The computer is busy. Try again in a moment."))
            )
