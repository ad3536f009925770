"""What a stone on an empty point would make: a five, a foul, fours and threes."""

from typing import NamedTuple

from wuzi.i18n import N_
from wuzi.rules.grid import DIRECTIONS, Grid, shifted
from wuzi.rules.lines import LineThreats, read_line
from wuzi.rules.points import IllegalMove, Point
from wuzi.rules.terms import Color, Foul, Rule


class TooIntricate(IllegalMove):
    """Judging fouls needed more trial stones than the grid allows. No real game needs that."""


class Threats(NamedTuple):
    five: bool
    straight_four: bool
    fours: int
    threes: int
    """Counted by shape alone. In renju, `real_threes` may find that one of them does not count."""


def _read_lines(grid: Grid, point: Point, color: Color, rule: Rule) -> list[LineThreats]:
    exact = rule.needs_exact_five(color)
    return [read_line(line, exact) for line in grid.lines(point, color)]


def threats_at(grid: Grid, point: Point, color: Color, rule: Rule) -> Threats:
    lines = _read_lines(grid, point, color, rule)
    return Threats(
        five=any(line.five for line in lines),
        straight_four=any(line.straight_four for line in lines),
        fours=sum(line.fours for line in lines),
        threes=sum(bool(line.three_points) for line in lines),
    )


def winning_line(grid: Grid, point: Point, color: Color, rule: Rule) -> tuple[Point, ...]:
    """The row that a stone on `point` would complete to win, or an empty tuple."""
    if not grid.may_make_five(point, color):
        return ()
    for direction, line in zip(DIRECTIONS, _read_lines(grid, point, color, rule), strict=True):
        if line.five:
            return tuple(shifted(point, direction, offset) for offset in line.run)
    return ()


def foul_at(grid: Grid, point: Point) -> Foul | None:
    """The foul that Black would commit on this empty point, if any. An exact five is never one."""
    lines = _read_lines(grid, point, Color.BLACK, Rule.RENJU)
    if any(line.five for line in lines):
        return None
    if any(len(line.run) > 5 for line in lines):
        return Foul.OVERLINE
    if sum(line.fours for line in lines) >= 2:
        return Foul.DOUBLE_FOUR
    threes = _threes_in(lines, point)
    return Foul.DOUBLE_THREE if len(threes) >= 2 and _two_are_real(grid, point, threes) else None


def real_threes(grid: Grid, point: Point) -> int:
    """How many of the threes that Black would make here in renju can become a straight four."""
    threes = _threes_in(_read_lines(grid, point, Color.BLACK, Rule.RENJU), point)
    with grid.trying(point, Color.BLACK):
        return sum(any(_extends_three(grid, end) for end in ends) for ends in threes)


def _threes_in(lines: list[LineThreats], point: Point) -> list[list[Point]]:
    """For each three, the points that would make it a straight four."""
    return [
        [shifted(point, direction, offset) for offset in line.three_points]
        for direction, line in zip(DIRECTIONS, lines, strict=True)
        if line.three_points
    ]


def _two_are_real(grid: Grid, point: Point, threes: list[list[Point]]) -> bool:
    """Whether at least two threes count. Each test recurses, so this stops as early as it can."""
    grid.trials_left -= 1
    if grid.trials_left < 0:
        raise TooIntricate(N_("The fouls in this position are too intricate to judge."))
    real, doubtful = 0, len(threes)
    with grid.trying(point, Color.BLACK):
        while real < 2 <= real + doubtful:
            doubtful -= 1
            real += any(_extends_three(grid, end) for end in threes[doubtful])
    return real >= 2


def _extends_three(grid: Grid, point: Point) -> bool:
    """A three counts only if the stone for its straight four makes neither a five nor a foul."""
    return not threats_at(grid, point, Color.BLACK, Rule.RENJU).five and not foul_at(grid, point)
