"""Playing with weights of the first format, which release 0.1.0 wrote.

Their network sums a row for each point's code, and their policy adds up table entries. The search
calls these kernels by address, so they are compiled only when such weights are loaded.
"""

from collections.abc import Callable
from typing import Annotated

from wuzi.engine.core.evaluation import USUAL_DOUBT, packed, threat_flags
from wuzi.engine.core.intrinsics import record_reader
from wuzi.engine.core.jit import kernel, signed, unsigned
from wuzi.engine.core.moves import take_best
from wuzi.engine.core.network import CHANNELS, CONTEXTS, FLAG_SETS, PRESSURES, SCORE_PER_LOGIT
from wuzi.engine.core.patterns import CODE_MASK, CODES, LINE_ONE, REACH, SHAPES
from wuzi.engine.core.policy import move_contexts, pressure_on_mover
from wuzi.engine.core.position import last_move, stone_at
from wuzi.engine.core.records import Array, Record, new_record
from wuzi.engine.core.simd import add, filled, load, store, widen
from wuzi.engine.core.state import CELL_BITS, CELL_MASK, STEPS, WIDTH, State

_LANES = 16
_ACTIVATION_BITS, _WEIGHT_BITS = 12, 8
_ONE = 1 << _ACTIVATION_BITS
_LIMIT = 16 * _ONE
_SHORTLIST = 6
_NEIGHBOUR_REACH = 4
_NEIGHBOUR_BITS = 12


class Stored(Record):
    """Where a table differs by colour, its first axis is that colour."""

    rows: Annotated[Array, "i2", (2, CODES, _LANES)]
    row_bias: Annotated[Array, "i4", (_LANES,)]
    hidden_weights: Annotated[Array, "i4", (2 * _LANES, _LANES)]
    flag_bias: Annotated[Array, "i4", (2, 2, FLAG_SETS, _LANES)]
    output_weights: Annotated[Array, "i4", (_LANES,)]
    skip_weights: Annotated[Array, "i4", (2, _LANES)]
    output_bias: Annotated[Array, "i4", (2,)]
    policy: Annotated[Array, "i2", (2, PRESSURES, 2 * CODES + CONTEXTS)]
    neighbour_scores: Annotated[Array, "i2", (2, 2 * SHAPES * 2 * CODES)]
    neighbour_gates: Annotated[Array, "i2", (PRESSURES, 2 * SHAPES * _NEIGHBOUR_REACH)]


class Loaded(Stored):
    wide_rows: Annotated[Array, "i2", (2, 2, CODES, CHANNELS)]
    """By colour and half: the rows in that half of a vector, the mover's first."""


_tables_at: Callable[[int], Loaded] = record_reader(Loaded)


def load_tables(tables: dict[str, Array]) -> Loaded:
    loaded = new_record(Loaded)
    for name, table in tables.items():
        getattr(loaded, name)[:] = table
    loaded.wide_rows[:, 0, :, :_LANES] = loaded.wide_rows[:, 1, :, _LANES:] = loaded.rows
    return loaded


@kernel
def judge(s: State, _unused: int) -> int:
    tables, sums = _tables_at(s.network), s.point_totals[0, 0]
    total = filled(load(sums), 0)
    for half in range(2):
        side = s.side ^ half
        rows, patterns = tables.wide_rows[side & s.renju, half], s.cell_patterns[side]
        for row in range(REACH, REACH + s.size):
            for cell in range(row * WIDTH + REACH, row * WIDTH + REACH + s.size):
                total = add(
                    total, widen(load(rows[unsigned(patterns[unsigned(cell)] & CODE_MASK)]))
                )
    store(sums, total)
    hidden = s.point_totals[1, 0]
    own_flags, other_flags = threat_flags(s, s.side), threat_flags(s, s.side ^ 1)
    flag_bias, output = tables.flag_bias[s.side], signed(tables.output_bias[s.side])
    for unit in range(_LANES):
        hidden[unit] = flag_bias[0, own_flags, unit] + flag_bias[1, other_flags, unit]
    for lane in range(2 * _LANES):
        value = sums[lane] + tables.row_bias[lane % _LANES]
        output += (
            max(-_LIMIT, min(_LIMIT, value)) * tables.skip_weights[lane // _LANES, lane % _LANES]
        )
        for unit in range(_LANES):
            hidden[unit] += max(0, min(_ONE, value)) * tables.hidden_weights[lane, unit]
    for unit in range(_LANES):
        output += max(0, min(_LIMIT, hidden[unit] >> _WEIGHT_BITS)) * tables.output_weights[unit]
    return packed(output * SCORE_PER_LOGIT >> _ACTIVATION_BITS + _WEIGHT_BITS, USUAL_DOUBT)


@kernel
def _effect_on_neighbours(s: State, cell: int) -> int:
    """A move's effect on the empty points of the lines that it would extend or cut."""
    tables, total = _tables_at(s.network), 0
    scores = tables.neighbour_scores[s.side & s.renju]
    gates = tables.neighbour_gates[pressure_on_mover(s)]
    for half in range(2):
        side = s.side ^ half
        for ray in range(8):
            shape = signed(s.cell_shapes[cell]) >> 8 * (ray >> 1) + 4 * side & 15
            line, step = half * SHAPES + shape, STEPS[ray >> 1] * (1 - 2 * (ray & 1))
            for distance in range(_NEIGHBOUR_REACH if shape >= LINE_ONE else 0):
                at = cell + (distance + 1) * step
                if stone_at(s, at) not in (0, side + 1):
                    break
                if not stone_at(s, at):
                    own = 2 * line * CODES + (s.cell_patterns[side, at] & CODE_MASK)
                    other = (2 * line + 1) * CODES + (s.cell_patterns[side ^ 1, at] & CODE_MASK)
                    gate = gates[line * _NEIGHBOUR_REACH + distance]
                    total += (scores[own] + scores[other]) * gate
    return total >> _NEIGHBOUR_BITS


@kernel
def score_moves(s: State, count: int) -> int:
    policy = _tables_at(s.network).policy[s.side & s.renju, pressure_on_mover(s)]
    moves = s.moves[s.ply]
    for index in range(count):
        cell = signed(moves[index])
        score = policy[s.cell_patterns[s.side, cell] & CODE_MASK]
        score += policy[CODES + (s.cell_patterns[s.side ^ 1, cell] & CODE_MASK)]
        for context in move_contexts(s, s.side, cell, last_move(s, 1), last_move(s, 0)):
            score += policy[2 * CODES + context]
        moves[index] = score << CELL_BITS | cell
    for left in range(count, max(count - _SHORTLIST, 0), -1):
        best = take_best(s, left)
        moves[left - 1] = best + (_effect_on_neighbours(s, best & CELL_MASK) << CELL_BITS)
    return count
