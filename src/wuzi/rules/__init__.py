"""The rules, by which every move is judged. They are plain Python, independent of the engine."""

from wuzi.rules.board import Board
from wuzi.rules.points import PASS, IllegalMove, Move, Point
from wuzi.rules.terms import Color, Foul, Outcome, Reason, Rule

__all__ = [
    "PASS",
    "Board",
    "Color",
    "Foul",
    "IllegalMove",
    "Move",
    "Outcome",
    "Point",
    "Reason",
    "Rule",
]
