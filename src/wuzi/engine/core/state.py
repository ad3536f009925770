"""All the state of one search thread, as a single record."""

from typing import Annotated

from wuzi.engine.core.network import CHANNELS, WINDOW_REACH
from wuzi.engine.core.patterns import CODES, LINE_KEYS, REACH
from wuzi.engine.core.records import Array, Record
from wuzi.engine.core.tuning import Tuning
from wuzi.rules import Point
from wuzi.rules.terms import MAX_SIZE

BLACK, WHITE = 0, 1

# Cells form a 32 x 32 grid with an edge of REACH all round, so no line needs a bounds check.
WIDTH = 32
CELLS = WIDTH * WIDTH
STEPS = (1, WIDTH, WIDTH + 1, WIDTH - 1)
NO_CELL = 0
MAX_MOVES = MAX_SIZE * MAX_SIZE
# A listed move is its score, shifted up by CELL_BITS, and its cell. So the best is the largest.
CELL_BITS = 10
CELL_MASK = CELLS - 1
MAX_PLY = 120
PLIES = MAX_PLY + 8
MAX_CHANGES = 8 * REACH + 2

# A five at ply n scores WIN - n, so that shorter wins are preferred.
WIN = 30_000
PROVEN = WIN - 500
INFINITE = WIN + 1
UNDECIDED = INFINITE + 1
MAX_EVALUATION = 4_000

# Each array of points is this much longer than the board, so that the arrays for the two colours
# fall on different sets of the CPU's cache.
_STAGGER = 16
MOVE_LANES = 16
REMEMBERED_VALUES = 1 << 15
HISTORY_BITS = 14
HISTORY_SLOTS = 1 << HISTORY_BITS
MAX_TERMS = 32
HASH_FACTOR = 0x2545F4914F6CDD1D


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
    paths: Annotated[Array, "i8", (PLIES,)]
    """A hash of the moves from the root to each ply, in their order."""
    crossing_lines: Annotated[Array, "i8", (PLIES, 4)]
    """The four lines through each ply's move, just after it."""
    change_count: Annotated[Array, "i8", (PLIES,)]
    changed_cells: Annotated[Array, "u2", (PLIES, MAX_CHANGES)]
    old_shapes: Annotated[Array, "u4", (PLIES, MAX_CHANGES)]
    old_patterns: Annotated[Array, "u2", (PLIES, MAX_CHANGES, 2)]


class _Features:
    """The network's layers. The first is kept once for each colour that may be to move."""

    network: int
    """The address of the tables, which all threads share."""
    judge: int
    policy: int
    """The addresses of the two kernels that read those tables.

    Numba compiles a callee again inside each of its callers, unless it is called by address.
    """
    has_layers: int
    """0 for weights of the first format, which use none of the layers below."""
    point_sums: Annotated[Array, "i2", (2, CELLS + _STAGGER, CHANNELS)]
    points: Annotated[Array, "i2", (2, CELLS + _STAGGER, CHANNELS)]
    point_totals: Annotated[Array, "i4", (2, PLIES, CHANNELS)]
    stretches: Annotated[Array, "i8", (4,)]
    followed_ply: Annotated[Array, "i8", (2,)]
    followed_paths: Annotated[Array, "i8", (2, PLIES)]
    saved_count: Annotated[Array, "i8", (2, PLIES)]
    saved_cells: Annotated[Array, "u2", (2, PLIES, 8 * WINDOW_REACH + 1)]
    saved_sums: Annotated[Array, "i2", (2, PLIES, 8 * WINDOW_REACH + 1, CHANNELS)]
    summarised_key: int
    hub_count: int
    hub_cells: Annotated[Array, "i4", (MAX_MOVES + MOVE_LANES,)]
    hub_slots: Annotated[Array, "u2", (CELLS,)]
    hubs: Annotated[Array, "i2", (1 + MAX_MOVES, CHANNELS)]
    """By slot. Slot 0 stays zero, for the points that are not hubs."""
    pooled: Annotated[Array, "i2", (2, CHANNELS)]
    summary: Annotated[Array, "i2", (CHANNELS,)]
    values: Annotated[Array, "i8", (REMEMBERED_VALUES,)]
    """Recent evaluations: the position's key, with the doubt and the score in its low bits."""
    doubt: int


class _Search:
    stop: Annotated[Array, "i8", (1,)]
    table: int
    """The address of the transposition table."""
    bucket_mask: int
    claims: int
    """The address of the moves that the threads are searching, or 0 for a lone thread."""
    halted: int
    nodes: int
    node_limit: int
    generation: int
    root_score: int
    banned_count: int
    moves: Annotated[Array, "i4", (PLIES, MAX_MOVES + MOVE_LANES)]
    tried: Annotated[Array, "i4", (PLIES, 2 * MAX_MOVES)]
    """Twice as long as `moves`, because the second stage may list the hubs again."""
    banned: Annotated[Array, "u1", (CELLS,)]
    history: Annotated[Array, "i2", (2, 4, HISTORY_SLOTS)]
    corrections: Annotated[Array, "i2", (2, HISTORY_SLOTS)]
    terms: Annotated[Array, "u2", (PLIES, MAX_TERMS)]
    """The slots of `corrections` that each ply's position adds up."""
    term_count: Annotated[Array, "i8", (PLIES,)]
    threat_rows: Annotated[Array, "i8", (MAX_SIZE + 2, 2)]
    expects_cutoff: Annotated[Array, "u1", (PLIES,)]
    line: Annotated[Array, "i2", (PLIES, PLIES)]
    line_length: Annotated[Array, "i8", (PLIES,)]


class State(_Rules, _Position, _Features, _Search, Tuning, Record):
    pass
