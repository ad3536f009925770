"""An engine worker process. It ends when the site closes its input, or dies.

It first writes the share of the search that it has compiled, a line at a time, up to 1. Then it
answers jobs, one after another.
"""

import gc
import os
import queue
import random
import signal
import sys
import threading
import time
from dataclasses import replace
from functools import cache, lru_cache, partial

from wuzi.coach.blunder_check import find_blunder
from wuzi.coach.forced_wins import play_out
from wuzi.coach.threats import threat_points
from wuzi.engine import Engine
from wuzi.engine.analysis import Analysis, Goal, Limits
from wuzi.engine.engine import load_kernels
from wuzi.engine.fours import Undecided, win_by_fours
from wuzi.engine.levels.between import choose_move_at
from wuzi.engine.levels.opening_play import decide_at_level
from wuzi.engine.levels.point_weights import weigh
from wuzi.engine.stopping import Stop
from wuzi.rules import Board, Color, Rule
from wuzi.rules.points import parse_move
from wuzi.server.workers import jobs
from wuzi.server.workers.jobs import JOB, STOP, AnyJob, Description, Findings, FoundLine, Reply

# The site's own process comes first when cores are short.
_NICENESS = 5


class _Running:
    """A job, which the reading thread may stop between or during its searches."""

    def __init__(self, job: AnyJob) -> None:
        self.job = job
        self.stop = Stop()

    def _search(
        self, board: Board, limits: Limits, lines: int = 1, small: bool = False
    ) -> Analysis:
        return self._engine(small=small).search(board, limits, lines, stop=self.stop)

    def _engine(self, *, small: bool = False) -> Engine:
        power = self.job.power if isinstance(self.job, jobs.Analyse | jobs.FindWin) else None
        return _deep_engine(power.threads, power.megabytes) if power else _engine(small=small)

    def _search_as_level(self, board: Board, limits: Limits, lines: int = 1) -> Analysis:
        if self.job.seconds and limits.seconds:
            limits = replace(limits, seconds=min(limits.seconds, self.job.seconds))
        if limits.nodes:  # a lower level must not borrow what a longer search found
            _engine(small=True).forget()
        return self._search(board, limits, lines, small=bool(limits.nodes))

    def reply(self) -> Reply:
        """One job that fails must not end the worker, and delay all the others."""
        try:
            return Reply(result=self._work())
        except Exception as error:
            print(f"An engine job ({self.job.task}) failed: {error!r}", file=sys.stderr, flush=True)
            return Reply(failed=True)

    def _work(self) -> object:
        job, board, rng = self.job, self.job.position.board(), random.Random()
        match job:
            case jobs.ChooseMove():
                return str(choose_move_at(board, job.level, self._search_as_level, rng))
            case jobs.DecideOpening():
                search, level = self._search if job.needs_search else None, round(job.level)
                actions = decide_at_level(
                    board, job.turn, level, search, rng, seconds=job.seconds, stop=self.stop
                )
                return " ".join(map(str, actions))
            case jobs.CheckMove():
                return self._check_move(board, job)
            case jobs.Describe():
                return _describe(board)
            case jobs.Evaluate():
                limits = Limits(job.seconds, job.nodes, losing=job.losing, blocked=job.blocked)
                return _findings(board, self._search(board, limits))
            case jobs.FindWin():
                line = self._search(board, Limits(job.seconds, blocked=job.blocked)).lines[0]
                is_win = (line.win_in or 0) > 0
                return FoundLine.of(play_out(board, line, self._search) if is_win else line)
            case jobs.FindFours():
                try:
                    win = win_by_fours(board, job.seconds, blocked=job.blocked, stop=self.stop)
                except Undecided:
                    return None
                return [str(move) for move in win.moves] if win else []
            case jobs.Analyse():
                return self._analyse(board, job)

    def _check_move(self, board: Board, job: jobs.CheckMove) -> jobs.MoveWarning | None:
        move = parse_move(job.move)
        _engine(small=True).forget()  # so that the same move always gets the same answer
        blunder = find_blunder(board, move, partial(self._search, small=True))
        if not blunder or self.stop.is_set:  # a search that was cut short refutes no rescue
            return None
        return {"move": str(move), "line": [*map(str, blunder.line)], "threat": blunder.threat}

    def _analyse(self, board: Board, job: jobs.Analyse) -> float:
        def report(found: Analysis) -> None:
            if job.goal is Goal.DEFENCES:  # hundreds of whole lines would be too long a message
                found = replace(found, lines=[replace(x, moves=x.moves[:1]) for x in found.lines])
            _send(Reply(progress=_findings(board, found)).model_dump_json())

        engine, end = self._engine(), time.monotonic() + job.seconds
        limits = Limits(job.seconds, blocked=job.blocked)
        report(
            engine.search(board, limits, job.lines, goal=job.goal, stop=self.stop, on_depth=report)
        )
        return max(end - time.monotonic(), 0) if self.stop.is_set else 0


def _findings(board: Board, found: Analysis) -> Findings:
    lines, name = list(map(FoundLine.of, found.lines)), _engine(small=False).name(board.rule)
    return Findings(lines=lines, depth=found.depth, engine=name)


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


@lru_cache(maxsize=1)
def _deep_engine(threads: int, megabytes: int) -> Engine:
    return Engine(threads, table_bytes=megabytes << 20)


def _read_jobs(waiting: queue.SimpleQueue[_Running]) -> None:
    latest = None
    for line in sys.stdin.buffer:
        if line != STOP:
            waiting.put(latest := _Running(JOB.validate_json(line)))
        elif latest:
            latest.stop.set()
    os._exit(0)


def _send(line: object) -> None:
    try:
        print(line, flush=True)
    except OSError:  # the site has gone
        os._exit(0)


def _report_compiling(done: float) -> None:
    gc.collect(0)  # each kernel leaves much garbage, and older objects are slow to check
    _send(min(done, 0.99))


def main(*, searches: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    waiting: queue.SimpleQueue[_Running] = queue.SimpleQueue()
    if searches:
        gc.disable()  # loading creates many objects, and few of them are garbage
        load_kernels(_report_compiling)
        _engine(small=True).prepare(Rule.FREESTYLE, 15)
        gc.enable()
    # Start this last: on Windows, loading libraries hangs while a thread waits on standard input.
    threading.Thread(target=_read_jobs, args=[waiting], daemon=True).start()
    _send(1)
    if sys.platform != "win32":
        os.nice(_NICENESS)
    while True:
        _send(waiting.get().reply().model_dump_json())


if __name__ == "__main__":
    main(searches="search" in sys.argv)
