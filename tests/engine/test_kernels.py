"""The kernels keep their own patterns. These tests hold them equal to the referee's."""

import random
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.positions import boards, shared_rows
from wuzi import Board, Color, Point, Rule
from wuzi.engine.core import patterns
from wuzi.engine.core.evaluation import evaluate
from wuzi.engine.core.fouls import is_foul
from wuzi.engine.core.position import lift, place, threat_at
from wuzi.engine.core.shortlist import list_neighbours
from wuzi.engine.core.state import MAX_WEIGHT, cell_of, new_state
from wuzi.engine.search.loading import SIDES, load_board, load_rule
from wuzi.engine.weights import TABLES, Weights, shipped_weights
from wuzi.rules.board import grid_of
from wuzi.rules.grid import DIRECTIONS, shifted
from wuzi.rules.threats import threats_at


def loaded(board, weights=None):
    state = new_state()
    load_rule(state, board.rule, weights or shipped_weights(board.rule))
    load_board(state, board)
    return state


def snapshot(state):
    counts = state.threat_counts[state.ply]
    return state.key, state.cell_patterns.tolist(), counts.tolist(), evaluate(state)


def kernel_fouls(board):
    state = loaded(board)
    return {point for point in grid_of(board).points(None) if is_foul(state, cell_of(point))}


@given(boards())
def test_fives_and_fours_are_the_referees(board):
    state, grid = loaded(board), grid_of(board)
    for color, side in SIDES.items():
        for point in grid.points(None):
            threat = threat_at(state, side, cell_of(point))
            named = threats_at(grid, point, color, board.rule)
            assert (threat == patterns.FIVE) == named.five
            if not named.five and threat != patterns.FOUL:
                assert (threat >= patterns.FOUR) == (named.fours > 0)
            if threat == patterns.OPEN_FOUR:
                assert named.straight_four or named.fours >= 2


@given(boards(rules=[Rule.RENJU]))
def test_fouls_are_the_referees(board):
    assert kernel_fouls(board) == set(board.forbidden())


def test_fouls_in_the_shared_positions():
    for row in shared_rows("forbidden.jsonl"):
        fouls = kernel_fouls(Board.from_moves(row["moves"], rule="renju"))
        assert set(map(str, fouls)) == set(row["forbidden"]), row["moves"]


@given(boards(), st.randoms())
def test_a_moves_neighbours_end_at_the_other_colour_or_the_edge(board, rng):
    state, grid = loaded(board), grid_of(board)
    point, expected = rng.choice(grid.points(None)), []
    for color, (number, direction), sign in product(Color, enumerate(DIRECTIONS), (1, -1)):
        shape = state.cell_shapes[cell_of(point)] >> (8 * number + 4 * SIDES[color]) & 15
        for distance in range(1, 5) if shape >= patterns.LINE_ONE else ():
            neighbour = shifted(point, direction, sign * distance)
            if neighbour not in grid or grid[neighbour] is color.other:
                break
            if not grid[neighbour]:
                code = state.cell_patterns[SIDES[color], cell_of(neighbour)] & patterns.CODE_MASK
                expected.append((code, distance))
    listed = state.neighbours[: list_neighbours(state, cell_of(point))]
    found = [(own % patterns.CODES, gate % 4 + 1) for own, _, gate in listed]
    assert sorted(found) == sorted(expected)


@given(boards(), st.integers(0, 99))
def test_placing_and_lifting_match_a_fresh_reading(board, seed):
    rng, state, start = random.Random(seed), loaded(board), len(board.moves)
    for _ in range(20):
        if len(board.moves) > start and (board.outcome or rng.random() < 0.3):
            board.undo()
            lift(state)
        else:
            point = rng.choice(grid_of(board).points(None))
            board.play(point)
            place(state, cell_of(point))
        if rng.random() < 0.5:  # the sums follow lazily, so some moves go unevaluated
            assert snapshot(state) == snapshot(loaded(board))


@pytest.mark.parametrize("sign", [1, -1])
def test_the_largest_weights_cannot_overflow_on_the_largest_board(sign):
    tables = {name: np.zeros(kind.shape) for name, kind in TABLES.items()}
    tables["rows"][:] = np.iinfo(np.int16).max
    tables["hidden_weights"][:] = MAX_WEIGHT
    tables["skip_weights"][:] = tables["output_weights"][:] = sign * MAX_WEIGHT
    board = Board(22, black=[Point(x, y) for x in range(0, 22, 3) for y in range(0, 22, 3)])
    assert evaluate(loaded(board, Weights(tables, {}))) == sign * 4000
