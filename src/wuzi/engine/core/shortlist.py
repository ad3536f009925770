"""Rescoring the policy's best moves with a second model, which is too slow for every move.

These moves, the shortlist, are kept at the end of the ply's move list.
"""

from wuzi.engine.core.jit import kernel, signed, unsigned
from wuzi.engine.core.moves import CELL_BITS, CELL_MASK, pressure_on_mover, take_best
from wuzi.engine.core.patterns import CODE_MASK, CODES, LINE_ONE, SHAPES
from wuzi.engine.core.position import line_around
from wuzi.engine.core.simd import lowest_bit
from wuzi.engine.core.state import (
    GATE_BITS,
    NEIGHBOUR_BITS,
    NEIGHBOUR_REACH,
    STEPS,
    State,
)

# Masks for the low bit of each of the four cells behind a point, and of the four ahead of it.
_BEHIND, _AHEAD = 0x55, 0x55 << 10


@kernel
def draw_shortlist(s: State, count: int, wanted: int) -> int:
    """Move the best moves to the end of the list, and return where they start."""
    start = max(count - wanted, 0)
    if start:
        for left in range(count, start, -1):
            s.moves[unsigned(s.ply), unsigned(left - 1)] = take_best(s, left)
    return start


@kernel
def _open_points(s: State, cell: int, direction: int, side: int) -> int:
    """A bit for each empty point that `side` could join to `cell` along this line."""
    line = line_around(s, cell, direction) >> 2
    walls = line >> (side ^ 1)
    ahead, behind = walls & _AHEAD, walls & _BEHIND
    behind |= behind >> 2
    behind |= behind >> 4
    return ~(line | line >> 1) & (_BEHIND | _AHEAD) & ((ahead & -ahead) - 1) & ~behind


@kernel
def list_neighbours(s: State, cell: int) -> int:
    """List the points whose lines a move would extend or cut, and return their number.

    Each is listed as two indices into `neighbour_scores` and one into `neighbour_gates`.
    """
    count, shapes = 0, signed(s.cell_shapes[unsigned(cell)])
    for half in range(2):
        side = s.side ^ half
        for direction in range(4):
            shape = (shapes >> (8 * direction + 4 * side)) & 15
            points = _open_points(s, cell, direction, side) if shape >= LINE_ONE else 0
            line = half * SHAPES + shape
            while points:
                offset = (lowest_bit(points) >> 1) - NEIGHBOUR_REACH
                points &= points - 1
                at = unsigned(cell + offset * STEPS[direction])
                own = s.cell_patterns[unsigned(side), at]
                other = s.cell_patterns[unsigned(side ^ 1), at]
                entry = s.neighbours[unsigned(count)]
                entry[0] = 2 * line * CODES + (own & CODE_MASK)
                entry[1] = (2 * line + 1) * CODES + (other & CODE_MASK)
                entry[2] = line * NEIGHBOUR_REACH + abs(offset) - 1
                count += 1
    return count


@kernel
def refine_order(s: State, count: int) -> None:
    """Add to each shortlisted move's score its effect on the empty points in line with it."""
    moves, mover = s.moves[unsigned(s.ply)], unsigned(s.side & s.renju)
    scores, gates = s.neighbour_scores[mover], s.neighbour_gates[unsigned(pressure_on_mover(s))]
    for index in range(draw_shortlist(s, count, s.shortlist_moves), count):
        total = 0
        for neighbour in range(list_neighbours(s, moves[unsigned(index)] & CELL_MASK)):
            entry = s.neighbours[unsigned(neighbour)]
            both = scores[unsigned(entry[0])] + scores[unsigned(entry[1])]
            total += both * gates[unsigned(entry[2])]
        moves[unsigned(index)] += total >> (NEIGHBOUR_BITS + GATE_BITS) << CELL_BITS
