"""Levels 1 to 4, which do not search. Each assumes that there is at least one legal point."""

import math
import random
from functools import cache

from wuzi.engine.levels.point_weights import FIVE, PointWeights, best_point, legal_points, weigh
from wuzi.rules import Board, Color, Point
from wuzi.rules.board import grid_of
from wuzi.rules.grid import Grid
from wuzi.rules.lines import CENTRE
from wuzi.rules.threats import Threats, foul_at, threats_at

# Level 2's chance of overlooking an opponent's line: horizontal, vertical, and the two diagonals.
_OVERSIGHT = (0.12, 0.12, 0.3, 0.3)
_FAR_OVERSIGHT = 0.25
_FOUR_OVERSIGHT_SHARE = 0.4
_ATTENTION = 3

# Level 4's bonuses for an open four, a four-three and a double three. All rank below a five.
_MAKING = (400_000, 200_000, 20_000)
_PREVENTING = (100_000, 40_000, 8_000)
# Indexed by the number of own stones, including the new one, in five cells with no opposing stone.
_STRETCH_WEIGHTS = (0, 0, 40, 200, 120, 0)
_WEIGHTS_SHARE = 0.1
_STRETCH_DEFENCE_SHARE = 0.6


def focus_of(board: Board) -> Point:
    """The last stone, or the centre before there is one."""
    stones = [move for move in board.moves if isinstance(move, Point)]
    return stones[-1] if stones else Point(board.size // 2, board.size // 2)


def is_far(point: Point, focus: Point) -> bool:
    return point.distance(focus) > _ATTENTION


def random_neighbour(board: Board, rng: random.Random) -> Point:
    focus = focus_of(board)
    return best_point({point: -max(point.distance(focus), 1) for point in legal_points(board)}, rng)


def by_weights(board: Board, rng: random.Random) -> Point:
    return best_point({point: weights.total for point, weights in weigh(board).items()}, rng)


def weigh_carelessly(
    board: Board, rng: random.Random, carelessness: float = 1
) -> dict[Point, PointWeights]:
    """People miss a whole line at once: most often a diagonal, or one far from the last stone."""
    focus = focus_of(board)
    alertness = [rng.random() for _ in _OVERSIGHT]

    def noticed(point: Point, weights: PointWeights) -> PointWeights:
        distraction = _FAR_OVERSIGHT if is_far(point, focus) else 0
        defence = []
        for weight, alert, oversight in zip(weights.defence, alertness, _OVERSIGHT, strict=True):
            chance = (oversight + distraction) * (_FOUR_OVERSIGHT_SHARE if weight == FIVE else 1)
            defence.append(weight if alert > carelessness * chance else 0)
        return weights._replace(defence=defence)

    return {point: noticed(point, each) for point, each in weigh(board).items()}


def with_oversights(board: Board, rng: random.Random, carelessness: float = 1) -> Point:
    noticed = weigh_carelessly(board, rng, carelessness)
    return best_point({point: weights.total for point, weights in noticed.items()}, rng)


def _double_threat(threats: Threats, bonuses: tuple[int, int, int]) -> int:
    open_four, four_three, double_three = bonuses
    if threats.straight_four or threats.fours >= 2:
        return open_four
    if threats.fours and threats.threes:
        return four_three
    return double_three if threats.threes >= 2 else 0


@cache
def _line_potential(line: str) -> float:
    stretches = (line[start : start + 5] for start in range(CENTRE - 4, CENTRE + 1))
    return math.sqrt(
        sum(_STRETCH_WEIGHTS[each.count("X")] for each in stretches if "O" not in each)
    )


def _potential(grid: Grid, point: Point, color: Color) -> float:
    """Highest where several lines cross, even lines with gaps, since double threats form there."""
    return sum(map(_line_potential, grid.lines(point, color))) ** 2


def with_foresight(board: Board, rng: random.Random) -> Point:
    grid, rule, own, other = grid_of(board), board.rule, board.turn, board.turn.other

    def score(point: Point, weights: PointWeights) -> float:
        if FIVE in weights.attack or FIVE in weights.defence:
            return FIVE + weights.total
        value = _WEIGHTS_SHARE * weights.total + _potential(grid, point, own)
        value += _double_threat(threats_at(grid, point, own, rule), _MAKING)
        if not (rule.has_fouls(other) and foul_at(grid, point)):
            value += _STRETCH_DEFENCE_SHARE * _potential(grid, point, other)
            value += _double_threat(threats_at(grid, point, other, rule), _PREVENTING)
        return value

    return best_point({point: score(point, each) for point, each in weigh(board).items()}, rng)
