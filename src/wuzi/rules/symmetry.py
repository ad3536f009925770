"""The eight ways to turn and mirror a board, and a key that all eight images share."""

from itertools import product
from typing import NamedTuple

from wuzi.rules.board import Board
from wuzi.rules.points import Point
from wuzi.rules.terms import Color


class Symmetry(NamedTuple):
    transpose: bool
    flip_x: bool
    flip_y: bool

    def apply(self, point: Point, size: int) -> Point:
        x, y = (point.y, point.x) if self.transpose else point
        return Point(size - 1 - x if self.flip_x else x, size - 1 - y if self.flip_y else y)


SYMMETRIES = tuple(Symmetry(*flags) for flags in product((False, True), repeat=3))

Stones = tuple[tuple[Color, Point], ...]


def images(board: Board) -> list[Stones]:
    """The board's stones under each of the `SYMMETRIES`, sorted. The first is the board's own."""
    stones = [(color, point) for color in Color for point in board.stones(color)]
    return [
        tuple(sorted((color, symmetry.apply(point, board.size)) for color, point in stones))
        for symmetry in SYMMETRIES
    ]


def canonical_key(board: Board) -> tuple[int, Color, Stones]:
    """Equal for boards with the same stones and turn, in any move order and under any symmetry."""
    return board.size, board.turn, min(images(board))
