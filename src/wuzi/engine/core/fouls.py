"""Renju fouls, from the pattern tables. Property tests check them against `wuzi.rules`."""

from wuzi.engine.core.jit import kernel, signed, unsigned
from wuzi.engine.core.patterns import (
    CODE_MASK,
    FOUL,
    LINE_FIVE,
    LINE_FOUL,
    LINE_FOUR,
    LINE_OPEN_FOUR,
    LINE_THREE,
    LINE_WIDE_THREE,
)
from wuzi.engine.core.position import line_around, shapes_of, stone_at, threat_at, toggle_stone
from wuzi.engine.core.state import BLACK, STEPS, State


@kernel
def _black_shape(s: State, cell: int, direction: int) -> int:
    return shapes_of(s, line_around(s, cell, direction)) & 15


@kernel
def _cannot_extend_three(s: State, cell: int) -> bool:
    """Whether a black stone here makes a five or a foul, with any trial stones counted."""
    fours = three_lines = 0
    for direction in range(4):
        shape = _black_shape(s, cell, direction)
        if shape in (LINE_FIVE, LINE_FOUL):
            return True
        fours += shape in (LINE_FOUR, LINE_OPEN_FOUR)
        three_lines |= (shape in (LINE_THREE, LINE_WIDE_THREE)) << direction
    if fours >= 2 or not three_lines & (three_lines - 1):
        return fours >= 2
    real_threes = 0
    toggle_stone(s, BLACK, cell)
    for direction in range(4):
        if not three_lines >> direction & 1:
            continue
        for step in (STEPS[direction], -STEPS[direction]):
            end = cell + step
            while stone_at(s, end) == BLACK + 1:
                end += step
            if (
                not stone_at(s, end)
                and _black_shape(s, end, direction) == LINE_OPEN_FOUR
                and not _cannot_extend_three(s, end)
            ):
                real_threes += 1
                break
    toggle_stone(s, BLACK, cell)
    return real_threes >= 2


@kernel
def is_foul(s: State, cell: int) -> bool:
    """Whether this empty point is a foul for the side to move."""
    if not s.renju or s.side != BLACK:
        return False
    if s.two_threes[unsigned(signed(s.cell_patterns[BLACK, unsigned(cell)]) & CODE_MASK)]:
        return _cannot_extend_three(s, cell)
    return threat_at(s, BLACK, cell) == FOUL
