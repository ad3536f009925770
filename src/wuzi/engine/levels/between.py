"""Play at any strength from 1 to 8. A whole number is exactly that level.

Every other strength is the level above it with lapses of attention, which grow rarer as the
strength rises. It never chooses a bad move on purpose: it fails to notice a line or a good move,
most often on a diagonal or far from the last stone, and plays the best of what it did notice.
"""

import math
import random

from wuzi.engine.analysis import Search
from wuzi.engine.levels import choose_move, plain
from wuzi.engine.levels.point_weights import PointWeights, best_point, legal_points, weigh
from wuzi.rules import Board, Move, Point

# Something is noticed with the chance `attention ** difficulty`, where attention runs from 0 at
# one level to 1 at the next. By direction: horizontal, vertical, and the two diagonals.
_DIFFICULTY = (0.6, 0.6, 1.0, 1.0)
_FAR_DIFFICULTY = 1.8
# Level 1 notices nothing, so that even a little attention beats it. Attention starts slowly there.
_NOVICE_CURVE = 2.5


def choose_move_at(board: Board, strength: float, search: Search, rng: random.Random) -> Move:
    """Like `choose_move`. Only a strength above 4 uses `search`."""
    below, above = math.floor(strength), math.ceil(strength)
    attention = strength - below
    if below == above or not board.moves or not legal_points(board):
        return choose_move(board, above, search, rng)
    if below == 1:
        return _as_novice(board, attention**_NOVICE_CURVE, rng)
    if below == 2:
        return plain.with_oversights(board, rng, carelessness=1 - attention)
    luck = rng.random()
    if luck < attention ** min(_DIFFICULTY):  # else nothing would be noticed, so save the search
        better = choose_move(board, above, search, rng)
        if isinstance(better, Point) and luck < attention ** _difficulty_of(board, better):
            return better
    return choose_move(board, below, search, rng)


def _difficulty(direction: int, point: Point, focus: Point) -> float:
    return _DIFFICULTY[direction] * (_FAR_DIFFICULTY if plain.is_far(point, focus) else 1)


def _difficulty_of(board: Board, move: Point) -> float:
    """How hard a move is to see, judging by the strongest line through it."""
    weights = weigh(board)[move]
    lines = list(map(max, weights.attack, weights.defence))
    return _difficulty(lines.index(max(lines)), move, plain.focus_of(board))


def _as_novice(board: Board, attention: float, rng: random.Random) -> Point:
    """Overlooks its own lines too, and is drawn to the last stone."""
    focus = plain.focus_of(board)
    luck = [rng.random() for _ in _DIFFICULTY]

    def noticed(point: Point, weights: PointWeights) -> float:
        seen = [each < attention ** _difficulty(way, point, focus) for way, each in enumerate(luck)]
        attack, defence = (
            [weight * is_seen for weight, is_seen in zip(lines, seen, strict=True)]
            for lines in (weights.attack, weights.defence)
        )
        pull = attention * weights.centre - (1 - attention) * max(point.distance(focus), 1)
        return PointWeights(attack, defence, pull).total

    as_level_two = plain.weigh_carelessly(board, rng)
    return best_point({point: noticed(point, each) for point, each in as_level_two.items()}, rng)
