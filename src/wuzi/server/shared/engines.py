"""Engine workers, in processes of their own: a kernel can then neither stall nor crash the site.

Levels 1 to 4 have a worker without Numba, so they play while the others compile or think.
"""

import asyncio
import contextlib
import itertools
import logging
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from enum import IntEnum

from wuzi.i18n import N_
from wuzi.server.shared.bus import Bus
from wuzi.server.shared.errors import Unavailable
from wuzi.server.shared.jobs import STOP, Job, Reply

_log = logging.getLogger(__name__)

_RESTART_SECONDS = 1
_HANG_SECONDS = 30
_MOST_WAITING = 200
# A queue shares this much thinking, so that many games get shorter searches, not long waits.
_QUEUE_SECONDS = 2.5
_SHORTEST_SECONDS = 0.02


class Urgency(IntEnum):
    """A job interrupts a less urgent one, which then starts again."""

    MOVE = 0
    HINT = 1
    ANALYSIS = 2


@dataclass(order=True)
class _Ticket:
    urgency: Urgency
    number: int
    job: Job = field(compare=False)
    answer: asyncio.Future[Reply] = field(compare=False)
    interrupted: bool = field(default=False, compare=False)


def _busy() -> Unavailable:
    return Unavailable(N_("The computer is busy. Try again in a moment."))


class _Lane:
    """The queue for one kind of worker."""

    def __init__(self, workers: int) -> None:
        self._workers = workers
        self._waiting: asyncio.PriorityQueue[_Ticket] = asyncio.PriorityQueue()
        self._waiting_moves = 0
        self._running: dict[Process, _Ticket] = {}

    def add(self, ticket: _Ticket) -> None:
        if ticket.urgency is Urgency.MOVE:
            self._waiting_moves += 1
        elif self._waiting.qsize() >= _MOST_WAITING:
            raise _busy()
        self._waiting.put_nowait(ticket)
        for process, running in self._running.items():
            all_busy = len(self._running) >= self._workers or self._waiting.qsize() > 1
            if all_busy and running.urgency > ticket.urgency and not running.interrupted:
                running.interrupted = True
                _send(process, STOP)
                return

    async def serve(self, process: Process) -> None:
        while True:
            ticket = await self._waiting.get()
            if ticket.urgency is Urgency.MOVE:
                self._waiting_moves -= 1
                backlog = self._waiting_moves // self._workers
                share = max(_QUEUE_SECONDS / (1 + backlog), _SHORTEST_SECONDS)
                ticket.job.seconds = min(ticket.job.seconds or share, share)
            if not ticket.answer.cancelled():
                await self._work(process, ticket)

    async def _work(self, process: Process, ticket: _Ticket) -> None:
        def stop(_: object) -> None:
            _send(process, STOP)

        _send(process, ticket.job.model_dump_json().encode() + b"\n")
        self._running[process], reply = ticket, None
        ticket.answer.add_done_callback(stop)
        try:
            reply = await asyncio.wait_for(_receive(process), _HANG_SECONDS)
        finally:
            del self._running[process]
            ticket.answer.remove_done_callback(stop)
            self._settle(ticket, reply)

    def _settle(self, ticket: _Ticket, reply: Reply | None) -> None:
        if ticket.answer.cancelled():
            return
        if not reply:
            ticket.answer.set_exception(_busy())
        elif ticket.interrupted:
            ticket.interrupted = False
            self._waiting.put_nowait(ticket)
        else:
            ticket.answer.set_result(reply)


class Engines:
    def __init__(self, workers: int) -> None:
        self.compiled = 0.0
        """The share of the search that is compiled; 1 once it can play."""
        self.progress: Bus[float] = Bus()
        self._workers = workers
        self._lanes = {"plain": _Lane(1), "search": _Lane(workers)}
        self._plain_wanted = asyncio.Event()
        self._numbers = itertools.count()
        self._first_started, self._first_ready = asyncio.Event(), asyncio.Event()

    async def ask(self, job: Job, urgency: Urgency) -> Reply:
        """Cancelling the caller stops the job."""
        answer: asyncio.Future[Reply] = asyncio.get_running_loop().create_future()
        lane = self._lanes["search" if job.needs_search else "plain"]
        if not job.needs_search:
            self._plain_wanted.set()
        lane.add(_Ticket(urgency, next(self._numbers), job, answer))
        return await answer

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """The first worker's process exists by the time the block is entered."""
        workers = asyncio.create_task(self._run())
        try:
            await asyncio.wait_for(self._first_started.wait(), _HANG_SECONDS)
            yield
        finally:
            workers.cancel()
            await asyncio.wait([workers])

    async def _run(self) -> None:
        async with asyncio.TaskGroup() as workers:
            workers.create_task(self._keep_worker("search"))
            workers.create_task(self._keep_plain_worker())
            await self._first_ready.wait()  # the others then find the cache filled
            for _ in range(self._workers - 1):
                workers.create_task(self._keep_worker("search"))

    async def _keep_plain_worker(self) -> None:
        await self._plain_wanted.wait()  # it starts quickly, and would slow the site's own start
        await self._keep_worker("plain")

    async def _keep_worker(self, kind: str) -> None:
        while True:
            process = await asyncio.create_subprocess_exec(
                sys.executable, "-P", "-m", f"{__package__}.worker", kind, stdin=PIPE, stdout=PIPE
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
            await asyncio.sleep(_RESTART_SECONDS)

    async def _serve(self, process: Process, kind: str) -> None:
        while (compiled := (await _receive(process)).compiled) < 1:
            self._report(compiled)
        if kind == "search":
            self._report(1)
            self._first_ready.set()
            self._plain_wanted.set()
        await self._lanes[kind].serve(process)

    def _report(self, compiled: float) -> None:
        self.compiled = max(self.compiled, compiled)
        self.progress.publish("", self.compiled)


async def _receive(process: Process) -> Reply:
    assert process.stdout
    if not (line := await process.stdout.readline()):
        raise ConnectionError("it ended")
    return Reply.model_validate_json(line)


def _send(process: Process, line: bytes) -> None:
    assert process.stdin
    process.stdin.write(line)
