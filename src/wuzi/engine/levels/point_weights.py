"""Attack and defence weights of the empty points, in plain Python, for levels 1 to 4."""

import random
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from wuzi.rules import Board, Color, Point, Rule
from wuzi.rules.board import grid_of
from wuzi.rules.grid import Grid
from wuzi.rules.lines import CENTRE, read_line

FIVE = 1_000_000
# By run length: the weight with no open end, with one, and with two.
_RUN_WEIGHTS = {1: (0, 1, 4), 2: (0, 8, 40), 3: (0, 50, 600), 4: (0, 700, 20_000)}
_DEFENCE_SHARE = 0.8
_CENTRE_WEIGHT = 2.0


class PointWeights(NamedTuple):
    """`attack` and `defence` have a weight for each of the four directions."""

    attack: list[int]
    defence: list[int]
    centre: float

    @property
    def total(self) -> float:
        if FIVE in self.attack:  # making five beats blocking any number of fives
            return 8 * FIVE
        return sum(self.attack) + _DEFENCE_SHARE * sum(self.defence) + self.centre


@cache
def _line_weight(line: str, exact: bool) -> int:
    threats = read_line(line, exact)
    run = threats.run
    if len(run) >= 5:
        return FIVE if threats.five else 0
    room = len(line[:CENTRE].rpartition("O")[2]) + len(line[CENTRE:].partition("O")[0])
    if room < 5:
        return 0
    open_ends = (line[CENTRE + run.start - 1] == ".") + (line[CENTRE + run.stop] == ".")
    return _RUN_WEIGHTS[len(run)][open_ends]


def _line_weights(grid: Grid, point: Point, color: Color, rule: Rule) -> list[int]:
    exact = rule.needs_exact_five(color)
    return [_line_weight(line, exact) for line in grid.lines(point, color)]


def legal_points(board: Board) -> list[Point]:
    fouls = board.forbidden()
    return [point for point in grid_of(board).points(None) if point not in fouls]


def weigh(board: Board) -> dict[Point, PointWeights]:
    """The weights of every legal point, for the side to move."""
    grid, middle = grid_of(board), Point(board.size // 2, board.size // 2)
    return {
        point: PointWeights(
            attack=_line_weights(grid, point, board.turn, board.rule),
            defence=_line_weights(grid, point, board.turn.other, board.rule),
            centre=_CENTRE_WEIGHT * (1 - point.distance(middle) / board.size),
        )
        for point in legal_points(board)
    }


def best_point(scores: Mapping[Point, float], rng: random.Random) -> Point:
    """The highest-scoring point. Ties are broken at random."""
    top = max(scores.values())
    return rng.choice([point for point, score in scores.items() if score == top])
