"""The computer player. Numba is loaded by the first search, not by importing this package."""

from wuzi.engine.analysis import Analysis, Line
from wuzi.engine.engine import Engine

__all__ = ["Analysis", "Engine", "Line"]
