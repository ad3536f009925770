import random
from dataclasses import replace
from functools import reduce
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.positions import boards, only_fouls_left
from wuzi import PASS, Board, Engine, Point
from wuzi.engine.levels import choose_move
from wuzi.engine.levels.between import choose_move_at
from wuzi.engine.levels.matching import Fit
from wuzi.engine.levels.point_weights import legal_points

ENGINE = Engine(table_bytes=1 << 16)


def search(board, limits, lines=1):
    ENGINE.forget()
    nodes = min(limits.nodes or 2_000, 2_000)
    limits = replace(limits, seconds=None, target_seconds=None, nodes=nodes)
    return ENGINE.search(board, limits, lines)


def moves_at(strength, board, count):
    return [choose_move_at(board, strength, search, random.Random(seed)) for seed in range(count)]


def times_played(points, strength, board):
    return sum(str(move) in points.split() for move in moves_at(strength, board, 60))


@given(board=boards(), tenths=st.integers(10, 80), seed=st.integers(0, 99))
def test_every_strength_plays_legally_and_searches_only_above_four(board, tenths, seed):
    allowed = search if tenths > 40 else None
    move = choose_move_at(board, tenths / 10, allowed, random.Random(seed))
    assert move in (legal_points(board) or [PASS])


@pytest.mark.parametrize("level", range(1, 9))
def test_a_whole_strength_is_that_level(level):
    board = Board.from_moves("h8 i9 h9 h10 g7 i7")
    as_level = [choose_move(board, level, search, random.Random(seed)) for seed in range(4)]
    assert moves_at(float(level), board, 4) == as_level


@pytest.mark.parametrize("strength", [1.5, 2.5, 3.5, 7.5])
def test_black_passes_when_only_fouls_remain(strength):
    assert moves_at(strength, only_fouls_left(), 1) == [PASS]


def test_an_open_three_is_blocked_more_often_as_the_strength_rises():
    board = Board.from_moves("d4 a9 e5 i1 f6", size=9)
    blocks = [times_played("c3 g7", each, board) for each in (1.3, 1.7, 2.1, 2.6, 3)]
    assert blocks == sorted(set(blocks))


@pytest.mark.parametrize("strength", [1.7, 2.3])
def test_a_far_diagonal_is_overlooked_more_often_than_a_near_row(strength):
    near_row = Board(11, black="c2 d2", white="k1")
    near_row.play("e2")
    far_diagonal = Board(11, black="b2 c3 d4", white="k1")
    far_diagonal.play("k11")
    assert times_played("a1 e5", strength, far_diagonal) < times_played("b2 f2", strength, near_row)


def test_a_stronger_player_misses_a_far_double_three_more_often_than_a_near_one():
    def defences(last):
        board = Board(11, black="c2 d2 f4 f5", white="k1")
        board.play(last)
        return times_played("f2", 3.4, board)

    assert 0 < defences("k11") < defences("i4") < 60


def test_an_oversight_is_never_a_stray_stone():
    board = Board.from_moves("h8 i9 h9 h10 g7 i7 f6")
    stones = [move for move in board.moves if isinstance(move, Point)]
    for tenths in range(11, 50, 3):
        for move in moves_at(tenths / 10, board, 3):
            assert min(map(move.distance, stones)) <= 2


def after(results, fit=None):
    return reduce(lambda fit, won: fit.after(won=won), results, fit or Fit())


@given(st.lists(st.booleans(), max_size=40))
def test_a_win_raises_the_strength_and_a_loss_lowers_it_within_the_levels(results):
    fit = after(results)
    assert fit.strength < fit.after(won=True).strength <= 8 or fit.strength == 8
    assert fit.strength > fit.after(won=False).strength >= 1 or fit.strength == 1


def test_the_strength_settles_and_still_catches_up_with_a_player_who_has_changed():
    settled = after([True, False] * 5)
    assert after([True], settled).strength == pytest.approx(settled.strength + 0.1)
    assert after([True] * 10, settled).strength > settled.strength + 3


@pytest.mark.parametrize("level", range(2, 8))
def test_a_player_who_wins_nine_in_ten_against_the_level_below_gets_even_games(level):
    rng, fit, results = random.Random(level), Fit(), []
    for _ in range(110):
        results.append(rng.random() < 1 / (1 + 9 ** (fit.strength - level)))
        fit = fit.after(won=results[-1])
    assert 0.4 <= fmean(results[10:]) <= 0.6
