"""Running one search within its limits, on threads that share a transposition table."""

import math
import threading
import time
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from wuzi.engine.analysis import Analysis, Limits
from wuzi.engine.core.claims import CLAIM_SLOTS
from wuzi.engine.core.network import SCORE_PER_LOGIT
from wuzi.engine.core.state import PROVEN
from wuzi.engine.core.table import WORDS_PER_BUCKET
from wuzi.engine.core.tuning import Tuning
from wuzi.engine.search.deepening import RootLine, SearchThread
from wuzi.engine.search.loading import load_rule
from wuzi.engine.stopping import WAIT_SECONDS
from wuzi.engine.weights import Weights, shipped_weights
from wuzi.rules import Board, Rule

# No new depth starts after this share of `Limits.target_seconds`. The choice is doubtful if the
# best move has just changed, or if its score has fallen by more than `_WORRYING_DROP`.
_SETTLED_SHARE = 0.6
_DOUBTFUL_SHARE = 1.5
_WORRYING_DROP = SCORE_PER_LOGIT // 5

# A search this short runs on the calling thread. Nobody notices that it delays Ctrl-C.
_BRIEF_NODES = 50_000
# With fewer nodes than this each, threads only repeat one another's first depths.
_LEAST_NODES_A_THREAD = 10_000


class Searcher:
    """Keeps what it learns from one search to the next. Runs one search at a time."""

    def __init__(
        self, threads: int, table_bytes: int, weights: Weights | None, tuning: Tuning
    ) -> None:
        words = max(table_bytes // 8, WORDS_PER_BUCKET)
        self._table = np.zeros(1 << words.bit_length() - 1, np.int64)
        self._threads = [SearchThread(self._table, tuning) for _ in range(threads)]
        self._claims = np.zeros(CLAIM_SLOTS, np.int64)
        for thread in self._threads:
            thread.state.claims = self._claims.ctypes.data if threads > 1 else 0
        self._weights = weights
        self._game: tuple[Rule, int] | None = None

    @property
    def table(self) -> memoryview:
        """The transposition table's bytes, which may be read or written between searches."""
        return self._table.data.cast("B")

    def forget(self) -> None:
        """Clear the table and move statistics, so that a one-thread search is repeatable."""
        self._table[:] = 0
        for thread in self._threads:
            thread.forget()

    def prepare(self, rule: Rule, size: int) -> None:
        """Load a rule's tables. A search does this itself if need be, before its time starts."""
        if self._game != (rule, size):
            self._game = None  # in case the loading is interrupted
            self.forget()
            for thread in self._threads:
                load_rule(thread.state, rule, self._weights or shipped_weights(rule))
            self._game = (rule, size)

    def search(
        self,
        board: Board,
        limits: Limits,
        lines: int,
        stop: threading.Event | None,
        on_depth: Callable[[Analysis], None] | None,
    ) -> Analysis:
        """Search an unfinished position. Set `stop` to end it early. Ending also sets `stop`.

        `on_depth` may be called on another thread.
        """
        self.prepare(board.rule, board.size)
        started = time.perf_counter()
        threads = self._threads
        if limits.nodes:
            threads = threads[: max(limits.nodes // _LEAST_NODES_A_THREAD, 1)]
        main, *helpers = threads
        for thread in threads:
            thread.prepare(board, limits.nodes and limits.nodes // len(threads), limits.losing)
            thread.state.generation = main.state.generation  # a helper may have sat searches out

        def lead() -> None:
            previous = main.lines[0]
            for _ in main.deepen(limits.depth, lines):
                if on_depth:
                    on_depth(_report(main, threads))
                if self._has_decided(limits, previous, time.perf_counter() - started):
                    break
                previous = main.lines[0]

        def assist(helper: SearchThread) -> None:
            for _ in helper.deepen(limits.depth, lines):
                pass

        is_brief = limits.seconds is None and (limits.nodes or math.inf) <= _BRIEF_NODES
        if is_brief and not helpers and stop is None:
            lead()
        else:
            deadline = started + (math.inf if limits.seconds is None else limits.seconds)
            assists = [partial(assist, helper) for helper in helpers]
            self._supervise(lead, assists, deadline, stop or threading.Event())
        return _report(max(threads, key=_reliability), threads)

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

    def _supervise(
        self,
        lead: Callable[[], None],
        assists: Sequence[Callable[[], None]],
        deadline: float,
        ended: threading.Event,
    ) -> None:
        """Search on other threads, since a kernel can neither keep the time nor notice Ctrl-C."""
        errors: list[Exception] = []

        def lead_to_the_end() -> None:
            try:
                lead()
            except Exception as error:
                errors.append(error)
            finally:
                ended.set()

        running = [threading.Thread(target=work) for work in (lead_to_the_end, *assists)]
        try:
            for each in running:
                each.start()
                if time.perf_counter() > deadline:  # many threads on few cores start slowly
                    break
            while not ended.is_set() and (left := deadline - time.perf_counter()) > 0:
                ended.wait(min(left, WAIT_SECONDS))
        finally:
            for thread in self._threads:
                thread.state.stop[0] = 1
            for each in running:
                if each.is_alive():
                    each.join()
        if errors:
            raise errors[0]


def _report(chosen: SearchThread, threads: Sequence[SearchThread]) -> Analysis:
    nodes = sum(int(each.state.nodes) for each in threads)
    return Analysis([line.public() for line in chosen.lines], chosen.depth, nodes)


def _reliability(thread: SearchThread) -> tuple[int, int]:
    score = thread.lines[0].score
    return score if score >= PROVEN else 0, thread.depth
