"""An engine worker process. It ends when the site closes its input, or dies."""

import os
import queue
import random
import signal
import sys
import threading
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING

from wuzi.engine import swap2
from wuzi.engine.analysis import Analysis, Limits
from wuzi.engine.compiling import load_kernels
from wuzi.engine.levels import SEARCH_LEVELS, choose_move
from wuzi.rules import Board, Rule
from wuzi.server.shared.jobs import STOP, Job, Reply

if TYPE_CHECKING:
    from wuzi.engine.searcher import Searcher

_OPENING_SECONDS = 0.6
# The site's own process comes first when cores are short.
_NICENESS = 5


class _Running:
    """A job, which the reading thread may stop between or during its searches."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self._stopped = False
        self._searching = threading.Event()

    def stop(self) -> None:
        self._stopped = True
        self._searching.set()

    def search(self, board: Board, limits: Limits, lines: int = 1) -> Analysis:
        self._searching = threading.Event()
        if self._stopped:
            self._searching.set()
        if self.job.seconds and limits.seconds:
            limits = replace(limits, seconds=min(limits.seconds, self.job.seconds))
        if limits.nodes:  # a lower level must not borrow what a higher one found
            _searcher(small=True).forget()
        return _searcher(small=bool(limits.nodes)).search(board, limits, lines, self._searching)

    def answer(self) -> str:
        job, board, rng = self.job, self.job.board(), random.Random()
        search = self.search if job.needs_search else None
        match job.task:
            case "move":
                return str(choose_move(board, job.level, self.search, rng))
            case "opening_stone":
                seconds = min(job.seconds or _OPENING_SECONDS, _OPENING_SECONDS)
                return str(swap2.opening_stone(board, search, seconds, rng))
            case "color":
                return swap2.better_color(board, search, SEARCH_LEVELS.get(job.level, Limits()))


@cache
def _searcher(*, small: bool) -> "Searcher":
    from wuzi.engine.searcher import Searcher

    return Searcher(table_bytes=1 << 20) if small else Searcher()


def _read_jobs(jobs: queue.SimpleQueue[_Running]) -> None:
    latest = None
    for line in sys.stdin.buffer:
        if line != STOP:
            jobs.put(latest := _Running(Job.model_validate_json(line)))
        elif latest:
            latest.stop()
    os._exit(0)


def _send(reply: Reply) -> None:
    try:
        print(reply.model_dump_json(), flush=True)
    except OSError:  # the site has gone
        os._exit(0)


def main(*, searches: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(_NICENESS)
    jobs: queue.SimpleQueue[_Running] = queue.SimpleQueue()
    if searches:
        load_kernels(lambda done: _send(Reply(compiled=min(done, 0.99))))
        _searcher(small=True).prepare(Rule.FREESTYLE, 15)
    # Only now: on Windows, loading libraries hangs while another thread waits on standard input.
    threading.Thread(target=_read_jobs, args=[jobs], daemon=True).start()
    _send(Reply())
    while True:
        _send(Reply(answer=jobs.get().answer()))


if __name__ == "__main__":
    main(searches="search" in sys.argv)
