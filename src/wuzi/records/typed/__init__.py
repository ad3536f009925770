"""Moves as people type them: `h8 i9`, `h8i9`, `H8, I9`, `1. h8 i9`, `黑1 H8 白2 I9`."""

from wuzi.records.text import check_plain
from wuzi.records.tree import Record
from wuzi.records.typed.reader import read_typed

__all__ = ["read_typed", "write_typed"]


def write_typed(record: Record) -> str:
    """The main line, on one line."""
    check_plain(record)
    return " ".join(map(str, record.main_line())) + "\n"
