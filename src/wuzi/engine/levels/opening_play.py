"""The computer's decisions under an opening rule: placing a stone, and choosing a colour."""

import random
from collections.abc import Container

from wuzi.engine.analysis import Limits, Search, logit
from wuzi.engine.levels.point_weights import legal_points, weigh
from wuzi.rules import Board, Color, Point

_ROUNDS = 4
_KEPT_SHARE = 3
_CANDIDATES = 54


def opening_stone(
    board: Board,
    search: Search | None,
    seconds: float,
    rng: random.Random,
    allowed: Container[Point] | None = None,
) -> Point:
    """A random point near the first stone or, with a `search`, the one that keeps the game even."""
    stones = [move for move in board.moves if isinstance(move, Point)]
    # Black's lead is smaller near an edge, so an even position is easier to find there.
    anchor = stones[0] if stones else Point(board.size // 4, board.size // 4)
    points = [point for point in legal_points(board) if allowed is None or point in allowed]
    rng.shuffle(points)
    points.sort(key=lambda point: max(point.distance(anchor), 2))
    if search is None:
        return points[0]

    def imbalance(point: Point, seconds: float) -> float:
        after = board.copy()
        after.play(point)
        return abs(logit(search(after, Limits(seconds=seconds)).lines[0]))

    candidates = points[:_CANDIDATES]
    for _ in range(_ROUNDS):
        each = seconds / _ROUNDS / len(candidates)
        candidates = sorted(candidates, key=lambda point: imbalance(point, each))
        candidates = candidates[: max(len(candidates) // _KEPT_SHARE, 1)]
    return candidates[0]


def better_color(board: Board, search: Search | None, limits: Limits) -> Color:
    if search:
        ahead = search(board, limits).win_rate >= 0.5
    else:
        weights = weigh(board).values()
        attack = sum(sum(point.attack) for point in weights)
        ahead = 1.25 * attack >= sum(sum(point.defence) for point in weights)
    return board.turn if ahead else board.turn.other
