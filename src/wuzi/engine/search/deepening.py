"""One search thread: iterative deepening over one or several best lines."""

import math
import sys
from collections.abc import Iterator
from dataclasses import asdict
from typing import NamedTuple

from wuzi.engine.analysis import Line
from wuzi.engine.core.evaluation import evaluate
from wuzi.engine.core.jit import load_now
from wuzi.engine.core.moves import ALL_MOVES, list_moves, take_best
from wuzi.engine.core.network import SCORE_PER_LOGIT
from wuzi.engine.core.patterns import FIVE
from wuzi.engine.core.position import count_of
from wuzi.engine.core.records import Array, new_record
from wuzi.engine.core.state import CELL_MASK, PROVEN, WIN, State, cell_of, point_of
from wuzi.engine.core.table import lend_table
from wuzi.engine.core.tuning import Tuning
from wuzi.engine.search.aspiration import search_root
from wuzi.engine.search.loading import load_board
from wuzi.rules import PASS, Board, Point

# Keep searching after a proof, which is rarely the shortest win or the longest defence at first.
_ITERATIONS_AFTER_PROOF = 3

load_now(count_of, evaluate, list_moves, take_best)


def win_rate_of(score: int) -> float:
    return (
        float(score > 0) if abs(score) >= PROVEN else 1 / (1 + math.exp(-score / SCORE_PER_LOGIT))
    )


class RootLine(NamedTuple):
    score: int
    cells: list[int]

    def public(self) -> Line:
        moves = [point_of(cell) if cell else PASS for cell in self.cells]
        plies = WIN - self.score if self.score > 0 else -WIN - self.score
        return Line(moves, win_rate_of(self.score), plies if abs(self.score) >= PROVEN else None)


class SearchThread:
    """`lines` always holds a legal move, however early the search is stopped."""

    def __init__(self, table: Array, tuning: Tuning) -> None:
        self.state, self._table = new_record(State), table
        lend_table(table, self.state)
        for name, value in asdict(tuning).items():
            setattr(self.state, name, value)
        self.lines: list[RootLine] = []
        self.depth = 0
        self.choices = 0
        self._losing: list[int] = []

    def forget(self) -> None:
        """Clear all that earlier searches have left in this thread."""
        self.state.history[:] = self.state.corrections[:] = 0

    def prepare(self, board: Board, nodes: int | None, losing: frozenset[Point]) -> None:
        state = self.state
        load_board(state, board)
        state.stop[0] = state.halted = state.nodes = 0
        self._losing = [cell_of(point) for point in losing]
        if state.banned_count or losing:  # an interrupted search may have left its bans
            self._ban_only_losing_moves()
        state.node_limit = min(nodes or sys.maxsize, sys.maxsize)
        state.generation += 1
        self.depth = 0
        listed = list_moves(state, ALL_MOVES)
        favourite = take_best(state, listed) & CELL_MASK if listed else 0
        score = WIN - 1 if count_of(state, state.side, FIVE) else evaluate(state)
        self.choices, self.lines = listed, [RootLine(score, [favourite])]
        if losing:
            others = (take_best(state, left) & CELL_MASK for left in range(listed - 1, 0, -1))
            cells = [cell for cell in (favourite, *others) if cell not in self._losing]
            self.choices = len(cells)
            self.lines = [RootLine(score, cells[:1]) if cells else RootLine(-PROVEN, [favourite])]

    def _ban_only_losing_moves(self) -> None:
        self.state.banned[:] = 0
        self.state.banned[self._losing] = 1
        self.state.banned_count = len(self._losing)

    def deepen(self, max_depth: int, lines: int) -> Iterator[None]:
        """Search ever deeper, yielding after each finished depth."""
        if not self.choices or self.lines[0].score == WIN - 1:
            return
        proofs = 0
        while self.depth < max_depth and proofs <= _ITERATIONS_AFTER_PROOF:
            if not self._search_lines(min(lines, self.choices)):
                return
            self.depth += 1
            yield
            proofs += all(abs(line.score) >= PROVEN for line in self.lines)

    def _search_lines(self, count: int) -> bool:
        state, finished = self.state, True
        found: list[RootLine] = []
        while finished and len(found) < count:
            guess = self.lines[min(len(found), len(self.lines) - 1)].score
            finished = search_root(state, self.depth + 1, guess)
            if length := state.line_length[0]:
                line = RootLine(int(state.root_score), state.line[0, :length].tolist())
                if not finished and line.score <= -PROVEN < guess:
                    line = RootLine(guess, line.cells[:1])  # the moves not yet tried may hold
                found.append(line if finished else self._continued(line))
                if count > 1:
                    state.banned_count = state.banned[found[-1].cells[0]] = 1
        if count > 1:
            self._ban_only_losing_moves()
        found.sort(key=lambda line: -line.score)
        fresh = {line.cells[0] for line in found}
        merged = (found + [line for line in self.lines if line.cells[0] not in fresh])[:count]
        if not self._loses_proven_win(merged[0]):
            self.lines = merged if finished or count == 1 or not self.depth else self.lines
        return finished

    def _continued(self, line: RootLine) -> RootLine:
        """A line that a stop cut short goes on as at the last depth, unless it is a proof."""
        for earlier in self.lines:
            if abs(line.score) < PROVEN and earlier.cells[: len(line.cells)] == line.cells:
                return RootLine(line.score, earlier.cells)
        return line

    def _loses_proven_win(self, best: RootLine) -> bool:
        """Pruning can hide a win that a shallower search proved. The earlier result is kept."""
        return self.lines[0].score >= PROVEN and best.score < self.lines[0].score
