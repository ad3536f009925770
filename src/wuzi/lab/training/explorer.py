"""Very short searches for self-play. Through `Engine`, Python would take a third of their time."""

import math
import random

import numpy as np

from wuzi.engine.analysis import MAX_DEPTH
from wuzi.engine.core.jit import entry_point
from wuzi.engine.core.moves import ALL_MOVES, list_moves
from wuzi.engine.core.network import POLICY_PER_LOGIT
from wuzi.engine.core.points import read_root
from wuzi.engine.core.position import set_position
from wuzi.engine.core.records import as_bytes
from wuzi.engine.core.state import CELL_BITS, CELL_MASK, NO_CELL, PROVEN
from wuzi.engine.core.tuning import Tuning
from wuzi.engine.search.aspiration import search_root
from wuzi.engine.search.deepening import SearchThread, win_rate_of
from wuzi.engine.search.loading import load_rule
from wuzi.engine.weights import Weights
from wuzi.rules import Rule

_TABLE_WORDS = 1 << 16
# Above 1, so that side lines also start with moves that the policy thinks poor.
_TEMPERATURE = 1.5

_set_position = entry_point(set_position)
_read_root = entry_point(read_root)
_list_moves = entry_point(list_moves)


class Explorer:
    """A position is the list of cells played, by Black and White in turn."""

    def __init__(self, rule: Rule, size: int, weights: Weights) -> None:
        self._size, self._weights = size, weights
        self._table = np.zeros(_TABLE_WORDS, np.int64)
        self._thread = SearchThread(self._table, Tuning())
        self._state = self._thread.state
        load_rule(self._state, rule, weights)
        self._bytes = as_bytes(self._state)

    def forget(self) -> None:
        self._table[:] = 0
        self._thread.forget()

    def search(self, cells: list[int], nodes: int) -> tuple[int, float]:
        """The best cell, or NO_CELL if none is legal, and the mover's win rate."""
        state = self._state
        self._load(cells)
        state.generation += 1
        state.halted = state.nodes = 0
        state.node_limit = 2**62  # the first depth must finish, to give a move
        cell, score = NO_CELL, 0
        for depth in range(1, MAX_DEPTH):
            finished = search_root(state, depth, score)
            # If every move tried so far loses, the others may yet hold.
            if state.line_length[0] and (finished or state.root_score > -PROVEN):
                cell, score = int(state.line[0, 0]), int(state.root_score)
            if not finished or abs(score) >= PROVEN or cell == NO_CELL:
                break
            state.node_limit = nodes
        return cell, win_rate_of(score)

    def other_move(self, cells: list[int], best: int, rng: random.Random) -> int:
        """Another move than `best`, as a search might try it; or NO_CELL if there is none."""
        self._load(cells)
        listed = self._state.moves[0, : _list_moves(self._bytes, ALL_MOVES)].tolist()
        others = [move for move in listed if move & CELL_MASK != best]
        if not others:
            return NO_CELL
        top, scale = max(others), _TEMPERATURE * (POLICY_PER_LOGIT << CELL_BITS)
        move: int = rng.choices(others, [math.exp((move - top) / scale) for move in others])[0]
        return move & CELL_MASK

    def _load(self, cells: list[int]) -> None:
        side = len(cells) & 1
        own, other = (np.array(cells[first::2], np.int64) for first in (side, 1 - side))
        _set_position(self._bytes, self._size, own, other, side)
        _read_root(self._bytes)
