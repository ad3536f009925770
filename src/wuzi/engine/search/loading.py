"""Putting a rule and a board into a search state."""

import numpy as np

from wuzi.engine.core.evaluation import judge_by_network
from wuzi.engine.core.jit import load_now
from wuzi.engine.core.patterns import REACH, patterns_for
from wuzi.engine.core.points import read_root
from wuzi.engine.core.policy import score_by_network
from wuzi.engine.core.position import set_position
from wuzi.engine.core.state import BLACK, WHITE, State, cell_of
from wuzi.engine.weights import Weights
from wuzi.rules import Board, Color, Point, Rule

SIDES = {Color.BLACK: BLACK, Color.WHITE: WHITE}

load_now(set_position, read_root, judge_by_network, score_by_network)


def load_rule(state: State, rule: Rule, weights: Weights | None = None) -> None:
    for name, table in patterns_for(rule)._asdict().items():
        getattr(state, name)[:] = table
    if weights:
        weights.lend_to(state)
    state.renju = rule is Rule.RENJU
    # In freestyle an overline also wins, so the fifth cell each way can be ignored for speed.
    ignored = int(rule is Rule.FREESTYLE)
    state.reach = REACH - ignored
    state.key_mask = (1 << 4 * state.reach) - 1 << 2 * ignored


def load_board(state: State, board: Board) -> None:
    moves = board.moves
    stones = []
    for color, latest in ((board.turn, moves[-2:-1]), (board.turn.other, moves[-1:])):
        points = [point for point in board.stones(color) if point not in latest]
        points += [move for move in latest if isinstance(move, Point)]
        stones.append(np.array([cell_of(point) for point in points], np.int64))
    set_position(state, board.size, stones[0], stones[1], SIDES[board.turn])
    read_root(state)
