"""Making and unmaking moves, which updates the patterns of the empty points incrementally."""

import numpy as np

from wuzi.engine.core.intrinsics import lowest_bit
from wuzi.engine.core.jit import Cells, kernel, signed, unsigned
from wuzi.engine.core.patterns import CODE_BITS, DOUBLE_THREE, REACH, THREATS
from wuzi.engine.core.simd import rows_at_least
from wuzi.engine.core.state import BLACK, CELLS, HASH_FACTOR, NO_CELL, STEPS, WHITE, WIDTH, State

# Each colour has one integer that packs a nine-bit count for each threat from DOUBLE_THREE up.
COUNT_BITS = 9
_ONE_OF = np.array(
    [
        1 << COUNT_BITS * (threat - DOUBLE_THREE) if threat >= DOUBLE_THREE else 0
        for threat in range(THREATS)
    ]
)
_STONE_KEYS = np.random.PCG64(5).random_raw((2, CELLS)).view(np.int64)
_TURN_KEY = 0x5DEECE66D1234567

# A line is an integer with two bits for each cell: empty, black, white or edge.
_Y, _X = np.divmod(np.arange(CELLS), WIDTH)
_LINE = np.stack([_Y, _X, _X - _Y + WIDTH, _X + _Y], axis=1).astype(np.uint8)
_SHIFT = 2 * np.stack([_X, _Y, _X, _Y], axis=1).astype(np.uint8)
_HALF_KEY = 2 * REACH
_LOW_BITS = 0x5555555555555555


@kernel
def threat_at(s: State, side: int, cell: int) -> int:
    return signed(s.cell_patterns[unsigned(side), unsigned(cell)]) >> CODE_BITS


@kernel
def count_of(s: State, side: int, threat: int) -> int:
    """The number of points where `side` would make this threat, from DOUBLE_THREE up."""
    counts = signed(s.threat_counts[unsigned(s.ply), unsigned(side)])
    return (counts >> COUNT_BITS * (threat - DOUBLE_THREE)) & ((1 << COUNT_BITS) - 1)


@kernel
def has_at_least(s: State, side: int, threat: int) -> bool:
    counts = signed(s.threat_counts[unsigned(s.ply), unsigned(side)])
    return counts >> COUNT_BITS * (threat - DOUBLE_THREE) != 0


@kernel
def threats_in_rows(s: State, side: int, row: int, threat: int) -> int:
    """A bit for each point of this row and the next where `side` makes at least this threat."""
    return rows_at_least(s.cell_patterns[unsigned(side)], row, threat << CODE_BITS)


@kernel
def find_threat(s: State, side: int, threat: int) -> int:
    for row in range(REACH, REACH + s.size, 2):
        found = threats_in_rows(s, side, row, threat)
        if found:
            return row * WIDTH + lowest_bit(found)
    return NO_CELL


@kernel
def place_in_line(cell: int, direction: int) -> int:
    """The first of a cell's two bits in its line."""
    return signed(_SHIFT[unsigned(cell), unsigned(direction)])


@kernel
def line_around(s: State, cell: int, direction: int) -> int:
    """The line shifted so that `cell` is its sixth cell."""
    at, along = unsigned(cell), unsigned(direction)
    return signed(s.lines[along, _LINE[at, along]]) >> (signed(_SHIFT[at, along]) - _HALF_KEY)


@kernel
def stone_at(s: State, cell: int) -> int:
    """0 for an empty point, 1 + the side for a stone, 3 for the edge."""
    return (signed(s.lines[0, unsigned(cell >> 5)]) >> 2 * (cell & 31)) & 3


@kernel
def shapes_of(s: State, window: int) -> int:
    """Both colours' shapes for the sixth cell of `window`."""
    low = (1 << _HALF_KEY) - 1
    return signed(s.shapes[unsigned(((window & low) | ((window >> 2) & ~low)) & s.key_mask)])


@kernel
def toggle_stone(s: State, side: int, cell: int) -> None:
    """Add or remove a stone in the lines alone, leaving the patterns as they are."""
    at = unsigned(cell)
    for direction in range(4):
        s.lines[direction, _LINE[at, direction]] ^= (side + 1) << signed(_SHIFT[at, direction])


@kernel
def _pattern_of(s: State, side: int, shapes: int) -> int:
    own = (shapes >> 4 * side) & 0x0F0F0F0F
    return signed(s.patterns[unsigned(side), unsigned((own | own >> 12) & 0xFFFF)])


@kernel
def key_after(s: State, side: int, cell: int) -> int:
    return s.key ^ signed(_STONE_KEYS[unsigned(side), unsigned(cell)]) ^ _TURN_KEY


@kernel
def _record_stone(s: State, side: int, cell: int) -> None:
    toggle_stone(s, side, cell)
    s.stone_rows[unsigned(cell >> 5)] ^= 1 << (cell & 31)
    s.key = key_after(s, side, cell)


@kernel
def _change_shapes(s: State, ply: int, entry: int, cell: int, shapes: int) -> bool:
    """Set a cell's shapes, log the change at `entry` for `lift`, and return whether they differ."""
    at, now, slot = unsigned(cell), unsigned(ply), unsigned(entry)
    before = signed(s.cell_shapes[at])
    s.changed_cells[now, slot] = cell
    s.old_shapes[now, slot] = before
    s.cell_shapes[at] = shapes
    return shapes != before


@kernel
def _change_patterns(s: State, ply: int) -> None:
    now = unsigned(ply)
    black, white = s.threat_counts[unsigned(ply - 1), 0], s.threat_counts[unsigned(ply - 1), 1]
    for entry in range(s.change_count[now]):
        at = s.changed_cells[now, unsigned(entry)]
        shapes = signed(s.cell_shapes[at])
        old_black, old_white = s.cell_patterns[BLACK, at], s.cell_patterns[WHITE, at]
        new_black, new_white = _pattern_of(s, BLACK, shapes), _pattern_of(s, WHITE, shapes)
        s.old_patterns[now, unsigned(entry), BLACK] = old_black
        s.old_patterns[now, unsigned(entry), WHITE] = old_white
        s.cell_patterns[BLACK, at], s.cell_patterns[WHITE, at] = new_black, new_white
        black += _ONE_OF[unsigned(new_black >> CODE_BITS)]
        black -= _ONE_OF[unsigned(old_black >> CODE_BITS)]
        white += _ONE_OF[unsigned(new_white >> CODE_BITS)]
        white -= _ONE_OF[unsigned(old_white >> CODE_BITS)]
    s.threat_counts[now, BLACK], s.threat_counts[now, WHITE] = black, white


@kernel
def place(s: State, cell: int) -> None:
    """Play for the side to move. Each call counts as one node."""
    _record_stone(s, s.side, cell)
    ply = s.ply + 1
    _change_shapes(s, ply, 0, cell, 0)
    changes = 1
    reach = s.reach
    within_reach = _LOW_BITS & ((4 << 4 * reach) - 1)
    for direction in range(4):
        at = unsigned(cell)
        line = signed(s.lines[direction, _LINE[at, direction]])
        s.crossing_lines[unsigned(ply), direction] = line
        first = signed(_SHIFT[at, direction]) - 2 * reach
        empty = (~(line | line >> 1) >> first) & within_reach
        while empty:
            bit = lowest_bit(empty)
            empty &= empty - 1
            neighbour = cell + ((bit >> 1) - reach) * STEPS[direction]
            both = shapes_of(s, line >> (first + bit - _HALF_KEY))
            kept = signed(s.cell_shapes[unsigned(neighbour)]) & ~(0xFF << 8 * direction)
            # An unchanged cell's entry is overwritten by the next, which saves a branch.
            changes += _change_shapes(s, ply, changes, neighbour, kept | both << 8 * direction)
    s.change_count[unsigned(ply)] = changes
    _change_patterns(s, ply)
    s.paths[unsigned(ply)] = (s.paths[unsigned(ply - 1)] + cell) * HASH_FACTOR
    s.played[unsigned(ply + 1)] = cell
    s.ply = ply
    s.side ^= 1
    s.empty_points -= 1
    s.nodes += 1


@kernel
def lift(s: State) -> None:
    """Take back the last `place`."""
    now = unsigned(s.ply)
    for entry in range(s.change_count[now]):
        slot = unsigned(entry)
        at = s.changed_cells[now, slot]
        s.cell_shapes[at] = s.old_shapes[now, slot]
        s.cell_patterns[BLACK, at] = s.old_patterns[now, slot, BLACK]
        s.cell_patterns[WHITE, at] = s.old_patterns[now, slot, WHITE]
    s.side ^= 1
    _record_stone(s, s.side, s.played[unsigned(s.ply + 1)])
    s.ply -= 1
    s.empty_points += 1


@kernel
def last_move(s: State, plies_ago: int) -> int:
    """With `plies_ago` 0, the opponent's last move. With 1, the mover's own."""
    return signed(s.played[unsigned(s.ply + 1 - plies_ago)])


@kernel
def _clear_board(s: State) -> None:
    s.lines[:] = -1
    s.stone_rows[:] = 0
    s.cell_shapes[:] = 0
    s.cell_patterns[:] = 0
    s.threat_counts[0] = 0
    for row in range(REACH, REACH + s.size):
        for cell in range(row * WIDTH + REACH, row * WIDTH + REACH + s.size):
            toggle_stone(s, 2, cell)  # an edge has both bits set, so this empties the cell


@kernel
def _read_point(s: State, cell: int) -> None:
    shapes = 0
    for direction in range(4):
        shapes |= shapes_of(s, line_around(s, cell, direction)) << 8 * direction
    s.cell_shapes[unsigned(cell)] = shapes
    for side in range(2):
        pattern = _pattern_of(s, side, shapes)
        s.cell_patterns[side, unsigned(cell)] = pattern
        s.threat_counts[0, side] += _ONE_OF[unsigned(pattern >> CODE_BITS)]


@kernel
def set_position(s: State, size: int, own: Cells, other: Cells, side: int) -> None:
    """Set up a position from scratch. In `own` and `other`, the latest stone comes last."""
    s.size, s.side, s.ply = size, side, 0
    s.empty_points = size * size - len(own) - len(other)
    s.key = _TURN_KEY if (side + len(own) + len(other)) & 1 else 0
    _clear_board(s)
    s.played[0] = s.played[1] = NO_CELL
    for cell in own:
        _record_stone(s, side, cell)
        s.played[0] = cell
    for cell in other:
        _record_stone(s, side ^ 1, cell)
        s.played[1] = cell
    for row in range(REACH, REACH + size):
        for cell in range(row * WIDTH + REACH, row * WIDTH + REACH + size):
            if not stone_at(s, cell):
                _read_point(s, cell)
