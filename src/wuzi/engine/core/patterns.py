"""Pattern tables: from the cells of a line to its shape, and from four shapes to a threat.

A shape says what a stone on an empty point would make along one line. A point's four shapes, in
any order, are its code. The tables are NumPy arrays, so one compilation serves every rule.
"""

from functools import cache
from itertools import combinations_with_replacement, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wuzi.rules import Color, Rule

# Shapes. "Wide" ones have more ways to grow. LINE_FOUL is an overline or two fours in one line.
(
    DEAD,
    LINE_CLOSED_ONE,
    LINE_ONE,
    LINE_CLOSED_TWO,
    LINE_TWO,
    LINE_WIDE_TWO,
    LINE_WIDEST_TWO,
    LINE_CLOSED_THREE,
    LINE_THREE,
    LINE_WIDE_THREE,
    LINE_FOUR,
    LINE_OPEN_FOUR,
    LINE_FOUL,
    LINE_FIVE,
) = range(14)
SHAPES = 14

# Threats, weakest first. "Plus" means that a second line also makes a two or a closed three.
# OPEN_FOUR is any point that leaves two ways to five, so it includes a double four.
(
    NO_THREAT,
    TWO,
    CLOSED_THREE,
    DOUBLE_TWO,
    CLOSED_THREE_PLUS,
    THREE,
    THREE_PLUS,
    DOUBLE_THREE,
    FOUL,
    FOUR,
    FOUR_PLUS,
    FOUR_THREE,
    OPEN_FOUR,
    FIVE,
) = range(14)
THREATS = 14

CODE_SHAPES = np.array(list(combinations_with_replacement(range(SHAPES), 4)))
CODES = len(CODE_SHAPES)
CODE_BITS = 12
CODE_MASK = (1 << CODE_BITS) - 1

REACH = 5
_NEIGHBOURS = 2 * REACH
LINE_KEYS = 4**_NEIGHBOURS
_EMPTY, _OWN, _BLOCKED = range(3)


class Patterns(NamedTuple):
    shapes: NDArray[np.uint8]
    """Indexed by a line's cells, two bits each. Holds Black's shape, and White's four bits up."""
    patterns: NDArray[np.uint16]
    """Indexed by colour and four 4-bit shapes. Holds the code, with the threat in the top bits."""
    two_threes: NDArray[np.uint8]
    """Indexed by code: whether it may be a double three. `is_foul` then tests it recursively."""


@cache
def patterns_for(rule: Rule) -> Patterns:
    packed = np.zeros((2, 1 << 16), np.uint16)
    every_four = np.array(list(product(range(SHAPES), repeat=4)))
    nibbles = 16 ** np.arange(3, -1, -1)
    codes = np.searchsorted(CODE_SHAPES @ nibbles, np.sort(every_four) @ nibbles)
    for side, color in enumerate(Color):
        threats = np.array([_threat(row, rule.has_fouls(color)) for row in CODE_SHAPES.tolist()])
        packed[side, every_four @ nibbles] = codes | threats[codes] << CODE_BITS
    black, white = (_shapes_by_key(rule, color) for color in Color)
    threes = np.isin(CODE_SHAPES, (LINE_THREE, LINE_WIDE_THREE)).sum(axis=1)
    two_threes = (threes >= 2) & (CODE_SHAPES[:, -1] != LINE_FIVE)
    return Patterns((black | white << 4).astype(np.uint8), packed, two_threes.astype(np.uint8))


def _threat(shapes: list[int], has_fouls: bool) -> int:
    fours = shapes.count(LINE_FOUR) + shapes.count(LINE_OPEN_FOUR)
    threes = shapes.count(LINE_THREE) + shapes.count(LINE_WIDE_THREE)
    closed_threes = shapes.count(LINE_CLOSED_THREE)
    seeds = closed_threes + sum(LINE_TWO <= shape <= LINE_WIDEST_TWO for shape in shapes)
    if LINE_FIVE in shapes:
        return FIVE
    if has_fouls and (LINE_FOUL in shapes or fours >= 2):
        return FOUL
    if has_fouls and threes >= 2:
        # Probably a foul, so it must never be counted as a winning point.
        return FOUR_PLUS if fours else THREE_PLUS
    if LINE_OPEN_FOUR in shapes or fours >= 2:
        return OPEN_FOUR
    if fours:
        return FOUR_THREE if threes else FOUR_PLUS if seeds else FOUR
    if threes:
        return DOUBLE_THREE if threes >= 2 else THREE_PLUS if seeds else THREE
    if closed_threes:
        return CLOSED_THREE_PLUS if seeds >= 2 else CLOSED_THREE
    return DOUBLE_TWO if seeds >= 2 else TWO if seeds else NO_THREAT


def _shapes_by_key(rule: Rule, color: Color) -> NDArray[np.uint8]:
    # A key's cells are empty, black, white or edge.
    seen = np.array([_EMPTY, _BLOCKED, _BLOCKED, _BLOCKED])
    seen[1 if color is Color.BLACK else 2] = _OWN
    places = np.arange(REACH)
    half = seen[np.arange(4**REACH)[:, None] >> 2 * places & 3] @ 3**places
    shapes = _line_shapes(rule.needs_exact_five(color), rule.has_fouls(color))
    return np.asarray(shapes.reshape(3**REACH, 3**REACH)[half][:, half].ravel())


@cache
def _line_shapes(exact: bool, has_fouls: bool) -> NDArray[np.uint8]:
    """The shape of every line, indexed by its cells in base three.

    A line's shape depends on the shapes that one more stone would give, so fuller lines come first.
    """
    powers = 3 ** np.arange(_NEIGHBOURS)
    cells = np.arange(3**_NEIGHBOURS)[:, None] // powers % 3
    own = cells == _OWN
    run = 1 + own[:, REACH - 1 :: -1].cumprod(1).sum(1) + own[:, REACH:].cumprod(1).sum(1)
    stones = own.sum(1)
    shapes = np.zeros(len(cells), np.uint8)
    for count in range(_NEIGHBOURS, -1, -1):
        lines = np.flatnonzero(stones == count)
        # The outermost cells cannot be part of a five through the centre.
        free = cells[lines, 1:-1] == _EMPTY
        extended = np.where(free, shapes[lines[:, None] + free * powers[1:-1]], DEAD)
        shapes[lines] = _grade(run[lines], extended, exact, has_fouls)
    return shapes


def _grade(
    run: NDArray[np.int64], extended: NDArray[np.uint8], exact: bool, has_fouls: bool
) -> NDArray[np.int64]:
    def ways(low: int, high: int) -> NDArray[np.int64]:
        return np.asarray(((extended >= low) & (extended <= high)).sum(1))

    fives = ways(LINE_FIVE, LINE_FIVE)
    open_fours = ways(LINE_OPEN_FOUR, LINE_OPEN_FOUR)
    threes = ways(LINE_THREE, LINE_WIDE_THREE)
    grades = [
        (run == 5, LINE_FIVE),
        (run > 5, LINE_FOUL if has_fouls else DEAD if exact else LINE_FIVE),
        ((fives >= 2) & (run < 4) & has_fouls, LINE_FOUL),
        (fives >= 2, LINE_OPEN_FOUR),
        (fives == 1, LINE_FOUR),
        (open_fours >= 2, LINE_WIDE_THREE),
        (open_fours == 1, LINE_THREE),
        (ways(LINE_FOUR, LINE_FOUR) > 0, LINE_CLOSED_THREE),
        (threes >= 4, LINE_WIDEST_TWO),
        (threes == 3, LINE_WIDE_TWO),
        (threes > 0, LINE_TWO),
        (ways(LINE_CLOSED_THREE, LINE_CLOSED_THREE) > 0, LINE_CLOSED_TWO),
        (ways(LINE_TWO, LINE_WIDEST_TWO) > 0, LINE_ONE),
        (ways(LINE_CLOSED_TWO, LINE_CLOSED_TWO) > 0, LINE_CLOSED_ONE),
    ]
    return np.select([test for test, _ in grades], [shape for _, shape in grades], DEAD)
