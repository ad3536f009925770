"""Gomoku and renju: the rules, and a computer player. These names are the public Python API."""

from wuzi.engine import Analysis, Engine, Line
from wuzi.rules import PASS, Board, Color, Foul, IllegalMove, Outcome, Point, Reason, Rule

__all__ = [
    "PASS",
    "Analysis",
    "Board",
    "Color",
    "Engine",
    "Foul",
    "IllegalMove",
    "Line",
    "Outcome",
    "Point",
    "Reason",
    "Rule",
]
