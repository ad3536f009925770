"""Estimating how hard a puzzle is. The figures are chosen by judgement, not fitted to people."""

import math
from collections.abc import Sequence

from wuzi.coach.threats import FOURS, Threat
from wuzi.engine.levels.point_weights import weigh
from wuzi.rules import Board, Move, Point, Rule

_EASIEST = 400
# A four leaves one reply to think about, a three leaves several, and any other move leaves many.
_FOUR, _THREE, _OTHER_MOVE = 180, 280, 380
_EACH_STONE = 4
# Beginners learn freestyle first.
_RULES = {Rule.FREESTYLE: 0, Rule.STANDARD: 60, Rule.RENJU: 120}
_EACH_DOUBLING_OF_RANK = 60
_EACH_MOVE_OF_REFUTATION = 60


def rate(board: Board, key: Move, attack: Sequence[Threat | None], refuted_in: int = 1) -> int:
    """`key` is the move to find, and `attack` the win to be played or prevented.

    `refuted_in` is the number of moves that it takes to beat the toughest wrong defence.
    """
    rating = (
        _EASIEST
        + _RULES[board.rule]
        + sum(map(_cost, attack))
        + _EACH_STONE * len(board.moves)
        + _EACH_DOUBLING_OF_RANK * math.log2(_rank(board, key))
        + _EACH_MOVE_OF_REFUTATION * (refuted_in - 1)
    )
    return int(round(rating, -1))


def _cost(made: Threat | None) -> int:
    if made is Threat.FIVE:
        return 0
    return _FOUR if made in FOURS else _THREE if made else _OTHER_MOVE


def _rank(board: Board, key: Move) -> int:
    """The move's place among level 3's choices, which stand for what catches the eye first."""
    assert isinstance(key, Point)
    weights = weigh(board)
    return 1 + sum(each.total > weights[key].total for each in weights.values())
