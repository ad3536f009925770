"""The engine as Python programs use it."""

import random
import threading
from functools import cached_property
from typing import TYPE_CHECKING

from wuzi.engine.analysis import Analysis, Limits
from wuzi.engine.levels import STRONGEST, choose_move
from wuzi.i18n import N_
from wuzi.rules import Board, IllegalMove, Move

if TYPE_CHECKING:
    from wuzi.engine.searcher import Searcher

MAX_THREADS = 64


class Engine:
    """The computer player. The first search of all compiles it; levels 1 to 4 never search.

    It never changes a board. Searches from several threads take turns.
    """

    def __init__(self, threads: int = 1) -> None:
        if not 1 <= threads <= MAX_THREADS:
            raise ValueError(f"threads must be from 1 to {MAX_THREADS}, not {threads}")
        self._threads = threads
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

        A proven result ends the search early. Raises `IllegalMove` after the end of the game.
        """
        for name, value in (("seconds", seconds), ("nodes", nodes), ("lines", lines)):
            if value is not None and not value > 0:
                raise ValueError(f"{name} must be positive, not {value}")
        _check_unfinished(board)
        if seconds is None and nodes is None:
            seconds = 1.0
        return self._search(board, Limits(seconds, nodes and int(nodes)), lines)

    @cached_property
    def _searcher(self) -> "Searcher":
        from wuzi.engine.searcher import Searcher

        return Searcher(self._threads)

    def _search(self, board: Board, limits: Limits, lines: int = 1) -> Analysis:
        with self._lock:
            if limits.nodes:  # a node limit promises the same result each time
                self._searcher.forget()
            return self._searcher.search(board, limits, lines)


def _check_unfinished(board: Board) -> None:
    if board.outcome:
        raise IllegalMove(N_("The game is over."))
