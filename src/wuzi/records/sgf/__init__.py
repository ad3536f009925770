"""The Smart Game Format, as gomoku programs really write it."""

from wuzi.records.sgf.reader import GAME_START, read_sgf
from wuzi.records.sgf.writer import write_sgf

__all__ = ["GAME_START", "read_sgf", "write_sgf"]
