"""An engine worker process. It ends when the site closes its input, or dies."""

import gc
import os
import queue
import random
import signal
import sys
import threading
from dataclasses import replace
from functools import cache

from wuzi.coach.forced_wins import play_out
from wuzi.coach.threats import threat_points
from wuzi.engine import Engine
from wuzi.engine.analysis import Analysis, Limits
from wuzi.engine.engine import load_kernels
from wuzi.engine.levels import SEARCH_LEVELS, choose_move, swap2
from wuzi.engine.levels.point_weights import weigh
from wuzi.engine.stopping import Stop
from wuzi.rules import Board, Color, Rule
from wuzi.server.workers.jobs import STOP, Description, FoundLine, Job, Reply

_OPENING_SECONDS = 0.6
# The site's own process comes first when cores are short.
_NICENESS = 5


class _Running:
    """A job, which the reading thread may stop between or during its searches."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self.stop = Stop()

    def _search(
        self, board: Board, limits: Limits, lines: int = 1, small: bool = False
    ) -> Analysis:
        return _engine(small=small).search(board, limits, lines, stop=self.stop)

    def _search_as_level(self, board: Board, limits: Limits, lines: int = 1) -> Analysis:
        if self.job.seconds and limits.seconds:
            limits = replace(limits, seconds=min(limits.seconds, self.job.seconds))
        if limits.nodes:  # a lower level must not borrow what a longer search found
            _engine(small=True).forget()
        return self._search(board, limits, lines, small=bool(limits.nodes))

    def reply(self) -> Reply:
        """One job that fails must not end the worker, and delay all the others."""
        try:
            return self._work()
        except Exception as error:
            print(f"An engine job ({self.job.task}) failed: {error!r}", file=sys.stderr, flush=True)
            return Reply(failed=True)

    def _work(self) -> Reply:
        job, board, rng = self.job, self.job.position.board(), random.Random()
        search = self._search_as_level if job.needs_search else None
        match job.task:
            case "move":
                return Reply(answer=str(choose_move(board, job.level, self._search_as_level, rng)))
            case "opening_stone":
                seconds = min(job.seconds or _OPENING_SECONDS, _OPENING_SECONDS)
                return Reply(answer=str(swap2.opening_stone(board, search, seconds, rng)))
            case "color":
                limits = SEARCH_LEVELS.get(job.level, Limits())
                return Reply(answer=swap2.better_color(board, search, limits))
            case "describe":
                return Reply(description=_describe(board))
        found = self._search(board, Limits(job.seconds, job.nodes), job.lines)
        if job.task == "forced_win" and (found.win_in or 0) > 0:
            found.lines[0] = play_out(board, found.lines[0], self._search)
        return Reply(lines=list(map(FoundLine.of, found.lines)), depth=found.depth)


def _describe(board: Board) -> Description:
    weights = {str(p): (sum(each.attack), sum(each.defence)) for p, each in weigh(board).items()}
    return Description(
        forbidden={str(point): foul for point, foul in board.forbidden().items()},
        threats={c: {str(p): t for p, t in threat_points(board, c).items()} for c in Color},
        weights=weights,
    )


@cache
def _engine(*, small: bool) -> Engine:

    return Engine(table_bytes=1 << 20) if small else Engine()


def _read_jobs(jobs: queue.SimpleQueue[_Running]) -> None:
    latest = None
    for line in sys.stdin.buffer:
        if line != STOP:
            jobs.put(latest := _Running(Job.model_validate_json(line)))
        elif latest:
            latest.stop.set()
    os._exit(0)


def _send(reply: Reply) -> None:
    try:
        print(reply.model_dump_json(), flush=True)
    except OSError:  # the site has gone
        os._exit(0)


def _report_compiling(done: float) -> None:
    gc.enable()  # unlike loading, compiling leaves much garbage
    _send(Reply(compiled=min(done, 0.99)))


def main(*, searches: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    jobs: queue.SimpleQueue[_Running] = queue.SimpleQueue()
    if searches:
        gc.disable()  # loading makes much, and frees little
        load_kernels(_report_compiling)
        _engine(small=True).prepare(Rule.FREESTYLE, 15)
        gc.enable()
    # Only now: on Windows, loading libraries hangs while another thread waits on standard input.
    threading.Thread(target=_read_jobs, args=[jobs], daemon=True).start()
    _send(Reply())
    if sys.platform != "win32":
        os.nice(_NICENESS)
    while True:
        _send(jobs.get().reply())


if __name__ == "__main__":
    main(searches="search" in sys.argv)
