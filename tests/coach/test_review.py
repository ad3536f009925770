import json

import pytest

from tests.running import CARELESS, wuzi
from wuzi import Board, Engine, Line
from wuzi.coach.puzzles import puzzles_in, starter_puzzles
from wuzi.coach.remarks import remark_on
from wuzi.coach.review import run_review
from wuzi.i18n.catalogues import translations
from wuzi.rules import Color
from wuzi.rules.points import parse_moves

ENGINE = Engine()


def reviewed(board):
    def search(wanted):
        return ENGINE.analyse(wanted.board, nodes=wanted.limits.nodes // 20).lines[0]

    return run_review(board, search)


def line(move, win_in=None):
    return Line(parse_moves(move), 0.5, win_in)


def test_a_missed_win_outranks_the_other_labels_and_becomes_a_puzzle():
    board = Board.from_moves(CARELESS)
    moves = reviewed(board)
    assert (moves[9].label, moves[10].label) == ("blunder", "missed_win")
    assert moves[9].remark.sentence(Color.WHITE) == "Black's open three on g4–g6 had to be blocked."
    assert moves[10].best in ("g3", "g7")
    puzzles = list(puzzles_in(board, moves, {Color.BLACK}))
    assert (len(puzzles[-1].position.moves), puzzles[-1].grade) == (10, 2)
    assert all(len(puzzle.position.moves) % 2 for puzzle in puzzles_in(board, moves, {Color.WHITE}))


def test_a_slower_win_is_no_mistake():
    moves = reviewed(Board.from_moves("h8 a1 i8 o1 j8 a15 k8 o15 c3"))
    assert (moves[-1].win_rate, moves[-1].label) == (1, None)


@pytest.mark.parametrize(
    ("stones", "played", "best", "reply", "sentence"),
    [
        ({"black": "a1 a2 a3 a4"}, "h8", line("a5", 1), "a5", "Black could have made five at a5."),
        ({"black": "h8 i8 j9 j10"}, "a1", line("j8", 5), "j8", "j8 makes two open threes at once."),
        ({"black": "h8"}, "a1", line("h9", 9), "h9", "a forced win in 5 moves, starting at h9."),
        ({"white": "a1 a2 a3 a4"}, "h8", line("a5"), "a5", "White's four on a1–a4 had to be"),
        ({"white": "e5 f5 h5"}, "a1", line("g5"), "g5", "White's open three on e5–h5 had to be"),
        (
            {"white": "h8 i8 j9 j10"},
            "a1",
            line("j8"),
            "j8",
            "White make two open threes at once at",
        ),
        ({"black": "a1 a2 a3"}, "a4", line("h8"), "a5", "makes a four too early: White answers"),
        ({"black": "h8 i8"}, "a1", line("j8"), "g8", "j8 was stronger: it makes an open three"),
        ({"white": "h8 i8"}, "a1", line("j8"), "g8", "White can make an open three there."),
        ({"white": "h8"}, "a1", line("i9"), "i9", "i9 was the key point"),
        ({"white": "h8"}, "a1", line("i9"), "g9", "White gains ground at g9."),
        ({"black": "h8 i8 j9 j10", "rule": "renju"}, "j8", line("g8"), None, "j8 is a foul"),
    ],
)
def test_a_remark_names_what_is_on_the_board(stones, played, best, reply, sentence):
    [move] = parse_moves(played)
    remark = remark_on(Board(**stones), move, best, reply and line(reply))
    assert sentence in remark.sentence(Color.BLACK)
    assert not remark.sentence(Color.BLACK, translations("zh").gettext).isascii()


def test_the_starter_set_is_graded_and_its_wins_are_real():
    puzzles = list(starter_puzzles().values())
    assert len(puzzles) >= 300
    assert [puzzle.grade for puzzle in puzzles] == sorted(puzzle.grade for puzzle in puzzles)
    assert {puzzle.grade for puzzle in puzzles} == set(range(2, 9))
    for puzzle in puzzles[::6]:
        assert ENGINE.analyse(puzzle.position.board(), nodes=10**6).win_in > 0


def test_review_in_the_terminal(compiled):
    moves = json.loads(wuzi("review", "-", "--json", input=CARELESS).stdout)
    last = moves["moves"][-1]
    assert (last["point"], last["best"] in ("g3", "g7"), last["label"]) == (
        "o15",
        True,
        "missed_win",
    )
    assert (
        "连成五子" in wuzi("review", "-", "--chinese", input="a1 o1 a2 o3 a3 o5 a4 o7 c3 a5").stdout
    )
    assert "Move 2 (h8)" in wuzi("review", "-", input="h8 h8", check=False).stderr


def test_analysis_in_the_terminal_plays_a_forced_win_to_its_five(compiled):
    opening = "h8 a1 i8 o1 j9 a15 j10 o15"
    found = json.loads(wuzi("analyse", opening, "--json", "--seconds", 0.5).stdout)
    end = Board.from_moves([*opening.split(), *found["lines"][0]["moves"]])
    assert (found["win_in"], end.outcome.winner) == (5, "black")
    assert found["threats"]["black"]["j8"] == "double_three"
    assert "White to move" in wuzi("analyse", "h8", "--seconds", 0.1).stdout
