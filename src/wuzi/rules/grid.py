"""Stones on a square grid, readable line by line."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self

from wuzi.rules.lines import CENTRE, REACH
from wuzi.rules.points import Point
from wuzi.rules.terms import MAX_SIZE, Color

Direction = tuple[int, int]
DIRECTIONS: tuple[Direction, ...] = ((1, 0), (0, 1), (1, 1), (-1, 1))

# A margin of edge cells lets a line be cut out with one slice.
_WIDTH = MAX_SIZE + 2 * REACH
_STEPS = tuple(dx + dy * _WIDTH for dx, dy in DIRECTIONS)
_STAR = [step * distance for step in _STEPS for distance in range(-4, 5) if distance]
_POINTS = [Point(x - REACH, y - REACH) for y in range(_WIDTH) for x in range(_WIDTH)]
_EMPTY, _EDGE = b".#"
_CELLS = {Color.BLACK: ord("b"), Color.WHITE: ord("w")}
_COLORS = {cell: color for color, cell in _CELLS.items()}
_SEEN_BY = {
    Color.BLACK: bytes.maketrans(b"bw#", b"XOO"),
    Color.WHITE: bytes.maketrans(b"bw#", b"OXO"),
}


def shifted(point: Point, direction: Direction, offset: int) -> Point:
    return Point(point.x + offset * direction[0], point.y + offset * direction[1])


def _index(point: Point) -> int:
    return (point.y + REACH) * _WIDTH + point.x + REACH


class Grid:
    def __init__(self, size: int) -> None:
        self.size = size
        self._cells = bytearray([_EDGE]) * _WIDTH**2
        for y in range(size):
            start = _index(Point(0, y))
            self._cells[start : start + size] = [_EMPTY] * size

    def __contains__(self, point: Point) -> bool:
        return 0 <= point.x < self.size and 0 <= point.y < self.size

    def __getitem__(self, point: Point) -> Color | None:
        return _COLORS.get(self._cells[_index(point)])

    def __setitem__(self, point: Point, color: Color | None) -> None:
        self._cells[_index(point)] = _CELLS[color] if color else _EMPTY

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin.size, twin._cells = self.size, self._cells.copy()
        return twin

    def is_full(self) -> bool:
        return _EMPTY not in self._cells

    def points(self, color: Color | None) -> list[Point]:
        """The stones of one colour or, for None, the empty points."""
        wanted = re.escape(bytes([_CELLS[color] if color else _EMPTY]))
        return [_POINTS[found.start()] for found in re.finditer(wanted, self._cells)]

    def points_in_line_with(self, color: Color, stones: int) -> list[Point]:
        """The empty points that have at least this many of a colour within four along lines."""
        seen = Counter(_index(stone) + offset for stone in self.points(color) for offset in _STAR)
        crowded = sorted(index for index, count in seen.items() if count >= stones)
        return [_POINTS[index] for index in crowded if self._cells[index] == _EMPTY]

    def lines(self, point: Point, color: Color) -> list[str]:
        """The line in each of `DIRECTIONS`, as if `color` had a stone on `point`."""
        centre = _index(point)
        lines = []
        for step in _STEPS:
            cells = self._cells[centre - REACH * step : centre + REACH * step + 1 : step]
            cells[CENTRE] = _CELLS[color]
            lines.append(cells.translate(_SEEN_BY[color]).decode())
        return lines

    @contextmanager
    def trying(self, point: Point, color: Color) -> Iterator[None]:
        """Hold a stone on an empty point for the length of the block."""
        self[point] = color
        try:
            yield
        finally:
            self[point] = None
