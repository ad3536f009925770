"""The queue for one kind of engine process: who goes first, and for how long."""

import asyncio
import bisect
import time
from asyncio.subprocess import Process
from dataclasses import dataclass, field
from typing import Any

from wuzi.server.errors import computer_is_busy
from wuzi.server.workers.jobs import STOP, Analyse, Job, OnProgress, Reply, Urgency

HANG_SECONDS = 30
_MOST_WAITING = 200
# A move should come within this time. When many wait, each gets a shorter search to meet it.
_ANSWER_SECONDS = 2.5
_OVERDUE_SECONDS = 0.5
_SHORTEST_SECONDS = 0.01
# An analysis keeps its worker for at least this long, and then until another job is waiting.
_TURN_SECONDS = 0.8


@dataclass(order=True)
class QueuedJob:
    urgency: Urgency
    number: int
    job: Job[Any] = field(compare=False)
    on_progress: OnProgress | None = field(compare=False)
    answer: asyncio.Future[Reply] = field(compare=False)
    started: float = field(default=0, compare=False)
    interrupted: bool = field(default=False, compare=False)
    crashed: bool = field(default=False, compare=False)


class JobQueue:
    def __init__(self, workers: int) -> None:
        self._workers = workers
        self._waiting: list[QueuedJob] = []
        """In order of service."""
        self._arrived = asyncio.Event()
        self._running: dict[Process, QueuedJob] = {}

    def add(self, queued: QueuedJob) -> None:
        if queued.urgency is not Urgency.MOVE and len(self._waiting) >= _MOST_WAITING:
            raise computer_is_busy()
        self._queue(queued)
        queued.answer.add_done_callback(lambda _: self._drop(queued))
        if len(self._running) < self._workers and len(self._waiting) == 1:
            return
        for process, running in self._running.items():
            if running.urgency > queued.urgency and not running.interrupted:
                _interrupt(process, running)
                return
        call_later, now = asyncio.get_running_loop().call_later, time.time()
        for process, running in self._running.items():
            if isinstance(running.job, Analyse):
                call_later(running.started + _TURN_SECONDS - now, self._end_turn, process, running)
            elif queued.urgency is Urgency.MOVE:
                left = running.started + self._share(running) - now
                call_later(left, self._hurry, process, running)

    async def serve(self, process: Process) -> None:
        while True:
            while not self._waiting:
                self._arrived.clear()
                await self._arrived.wait()
            queued = self._waiting.pop(0)
            queued.started = time.time()
            if queued.urgency is Urgency.MOVE:
                queued.job.seconds = min(queued.job.seconds or _ANSWER_SECONDS, self._share(queued))
            if not queued.answer.cancelled():
                await self._work(process, queued)

    @property
    def _waiting_moves(self) -> int:
        return bisect.bisect(self._waiting, Urgency.MOVE, key=lambda queued: queued.urgency)

    def _queue(self, queued: QueuedJob) -> None:
        bisect.insort(self._waiting, queued)
        self._arrived.set()

    def _drop(self, queued: QueuedJob) -> None:
        """A cancelled job must not keep its place, or the queue would fill with them."""
        place = bisect.bisect_left(self._waiting, queued)
        if self._waiting[place : place + 1] == [queued]:
            del self._waiting[place]

    def _share(self, queued: QueuedJob) -> float:
        left = max(queued.job.asked_at + _ANSWER_SECONDS - queued.started, _OVERDUE_SECONDS)
        return max(left / (1 + self._waiting_moves / self._workers), _SHORTEST_SECONDS)

    def _hurry(self, process: Process, queued: QueuedJob) -> None:
        if self._running.get(process) is queued and self._waiting_moves:
            _send(process, STOP)

    def _end_turn(self, process: Process, queued: QueuedJob) -> None:
        being_freed = sum(running.interrupted for running in self._running.values())
        if self._running.get(process) is queued and len(self._waiting) > being_freed:
            _interrupt(process, queued)

    async def _work(self, process: Process, queued: QueuedJob) -> None:
        def stop(_: object) -> None:
            if self._running.get(process) is queued:
                _send(process, STOP)

        _send(process, queued.job.model_dump_json().encode() + b"\n")
        self._running[process], reply = queued, None
        queued.answer.add_done_callback(stop)
        if isinstance(queued.job, Analyse):
            asyncio.get_running_loop().call_later(_TURN_SECONDS, self._end_turn, process, queued)
        try:
            async with asyncio.timeout(HANG_SECONDS):
                reply = await _last_reply(process, queued)
        finally:
            del self._running[process]
            queued.answer.remove_done_callback(stop)
            self._settle(queued, reply)

    def _settle(self, queued: QueuedJob, reply: Reply | None) -> None:
        if queued.answer.cancelled():
            return
        if reply and (isinstance(queued.job, Analyse) or not queued.interrupted):
            queued.answer.set_result(reply)
        elif not reply and queued.crashed:  # twice, so the job itself may be the cause
            queued.answer.set_result(Reply(failed=True))
        else:
            queued.interrupted, queued.crashed = False, queued.crashed or not reply
            self._queue(queued)


async def receive(process: Process) -> bytes:
    assert process.stdout
    if not (line := await process.stdout.readline()):
        raise ConnectionError("it ended")
    return line


async def _last_reply(process: Process, queued: QueuedJob) -> Reply:
    while (reply := Reply.model_validate_json(await receive(process))).progress:
        if queued.on_progress and not queued.answer.cancelled():
            queued.on_progress(reply.progress)
    return reply


def _interrupt(process: Process, running: QueuedJob) -> None:
    running.interrupted = True
    _send(process, STOP)


def _send(process: Process, line: bytes) -> None:
    assert process.stdin
    if not process.stdin.is_closing():  # else `receive` reports that it has ended
        process.stdin.write(line)
