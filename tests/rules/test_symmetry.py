from hypothesis import given
from hypothesis import strategies as st

from tests.positions import boards, reflect
from wuzi.rules import Board, Color
from wuzi.rules.symmetry import canonical_key, images


def key_of(moves, size=15):
    return canonical_key(Board.from_moves(moves, size))


@given(boards(), st.integers(0, 7))
def test_a_turned_or_mirrored_position_has_the_same_key(board, symmetry):
    black, white = ([reflect(p, symmetry, board.size) for p in board.stones(c)] for c in Color)
    image = Board(board.size, board.rule, black=black, white=white, turn=board.turn)
    assert canonical_key(image) == canonical_key(board)


def test_the_order_of_the_moves_does_not_matter():
    assert key_of("h8 h9 j9 a1") == key_of("j9 a1 h8 h9")


def test_stones_colours_turn_and_size_all_matter():
    keys = [key_of("a1 b1"), key_of("b1 a1"), key_of("a1 b2"), key_of("a1 b1 pass")]
    assert len({*keys, key_of("a1 b1", size=19)}) == 5


def test_a_position_without_symmetry_has_eight_images():
    assert len(set(images(Board.from_moves("h8 i10")))) == 8
