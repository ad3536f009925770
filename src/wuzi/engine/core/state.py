"""All the state of one search thread, as a single NumPy record.

The classes only name and type the fields. Numba passes a record as one pointer and folds its
shapes into constants, which is twice as fast as separate arrays.
"""

from operator import itemgetter, setitem
from typing import Annotated, Any, cast, get_args, get_type_hints

import numpy as np
from numpy.typing import NDArray

from wuzi.engine.core.patterns import CODES, LINE_KEYS, REACH, SHAPES, THREATS
from wuzi.engine.core.tuning import Tuning
from wuzi.rules import Point
from wuzi.rules.terms import MAX_SIZE

Array = NDArray[Any]
Table = Annotated[NDArray[np.int64], "the transposition table"]

BLACK, WHITE = 0, 1

# Cells form a 32 x 32 grid with an edge of REACH all round, so no line needs a bounds check.
WIDTH = 32
CELLS = WIDTH * WIDTH
STEPS = (1, WIDTH, WIDTH + 1, WIDTH - 1)
NO_CELL = 0
MAX_MOVES = MAX_SIZE * MAX_SIZE
MAX_PLY = 120
PLIES = MAX_PLY + 8
MAX_CHANGES = 8 * REACH + 2

# A five at ply n scores WIN - n, so that shorter wins are preferred.
WIN = 30_000
PROVEN = WIN - 500
INFINITE = WIN + 1
UNDECIDED = INFINITE + 1
MAX_EVALUATION = 4_000
SCORE_PER_LOGIT = 200

LANES = 16
FLAG_SETS = 64
# Fixed point. With these limits no 32-bit dot product can overflow, on any board.
ACTIVATION_BITS = 12
WEIGHT_BITS = 8
MAX_WEIGHT = 4 << WEIGHT_BITS
MAX_SUM = 16 << ACTIVATION_BITS
MAX_HIDDEN = 16 << ACTIVATION_BITS

# One policy table for each of: calm, or facing a double three, a four-three or an open four.
PRESSURES = 4
POLICY_PER_LOGIT = 64
NEARNESSES = 16
OWN_CODE = 0
OTHER_CODE = OWN_CODE + CODES
THREAT_PAIR = OTHER_CODE + CODES
NEAR_OWN_MOVE = THREAT_PAIR + THREATS * THREATS
NEAR_OTHER_MOVE = NEAR_OWN_MOVE + THREATS * NEARNESSES
POLICY_FEATURES = NEAR_OTHER_MOVE + THREATS * NEARNESSES

# For the shortlist. A neighbour is an empty point in line with a move. Its scores are indexed by
# whose line it is, the move's shape on that line, and each of the neighbour's two codes. They are
# multiplied by a gate, which is indexed by the same line and by the distance.
NEIGHBOUR_REACH = 4
MAX_NEIGHBOURS = 2 * 8 * NEIGHBOUR_REACH
NEIGHBOUR_BITS = 4
GATE_BITS = 8


def cell_of(point: Point) -> int:
    return (point.y + REACH) * WIDTH + point.x + REACH


def point_of(cell: int) -> Point:
    return Point(cell % WIDTH - REACH, cell // WIDTH - REACH)


class _Rules:
    size: int
    renju: int
    reach: int
    key_mask: int
    shapes: Annotated[Array, "u1", (LINE_KEYS,)]
    patterns: Annotated[Array, "u2", (2, 1 << 16)]
    two_threes: Annotated[Array, "u1", (CODES,)]


class _Position:
    side: int
    ply: int
    empty_points: int
    key: int
    lines: Annotated[Array, "i8", (4, 2 * WIDTH)]
    stone_rows: Annotated[Array, "i8", (WIDTH,)]
    cell_shapes: Annotated[Array, "u4", (CELLS,)]
    cell_patterns: Annotated[Array, "u2", (2, CELLS)]
    threat_counts: Annotated[Array, "i8", (PLIES, 2)]
    played: Annotated[Array, "i8", (PLIES + 2,)]
    change_count: Annotated[Array, "i8", (PLIES,)]
    changed_cells: Annotated[Array, "u2", (PLIES, MAX_CHANGES)]
    old_shapes: Annotated[Array, "u4", (PLIES, MAX_CHANGES)]
    old_patterns: Annotated[Array, "u2", (PLIES, MAX_CHANGES, 2)]
    new_patterns: Annotated[Array, "u2", (PLIES, MAX_CHANGES, 2)]


class Network:
    """The learned tables. Where one differs by colour, its first axis is that colour.

    In `rows` it is the colour whose codes are summed, and elsewhere the side to move. The colours
    differ only in renju. Other rules use Black's large tables for both, to save CPU cache.
    """

    rows: Annotated[Array, "i2", (2, CODES, LANES)]
    row_bias: Annotated[Array, "i4", (LANES,)]
    hidden_weights: Annotated[Array, "i4", (2 * LANES, LANES)]
    flag_bias: Annotated[Array, "i4", (2, 2, FLAG_SETS, LANES)]
    output_weights: Annotated[Array, "i4", (LANES,)]
    skip_weights: Annotated[Array, "i4", (2, LANES)]
    output_bias: Annotated[Array, "i4", (2,)]
    policy: Annotated[Array, "i2", (2, PRESSURES, POLICY_FEATURES)]
    neighbour_scores: Annotated[Array, "i2", (2, 2 * SHAPES * 2 * CODES)]
    neighbour_gates: Annotated[Array, "i2", (PRESSURES, 2 * SHAPES * NEIGHBOUR_REACH)]


class _Search:
    stop: Annotated[Array, "i8", (1,)]
    halted: int
    nodes: int
    node_limit: int
    generation: int
    root_score: int
    banned_count: int
    summed_ply: int
    sums: Annotated[Array, "i4", (PLIES, 2, LANES)]
    activations: Annotated[Array, "i4", (LANES,)]
    moves: Annotated[Array, "i4", (PLIES, MAX_MOVES + LANES)]
    neighbours: Annotated[Array, "i4", (MAX_NEIGHBOURS, 3)]
    replies: Annotated[Array, "i2", (2, CELLS)]
    banned: Annotated[Array, "u1", (CELLS,)]
    history: Annotated[Array, "i2", (2, CELLS)]
    line: Annotated[Array, "i2", (PLIES, PLIES)]
    line_length: Annotated[Array, "i8", (PLIES,)]


class State(_Rules, _Position, Network, _Search, Tuning):
    pass


LAYOUT = np.dtype(
    [
        (name, *(get_args(hint)[1:] or ("i8",)))
        for name, hint in get_type_hints(State, include_extras=True).items()
    ],
    align=True,
)


def _field(name: str) -> property:
    return property(itemgetter(name), lambda state, value: setitem(state, name, value))


def new_state() -> State:
    # Plain properties are several times quicker from Python than `np.record`'s attributes.
    kind = type("State", (np.void,), {name: _field(name) for name in LAYOUT.names or ()})
    return cast(State, np.zeros(1, np.dtype((kind, LAYOUT)))[0])
