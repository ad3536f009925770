"""Threats as a learner sees them: what a stone on each point would make, and in which row."""

from enum import StrEnum
from functools import cache

from wuzi.rules import Board, Color, Move, Point, Rule
from wuzi.rules.board import grid_of
from wuzi.rules.grid import DIRECTIONS, Grid, shifted
from wuzi.rules.lines import read_line
from wuzi.rules.threats import foul_at, real_threes, threats_at, winning_line

Stones = frozenset[Point]


class Threat(StrEnum):
    """Strongest first."""

    FIVE = "five"
    OPEN_FOUR = "open_four"
    DOUBLE_FOUR = "double_four"
    FOUR_THREE = "four_three"
    DOUBLE_THREE = "double_three"
    FOUR = "four"
    THREE = "three"


FOURS = (Threat.OPEN_FOUR, Threat.DOUBLE_FOUR, Threat.FOUR_THREE, Threat.FOUR)
DOUBLE_THREATS = (Threat.OPEN_FOUR, Threat.DOUBLE_FOUR, Threat.FOUR_THREE, Threat.DOUBLE_THREE)


def threat_points(board: Board, color: Color) -> dict[Move, Threat]:
    """The strongest threat that `color` would make at each legal point that makes one."""
    grid = grid_of(board)
    threats = {point: _threat_at(grid, point, color, board.rule) for point in grid.points(None)}
    return {point: threat for point, threat in threats.items() if threat}


def threat_of(board: Board, move: Move, color: Color | None = None) -> Threat | None:
    """What a move would make, for `color` or else for the side to move. A foul makes nothing."""
    grid = grid_of(board)
    if not isinstance(move, Point) or grid[move]:
        return None
    return _threat_at(grid, move, color or board.turn, board.rule)


@cache
def windows(size: int) -> list[Stones]:
    """Every five points in a line."""
    grid = Grid(size)
    return [
        frozenset(shifted(start, direction, offset) for offset in range(5))
        for start in grid.points(None)
        for direction in DIRECTIONS
        if shifted(start, direction, 4) in grid
    ]


def points_beside(board: Board, color: Color, stones: int) -> list[Point]:
    """The empty points of each possible five in which `color` has at least this many stones."""
    own, others = frozenset(board.stones(color)), frozenset(board.stones(color.other))
    free = (each for each in windows(board.size) if others.isdisjoint(each))
    return sorted({point for each in free if len(each & own) >= stones for point in each - own})


def five_points(board: Board, color: Color) -> list[Point]:
    grid, candidates = grid_of(board), points_beside(board, color, 4)
    return [point for point in candidates if winning_line(grid, point, color, board.rule)]


def _threat_at(grid: Grid, point: Point, color: Color, rule: Rule) -> Threat | None:
    made = threats_at(grid, point, color, rule)
    threes = made.threes
    if any(made) and rule.has_fouls(color):
        if foul_at(grid, point):
            return None
        threes = threes and real_threes(grid, point)
    tests = (
        made.five,
        made.straight_four,
        made.fours >= 2,
        made.fours and threes,
        threes >= 2,
        made.fours,
        threes,
    )
    return next((kind for kind, holds in zip(Threat, tests, strict=True) if holds), None)


def row_completed_by(board: Board, point: Point, color: Color) -> str:
    """The ends of the row that a stone on `point` makes into a five or an open four."""
    exact = board.rule.needs_exact_five(color)
    lines = [read_line(line, exact) for line in grid_of(board).lines(point, color)]
    line, direction = max(
        zip(lines, DIRECTIONS, strict=True), key=lambda each: (each[0].five, each[0].straight_four)
    )
    stones = sorted(shifted(point, direction, offset) for offset in line.run if offset)
    return f"{stones[0]}–{stones[-1]}"
