"""Threats as a learner sees them: what a stone on each point would make, and in which row."""

from enum import StrEnum

from wuzi.rules import Board, Color, Move, Point
from wuzi.rules.board import grid_of
from wuzi.rules.grid import DIRECTIONS, shifted
from wuzi.rules.lines import read_line
from wuzi.rules.threats import foul_at, threats_at


class Threat(StrEnum):
    """Strongest first."""

    FIVE = "five"
    OPEN_FOUR = "open_four"
    DOUBLE_FOUR = "double_four"
    FOUR_THREE = "four_three"
    DOUBLE_THREE = "double_three"
    FOUR = "four"
    THREE = "three"


def threat_points(board: Board, color: Color) -> dict[Move, Threat]:
    """The strongest threat that `color` would make at each legal point that makes one."""
    grid = grid_of(board)
    found: dict[Move, Threat] = {}
    for point in grid.points(None):
        made = threats_at(grid, point, color, board.rule)
        tests = (
            made.five,
            made.straight_four,
            made.fours >= 2,
            made.fours and made.threes,
            made.threes >= 2,
            made.fours,
            made.threes,
        )
        threat = next((kind for kind, holds in zip(Threat, tests, strict=True) if holds), None)
        if threat and not (board.rule.has_fouls(color) and foul_at(grid, point)):
            found[point] = threat
    return found


def row_completed_by(board: Board, point: Point, color: Color) -> str:
    """The ends of the row that a stone on `point` makes into a five or an open four."""
    exact = board.rule.needs_exact_five(color)
    lines = [read_line(line, exact) for line in grid_of(board).lines(point, color)]
    line, direction = max(
        zip(lines, DIRECTIONS, strict=True), key=lambda each: (each[0].five, each[0].straight_four)
    )
    stones = sorted(shifted(point, direction, offset) for offset in line.run if offset)
    return f"{stones[0]}–{stones[-1]}"
