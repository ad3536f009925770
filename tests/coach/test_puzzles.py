from collections import Counter
from pathlib import Path

import pytest

from tests.running import wuzi
from wuzi import Board, Engine
from wuzi.coach.puzzle_themes import Theme, defence_themes, forced_foul, themes_of
from wuzi.coach.puzzles import GRADES, STARTER_SET, read_puzzle, starter_puzzles, write_puzzle
from wuzi.coach.survey import after
from wuzi.engine.levels.point_weights import legal_points
from wuzi.lab.matches.tactics import read_tactics
from wuzi.lab.training.puzzle_proofs import Prover
from wuzi.rules.points import parse_moves
from wuzi.rules.symmetry import SYMMETRIES, canonical_key

PUZZLES = list(starter_puzzles().values())
WINS = [puzzle for puzzle in PUZZLES if not puzzle.threat]
DEFENCES = [puzzle for puzzle in PUZZLES if puzzle.threat]


def test_there_are_3000_and_no_two_are_alike_under_symmetry():
    keys = {canonical_key(puzzle.position.board()) for puzzle in PUZZLES}
    assert len(keys) == len(STARTER_SET.read_text().splitlines())
    assert len(keys) >= 3000


def test_every_length_of_win_and_every_theme_has_plenty():
    grades = Counter(puzzle.grade for puzzle in WINS)
    themes = Counter(theme for puzzle in PUZZLES for theme in puzzle.themes)
    assert min(grades[grade] for grade in GRADES) >= 200
    assert min(themes[theme] for theme in Theme) >= 100
    assert all(puzzle.themes and puzzle.rating for puzzle in PUZZLES)


def test_the_puzzles_to_which_users_marks_refer_are_all_there():
    released = Path(__file__).with_name("released_puzzle_ids.txt").read_text().split()
    assert set(released) - starter_puzzles().keys() == set()


def test_a_solution_ends_in_a_five_or_a_forced_foul_and_gives_its_themes():
    for puzzle in WINS[::15]:
        start = puzzle.position.board()
        end = after(start, *puzzle.solution)
        assert forced_foul(end) if "fouls" in puzzle.themes else end.outcome.winner is start.turn
        assert themes_of(start, puzzle.solution) == puzzle.themes
    for puzzle in DEFENCES[::15]:
        assert defence_themes(puzzle.position.board(), puzzle.threat) == puzzle.themes


def test_a_solutions_first_move_wins():
    engine = Engine(table_bytes=1 << 20)
    sample = [puzzle for puzzle in WINS if puzzle.grade > 1][::50]
    for puzzle in sorted(sample, key=lambda puzzle: puzzle.position.rule):
        board = after(puzzle.position.board(), puzzle.solution[0])
        assert engine.analyse(board, nodes=10**6).win_in < 0, board


@pytest.mark.parametrize("puzzle", DEFENCES[100::300], ids=lambda puzzle: puzzle.id)
def test_only_one_defence_holds(puzzle):
    engine, board = Engine(table_bytes=1 << 20), puzzle.position.board()
    holding = [
        str(point)
        for point in legal_points(board)
        if not (engine.analyse(after(board, point), nodes=200_000).win_in or 0) > 0
    ]
    assert holding == list(puzzle.solution)


@pytest.mark.parametrize(
    ("black", "white", "line", "themes"),
    [
        ("e8 f8 g8 h8", "d8", "i8", "five"),
        ("f8 g8 h8", "", "i8 j8 e8", "open_three"),
        ("f8 g8 h6 h7", "", "h8 i8 h9 h10 h5", "double_three"),
        ("e8 f8 g8 h6 h7", "d8", "h8 i8 h9 h10 h5", "four_three"),
        # White's four puts off the end, and blocking it is no part of the attack.
        ("f8 g8 h6 h7", "a1 a2 a3", "h8 a4 a5 i8 h9 h10 h5", "double_three"),
        ("e8 f8 g8 h5 h6 h7", "d8 h4", "h8 i8 h9", "continuous_fours"),
        ("e8 f8 g8 e7 f7 g7 h6", "d8 d7", "h7 i7 h8 i8 h9 h10 h5", "four_three continuous_fours"),
        ("e8 f8 g8 f7 g7 h6", "d8", "h7 i7 h8 i8 h9 h10 h5", "four_three continuous_threats"),
    ],
)
def test_the_referee_names_the_themes_however_the_board_is_turned(black, white, line, themes):
    for symmetry in SYMMETRIES:
        turned = [
            [symmetry.apply(p, 15) for p in parse_moves(each)] for each in (black, white, line)
        ]
        start = Board(black=turned[0], white=turned[1])
        assert after(start, *turned[2]).outcome.winner == "black"
        assert " ".join(themes_of(start, turned[2])) == themes


@pytest.mark.parametrize(("rule", "foul"), [("renju", "h8"), ("freestyle", "None")])
def test_a_four_whose_block_is_forbidden_forces_a_foul(rule, foul):
    start = Board(rule=rule, black="f8 g8 h6 h7 m13", white="j10 k11 l12", turn="white")
    assert str(forced_foul(after(start, "i9"))) == foul


def test_a_three_that_can_be_blocked_at_either_end_is_no_puzzle():
    assert Prover().defence(Board.from_moves("h8 h9 a1 i9 i8 a15 j8")) is None


def test_the_command_rebuilds_a_set_and_keeps_the_earlier_puzzles(tmp_path, compiled):
    games, earlier, rebuilt = (tmp_path / name for name in ("games", "earlier", "rebuilt"))
    kept = [WINS[700], DEFENCES[300]]
    earlier.write_text("".join(map(write_puzzle, kept)))
    wuzi("selfplay", games, "--games", 3, "--nodes", 200, "--jobs", 1)
    rebuilt.write_text(wuzi("puzzles", games, games, "--each-grade", 2, "--keep", earlier).stdout)
    found = list(map(read_puzzle, rebuilt.read_text().splitlines()))
    assert {puzzle.id for puzzle in found} > {puzzle.id for puzzle in kept}
    assert len({puzzle.id for puzzle in found}) == len(found)
    assert len(read_tactics(rebuilt)) == sum(not puzzle.threat for puzzle in found)
