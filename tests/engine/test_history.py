"""What a search learns as it goes: corrections to the evaluation, and move history."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.engine.states import loaded, move_scores
from tests.positions import boards
from wuzi import Board
from wuzi.engine.core.corrections import correction, learn_correction
from wuzi.engine.core.history import learn_history, note_result
from wuzi.engine.core.state import cell_of
from wuzi.engine.core.tuning import PLY, Tuning
from wuzi.engine.search.loading import load_board

FIGHT = "h8 i9 g9 i7 i8 j8 h10 j9 h9"


def searching(board):
    state = loaded(board)
    for name, value in vars(Tuning(correction_weight=PLY)).items():
        setattr(state, name, value)
    return state


def teach(state, error):
    assert correction(state) == 0
    for _ in range(30):
        learn_correction(state, error, 8 * PLY)


@given(boards(), st.integers(-250, 250))
def test_a_correction_settles_on_the_error_that_searches_keep_finding(board, error):
    state = searching(board)
    teach(state, error)
    assert correction(state) == pytest.approx(error, abs=6)


def test_a_correction_follows_the_threats_when_the_last_moves_are_elsewhere():
    state = searching(Board.from_moves(FIGHT))
    teach(state, 200)
    load_board(state, Board.from_moves(f"{FIGHT} a1 o15"))
    assert 100 < correction(state) < 200
    load_board(state, Board.from_moves("c3 m12 a1"))
    assert correction(state) == 0


def test_a_board_full_of_threats_is_corrected_too():
    stones = [(x, y) for x in range(22) for y in range(22) if x % 4 < 2 and y % 4 < 2]
    state = searching(Board(22, black=stones))
    teach(state, 30_000)
    assert 250 < correction(state) <= 300


def test_a_late_cutoff_raises_its_move_and_lowers_those_tried_before_it():
    state = searching(Board.from_moves("h8 i9 g9 i7"))
    before = move_scores(state)
    failed, refuter, untried = sorted(before, key=before.get, reverse=True)[:3]
    note_result(state, 0, cell_of(failed), -100, 0)
    note_result(state, 1, cell_of(refuter), 0, 40)
    learn_history(state, 2, True)
    after = move_scores(state)
    assert after[refuter] > before[refuter]
    assert after[failed] < before[failed]
    assert after[untried] == before[untried]
