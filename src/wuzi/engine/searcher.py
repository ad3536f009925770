"""A whole search: threads on one table, within limits."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import numpy as np

from wuzi.engine.analysis import Analysis, Limits
from wuzi.engine.core.state import PROVEN, SCORE_PER_LOGIT
from wuzi.engine.core.table import WORDS_PER_BUCKET
from wuzi.engine.core.tuning import Tuning
from wuzi.engine.deepening import RootLine, SearchThread
from wuzi.engine.loading import load_rule
from wuzi.engine.weights import Weights, shipped_weights
from wuzi.rules import Board, Rule

DEFAULT_TABLE_BYTES = 32 << 20

# Against `Limits.target_seconds`: when no new depth is begun, by how settled the choice is.
_SETTLED_SHARE = 0.6
_DOUBTFUL_SHARE = 1.5
_WORRYING_DROP = SCORE_PER_LOGIT // 5


class Searcher:
    """Keeps what it learns from one search to the next. Runs one search at a time."""

    def __init__(
        self,
        threads: int = 1,
        table_bytes: int = DEFAULT_TABLE_BYTES,
        weights: Weights | None = None,
        tuning: Tuning | None = None,
    ) -> None:
        words = max(table_bytes // 8, WORDS_PER_BUCKET)
        self._table = np.zeros(1 << words.bit_length() - 1, np.int64)
        self._threads = [SearchThread(tuning or Tuning()) for _ in range(threads)]
        self._weights = weights
        self._game: tuple[Rule, int] | None = None

    def forget(self) -> None:
        """Start afresh, so that a search on one thread repeats exactly."""
        self._table[:] = 0
        for thread in self._threads:
            thread.state.history[:] = thread.state.replies[:] = 0

    def prepare(self, rule: Rule, size: int) -> None:
        """Load a rule's tables. A search does this itself if need be, before its time starts."""
        if self._game != (rule, size):
            self._game = (rule, size)
            self.forget()
            for thread in self._threads:
                load_rule(thread.state, rule, self._weights or shipped_weights(rule))

    def search(
        self,
        board: Board,
        limits: Limits,
        lines: int = 1,
        stop: threading.Event | None = None,
        on_depth: Callable[[Analysis], None] | None = None,
    ) -> Analysis:
        """Search an unfinished position. Setting `stop` ends it early; the end sets `stop`."""
        self.prepare(board.rule, board.size)
        started = time.perf_counter()
        for thread in self._threads:
            thread.prepare(board, limits.nodes and max(limits.nodes // len(self._threads), 1))
        main = self._threads[0]
        with self._helped(limits, lines, stop, started):
            previous = main.lines[0]
            for _ in main.deepen(self._table, limits.depth, lines):
                if on_depth:
                    on_depth(self._report(main))
                if self._has_decided(limits, previous, time.perf_counter() - started):
                    break
                previous = main.lines[0]
        return self._report(max(self._threads, key=_trust))

    def _has_decided(self, limits: Limits, previous: RootLine, elapsed: float) -> bool:
        if limits.target_seconds is None:
            return False
        main = self._threads[0]
        best = main.lines[0]
        doubtful = (
            best.cells[0] != previous.cells[0] or best.score < previous.score - _WORRYING_DROP
        )
        share = _DOUBTFUL_SHARE if doubtful else _SETTLED_SHARE
        return main.choices == 1 or elapsed >= share * limits.target_seconds

    def _report(self, thread: SearchThread) -> Analysis:
        nodes = sum(int(each.state.nodes) for each in self._threads)
        return Analysis([line.public() for line in thread.lines], thread.depth, nodes)

    @contextmanager
    def _helped(
        self, limits: Limits, lines: int, stop: threading.Event | None, started: float
    ) -> Iterator[None]:
        """Run the helper threads, and one that keeps the time, since kernels cannot."""
        if stop is None and limits.seconds is None and len(self._threads) == 1:
            yield
            return
        ended = stop or threading.Event()

        def keep_time() -> None:
            seconds = threading.TIMEOUT_MAX if limits.seconds is None else limits.seconds
            ended.wait(min(seconds - (time.perf_counter() - started), threading.TIMEOUT_MAX))
            for thread in self._threads:
                thread.state.stop[0] = 1

        def assist(thread: SearchThread) -> None:
            for _ in thread.deepen(self._table, limits.depth, lines):
                pass

        running = [threading.Thread(target=keep_time)]
        running += [threading.Thread(target=assist, args=[each]) for each in self._threads[1:]]
        for each in running:
            each.start()
        try:
            yield
        finally:
            ended.set()
            for each in running:
                each.join()


def _trust(thread: SearchThread) -> tuple[int, int]:
    score = thread.lines[0].score
    return score if score >= PROVEN else 0, thread.depth
