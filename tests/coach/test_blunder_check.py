import random

import pytest

from wuzi import Board, Engine, Rule
from wuzi.coach.blunder_check import find_blunder
from wuzi.coach.survey import after
from wuzi.coach.threats import Threat
from wuzi.engine.levels import choose_move
from wuzi.rules.points import parse_move

ENGINE = Engine(table_bytes=1 << 20)


def check(board, move):
    ENGINE.forget()
    return find_blunder(board, parse_move(move), ENGINE.search)


@pytest.mark.parametrize(
    ("white", "black", "threat", "plies"),
    [
        ("h8 i8 j8 k8", "g8 h9 i10", Threat.FIVE, 1),
        ("h8 i8 j8", "h9 i10", Threat.OPEN_FOUR, 3),
        ("h8 i8 j8 k9 k10", "g8 j10 j12 l11 i11", Threat.FOUR_THREE, 5),
    ],
)
def test_an_ignored_threat_is_named_and_played_out(white, black, threat, plies):
    blunder = check(Board(black=black, white=white), "a1")
    assert blunder.threat is threat
    assert len(blunder.line) == plies


@pytest.mark.parametrize(
    ("white", "black", "move"),
    [
        pytest.param("h8 i8 j8", "h9 i10", "g8", id="a defence"),
        pytest.param("h8 i8 j8 k8", "g8 a1 a2 a3 a4", "a5", id="a five of one's own"),
        pytest.param("h8 i8 j8", "h9 i10 a1 a2 a3", "a4", id="a four that only delays"),
        pytest.param("h8 i8 j8 k8", "a1 a3", "o1", id="every move loses at once"),
        pytest.param("h8 i8 j8 c3 c4 c5", "a1 o15", "o1", id="every move loses later"),
    ],
)
def test_the_coach_keeps_quiet(white, black, move):
    assert check(Board(black=black, white=white), move) is None


def test_an_open_three_is_pointed_out_even_in_a_game_that_is_lost_in_the_long_run():
    board = Board.from_moves("h8 a1 i9 o1 g9 a15 i7")
    assert ENGINE.analyse(board, nodes=10**6).win_in < 0
    assert check(board, "o15").threat is Threat.OPEN_FOUR


def test_fours_that_could_put_off_the_end_do_not_hide_a_short_win():
    board = Board(black="a1 a2 a3 o1 o2 o3 a15 b15 c15 h9 i10", white="h8 i8 j8")
    assert check(board, "m13").threat is Threat.OPEN_FOUR


def test_six_in_a_row_is_a_threat_only_where_it_wins():
    stones = {"white": "c8 d8 e8 g8 h8", "black": "b8 i8 f9 f10"}
    assert check(Board(**stones), "a1").threat is Threat.FIVE
    assert check(Board(rule="standard", **stones), "a1") is None


def test_a_four_that_black_could_block_only_with_a_foul_is_a_win():
    board = Board(rule="renju", black="h8 f6 f7 h7 g2", white="g5 g4 g3 a15 o15")
    blunder = check(board, "o1")
    assert str(blunder.line[0]) == "g6"
    assert after(board, "o1", *blunder.line).outcome.winner == "white"


@pytest.mark.parametrize("rule", Rule)
def test_every_warning_in_a_game_has_a_win_on_the_board_and_a_move_that_avoids_it(rule):
    rng, warnings = random.Random(1), 0
    for size in (9, 15):
        board = Board(size, rule)
        while not board.outcome:
            move = choose_move(board, 2, ENGINE.search, rng)
            if blunder := check(board, move):
                warnings += 1
                assert after(board, move, *blunder.line).outcome.winner is board.turn.other
                assert check(board, blunder.rescue) is None
            board.play(move)
    assert warnings
