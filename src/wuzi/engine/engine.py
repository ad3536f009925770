"""The engine as Python programs use it."""

import math
import random
import sys
import threading
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from wuzi.engine.analysis import Analysis, Limits
from wuzi.engine.core import progress
from wuzi.engine.levels import STRONGEST, choose_move
from wuzi.i18n import N_
from wuzi.rules import Board, IllegalMove, Move

if TYPE_CHECKING:
    from wuzi.engine.search.searcher import Searcher

MAX_THREADS = 64


class Engine:
    """The computer player. The first search of all compiles it; levels 1 to 4 never search.

    It never changes a board. Searches from several threads take turns.
    """

    def __init__(self, threads: int = 1) -> None:
        if threads not in range(1, MAX_THREADS + 1):
            raise ValueError(f"threads must be from 1 to {MAX_THREADS}, not {threads}")
        self._threads = int(threads)
        self._lock = threading.Lock()
        self._rng = random.Random()

    def best_move(self, board: Board, level: int = STRONGEST) -> Move:
        """A legal point, or a pass if only fouls remain. Raises `IllegalMove` after the end."""
        _check_unfinished(board)
        return choose_move(board, level, self._search, self._rng)

    def analyse(
        self, board: Board, seconds: float | None = None, nodes: int | None = None, lines: int = 1
    ) -> Analysis:
        """Search until either limit is reached, or for a second if neither is given.

        A proven result ends the search early. Raises `IllegalMove` after the end of the game,
        and `ValueError` for a limit that is not positive, or for infinite `nodes` alone.
        """
        for name, value in (("seconds", seconds), ("nodes", nodes), ("lines", lines)):
            if value is not None and not value > 0:
                raise ValueError(f"{name} must be positive, not {value}")
        if lines % 1 != 0:
            raise ValueError(f"lines must be a whole number, not {lines}")
        limits = _limits(seconds, nodes)
        _check_unfinished(board)
        return self._search(board, limits, int(lines))

    @cached_property
    def _searcher(self) -> "Searcher":
        from wuzi.engine.search.searcher import Searcher

        return Searcher(self._threads)

    def _search(self, board: Board, limits: Limits, lines: int = 1) -> Analysis:
        with self._lock:
            if limits.nodes:  # a node limit promises the same result each time
                self._searcher.forget()
            return self._searcher.search(board, limits, lines)


def load_kernels(on_progress: Callable[[float], None]) -> None:
    """Compile the search, or load it from the cache. Only compiling calls `on_progress`."""
    progress.listeners.append(on_progress)
    try:
        import wuzi.engine.search.searcher  # noqa: F401
    finally:
        progress.listeners.remove(on_progress)


def _limits(seconds: float | None, nodes: float | None) -> Limits:
    if seconds is None and nodes is None:
        return Limits(seconds=1)
    if nodes is not None and nodes < 1:
        raise ValueError(f"nodes must be at least 1, not {nodes}")
    if nodes == math.inf and seconds is None:
        raise ValueError("nodes must be finite, or come with seconds")
    return Limits(
        None if seconds is None else float(min(seconds, sys.maxsize)),
        None if nodes is None else int(min(nodes, sys.maxsize)),
    )


def _check_unfinished(board: Board) -> None:
    if board.outcome:
        raise IllegalMove(N_("The game is over."))
