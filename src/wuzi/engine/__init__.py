"""The computer player. Importing this loads no Numba; the first search does."""

from wuzi.engine.analysis import Analysis, Line
from wuzi.engine.engine import Engine

__all__ = ["Analysis", "Engine", "Line"]
