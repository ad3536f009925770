"""Move generation, and the learned policy that orders the moves.

A listed move is one integer with its score in the high bits and its cell in the low bits, so the
largest integer is the best move.
"""

import numpy as np

from wuzi.engine.core.fouls import is_foul
from wuzi.engine.core.jit import Features, kernel, signed, unsigned
from wuzi.engine.core.patterns import (
    CLOSED_THREE,
    CODE_BITS,
    CODE_MASK,
    DOUBLE_THREE,
    FIVE,
    FOUR,
    FOUR_THREE,
    LINE_FOUR,
    OPEN_FOUR,
    REACH,
    THREATS,
)
from wuzi.engine.core.position import count_of, find_threat, last_move, threat_at, threats_in_row
from wuzi.engine.core.simd import lanes_holding, largest, load_part, lowest_bit, maximum
from wuzi.engine.core.state import (
    CELLS,
    LANES,
    NEAR_OTHER_MOVE,
    NEAR_OWN_MOVE,
    NEARNESSES,
    OTHER_CODE,
    OWN_CODE,
    STEPS,
    THREAT_PAIR,
    WIDTH,
    State,
)

CELL_BITS = 10
CELL_MASK = CELLS - 1
_HISTORY_BITS = 10


def _nearness_by_offset() -> np.ndarray[tuple[int], np.dtype[np.uint8]]:
    """Number the offsets of up to four points. Symmetric ones share a number, and 0 means far."""
    nearness = np.zeros(2 * CELLS, np.uint8)
    for dx in range(-4, 5):
        for dy in range(-4, 5):
            short, long = sorted((abs(dx), abs(dy)))
            nearness[CELLS + dy * WIDTH + dx] = long * (long + 1) // 2 + short
    return nearness


_NEARNESS = _nearness_by_offset()


@kernel
def pressure_on_mover(s: State) -> int:
    """The worst that the opponent threatens: 1 a double three, 2 a four-three, 3 an open four."""
    other = s.side ^ 1
    if count_of(s, other, OPEN_FOUR):
        return 3
    if count_of(s, other, FOUR_THREE):
        return 2
    return 1 if count_of(s, other, DOUBLE_THREE) else 0


@kernel
def policy_features(s: State, side: int, cell: int, own_last: int, other_last: int) -> Features:
    """The entries of the policy table that add up to this move's score.

    The side and the last moves are arguments because LLVM would reload them from `s` for each move.
    """
    own = signed(s.cell_patterns[unsigned(side), unsigned(cell)])
    other = signed(s.cell_patterns[unsigned(side ^ 1), unsigned(cell)])
    own_threat, other_threat = own >> CODE_BITS, other >> CODE_BITS
    near_own = signed(_NEARNESS[unsigned(CELLS + cell - own_last)])
    near_other = signed(_NEARNESS[unsigned(CELLS + cell - other_last)])
    return (
        OWN_CODE + (own & CODE_MASK),
        OTHER_CODE + (other & CODE_MASK),
        THREAT_PAIR + own_threat * THREATS + other_threat,
        NEAR_OWN_MOVE + own_threat * NEARNESSES + near_own,
        NEAR_OTHER_MOVE + other_threat * NEARNESSES + near_other,
    )


@kernel
def _list_row(s: State, count: int, row: int, points: int) -> int:
    while points:
        s.moves[unsigned(s.ply), unsigned(count)] = row * WIDTH + lowest_bit(points)
        points &= points - 1
        count += 1
    return count


@kernel
def list_threats(s: State, side: int, threat: int) -> int:
    """List the points where `side` makes at least this threat, and return their number."""
    count = 0
    for row in range(REACH, REACH + s.size):
        count = _list_row(s, count, row, threats_in_row(s, side, row, threat))
    return count


@kernel
def _list_defences(s: State) -> int:
    """List the replies to a threatened open four: the mover's own fours, and all possible blocks.

    A block is on the point that would make the open four, or on one where it would become five.
    """
    count = list_threats(s, s.side, FOUR)
    other = s.side ^ 1
    target = find_threat(s, other, OPEN_FOUR)
    if threat_at(s, s.side, target) < FOUR:
        s.moves[unsigned(s.ply), unsigned(count)] = target
        count += 1
    for direction in range(4):
        shift = 8 * direction + 4 * other
        if (signed(s.cell_shapes[unsigned(target)]) >> shift) & 15 < LINE_FOUR:
            continue
        for offset in range(-4, 5):
            cell = target + offset * STEPS[direction]
            shape = (signed(s.cell_shapes[unsigned(cell)]) >> shift) & 15
            if offset and shape >= LINE_FOUR and threat_at(s, s.side, cell) < FOUR:
                s.moves[unsigned(s.ply), unsigned(count)] = cell
                count += 1
    return count


@kernel
def _free_in_row(s: State, row: int) -> int:
    return (((1 << s.size) - 1) << REACH) & ~signed(s.stone_rows[unsigned(row)])


@kernel
def _list_nearby(s: State) -> int:
    """Points within two of a stone or three along a line, and any that make a closed three."""
    count = 0
    rows = s.stone_rows
    for row in range(REACH, REACH + s.size):
        block = rows[row - 2] | rows[row - 1] | rows[row] | rows[row + 1] | rows[row + 2]
        outer = rows[row - 3] | rows[row + 3]
        near = block | block << 1 | block >> 1 | block << 2 | block >> 2 | outer
        near |= (outer | rows[row]) << 3 | (outer | rows[row]) >> 3
        near |= threats_in_row(s, 0, row, CLOSED_THREE) | threats_in_row(s, 1, row, CLOSED_THREE)
        count = _list_row(s, count, row, near & _free_in_row(s, row))
    return count


@kernel
def _list_everything(s: State) -> int:
    count = 0
    for row in range(REACH, REACH + s.size):
        count = _list_row(s, count, row, _free_in_row(s, row))
    return count


@kernel
def score_moves(s: State, count: int) -> int:
    """Drop the fouls from the list, score the rest, and return their number."""
    moves = s.moves[unsigned(s.ply)]
    policy = s.policy[unsigned(s.side & s.renju), unsigned(pressure_on_mover(s))]
    side, own_last, other_last = s.side, last_move(s, 1), last_move(s, 0)
    history, reply = s.history[unsigned(side)], s.replies[unsigned(side), unsigned(other_last)]
    if s.renju:
        listed, count = count, 0
        for index in range(listed):
            moves[unsigned(count)] = moves[unsigned(index)]
            count += not is_foul(s, moves[unsigned(index)])
    for index in range(count):
        cell = signed(moves[unsigned(index)])
        score = history[unsigned(cell)] * s.history_weight >> _HISTORY_BITS
        score += s.reply_bonus if cell == reply else 0
        for feature in policy_features(s, side, cell, own_last, other_last):
            score += policy[unsigned(feature)]
        moves[unsigned(index)] = score << CELL_BITS | cell
    return count


@kernel
def list_moves(s: State) -> int:
    """List and score the candidate moves. The root gets at least one, unless none is legal."""
    if count_of(s, s.side, FIVE):
        count = list_threats(s, s.side, FIVE)
    elif count_of(s, s.side ^ 1, FIVE):
        count = list_threats(s, s.side ^ 1, FIVE)
    elif count_of(s, s.side ^ 1, OPEN_FOUR):
        count = _list_defences(s)
    else:
        count = _list_nearby(s)
    count = score_moves(s, count)
    if not count and (s.ply == 0 or not count_of(s, s.side ^ 1, OPEN_FOUR)):
        count = score_moves(s, _list_everything(s))
    return count


@kernel
def take_best(s: State, count: int) -> int:
    """Remove the best of the first `count` listed moves, and return it with its score."""
    moves = s.moves[unsigned(s.ply)]
    tops = load_part(moves, 0, count)
    for start in range(LANES, count, LANES):
        tops = maximum(tops, load_part(moves, start, count))
    best = largest(tops)
    for start in range(0, count, LANES):
        found = lanes_holding(load_part(moves, start, count), best)
        if found:
            moves[unsigned(start + lowest_bit(found))] = moves[unsigned(count - 1)]
            break
    return best


@kernel
def store_countermove(s: State, cell: int) -> None:
    """Countermove heuristic: a reply that refuted the opponent's move is tried early next time."""
    s.replies[unsigned(s.side), unsigned(last_move(s, 0))] = cell


@kernel
def update_history(s: State, cell: int, bonus: int) -> None:
    """History heuristic: a move that caused a cutoff often does so again in similar positions."""
    history = s.history[unsigned(s.side)]
    history[unsigned(cell)] += bonus - (history[unsigned(cell)] * abs(bonus) >> _HISTORY_BITS)
