"""Where a colour can make a five, a four or an open three, and which stones take part."""

from wuzi.coach.threats import Stones, points_beside, windows
from wuzi.rules import Board, Color, Foul, Point
from wuzi.rules.board import grid_of
from wuzi.rules.grid import DIRECTIONS, Direction, shifted
from wuzi.rules.lines import LineThreats, read_line
from wuzi.rules.threats import Threats, foul_at, threats_at


def made_at(board: Board, point: Point, color: Color) -> Threats:
    return threats_at(grid_of(board), point, color, board.rule)


def foul_of(board: Board, point: Point, color: Color) -> Foul | None:
    return foul_at(grid_of(board), point) if board.rule.has_fouls(color) else None


def open_four_points(board: Board, color: Color) -> list[Point]:
    return [
        point
        for point in points_beside(board, color, 3)
        if made_at(board, point, color).straight_four and not foul_of(board, point, color)
    ]


def _lines(board: Board, point: Point, color: Color) -> dict[Direction, LineThreats]:
    exact, lines = board.rule.needs_exact_five(color), grid_of(board).lines(point, color)
    return {way: read_line(line, exact) for way, line in zip(DIRECTIONS, lines, strict=True)}


def longest_row(board: Board, point: Point, color: Color) -> Stones:
    """The longest unbroken row that a stone on `point` is part of."""
    direction, line = max(_lines(board, point, color).items(), key=lambda each: len(each[1].run))
    return frozenset(shifted(point, direction, offset) for offset in line.run)


def threat_stones(board: Board, point: Point, color: Color) -> Stones:
    """The stones of every five, four and open three that a stone on `point` makes, with itself."""
    own, others = {point, *board.stones(color)}, frozenset(board.stones(color.other))
    stones = {point}
    for direction, line in _lines(board, point, color).items():
        if len(line.run) >= 5:
            stones.update(shifted(point, direction, offset) for offset in line.run)
        elif line.fours or line.three_points:
            along = {shifted(point, direction, offset) for offset in range(-4, 5)}
            rows = (w & own for w in windows(board.size) if w <= along and others.isdisjoint(w))
            stones.update(*(row for row in rows if len(row) == (4 if line.fours else 3)))
    return frozenset(stones)
