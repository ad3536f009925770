import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.positions import drawn, reflect, shared_rows
from wuzi.rules import Board, Color, IllegalMove, Point
from wuzi.rules.board import with_bounded_effort
from wuzi.rules.grid import Grid
from wuzi.rules.points import parse_moves
from wuzi.rules.threats import foul_at

CASES = {
    "six in a row": ("overline", "XXX?XX"),
    "two crossing fours": ("double_four", "XXX? ...X ...X ...X"),
    "two fours in one line": ("double_four", "X.X?X.X"),
    "two fours sharing two stones": ("double_four", "XX.?X.XX"),
    "two fours sharing one stone": ("double_four", "XXX.?.XXX"),
    "two crossing threes": ("double_three", "XX? ..X ..X"),
    "a broken three and a three": ("double_three", "XX.? ...X ...X"),
    "four-three-three": ("double_three", "XXX?.. ...XX. ...X.X"),
    "four-three": (None, "XXX? ...X ...X"),
    "a straight four counts once": (None, "XXX?"),
    "a five excuses an overline": (None, "XXX?XX ...X.. ...X.. ...X.. ...X.."),
    "a three closed by White": (None, "OXX? ...X ...X"),
    "a three without room for a straight four": (None, "O.XX?.O ....X.. ....X.."),
    "a three that only grows into an overline": (None, "X..XX?..X .....X... .....X..."),
    "a three whose one extension is a double four": (
        None,
        "XX.? ..XX ..XX ..X.",
    ),
}


@pytest.mark.parametrize("symmetry", range(8))
@pytest.mark.parametrize("title", CASES)
def test_drawn_position(title, symmetry):
    foul, picture = CASES[title]
    board, point = drawn(picture, symmetry, rule="renju")
    assert board.forbidden().get(point) == foul


@given(st.integers(5, 22), st.floats(0.05, 0.45), st.integers())
def test_the_quick_sieve_lets_no_foul_slip(size, density, seed):
    grid, rng = Grid(size), random.Random(seed)
    for point in grid.points(None):
        grid[point] = rng.choices([*Color, None], [density, density / 3, 1 - density])[0]
    fouls = {point for point in grid.points(None) if foul_at(grid, point)}
    assert fouls <= {*grid.possible_fouls()} <= {*grid.points(None)}


def test_a_foul_loses_and_can_be_taken_back():
    board, point = drawn("XX? ..X ..X", rule="renju")
    board.play(point)
    assert board.outcome == ("white", "foul", ())
    board.undo()
    assert board.outcome is None


@pytest.mark.parametrize("options", [{"rule": "standard"}, {"rule": "renju", "turn": "white"}])
def test_only_black_in_renju_has_fouls(options):
    assert drawn("XX? ..X ..X", **options)[0].forbidden() == {}


@pytest.mark.parametrize("symmetry", range(8))
def test_shared_positions(symmetry):
    for row in shared_rows("forbidden.jsonl"):
        moves, fouls = (
            [reflect(point, symmetry) for point in parse_moves(row[key])]
            for key in ("moves", "forbidden")
        )
        assert set(Board.from_moves(moves, rule="renju").forbidden()) == set(fouls), row["moves"]


def test_a_contrived_position_is_judged_exactly_or_refused_where_effort_is_bounded():
    stripes = [Point(x, y) for x in range(22) for y in range(1, 22, 3)]
    board = Board(22, "renju", black=stripes)
    assert len(board.forbidden()) == 24
    with pytest.raises(IllegalMove, match="too intricate"):
        with_bounded_effort(board).forbidden()
