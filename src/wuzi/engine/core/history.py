"""Move history: how much better than the policy expected a move has done in similar positions.

Each point keeps four running means: for when it has the same shapes, for after the same move of
one's own, for after the same move of the opponent's, and for all positions.
"""

from wuzi.engine.core.jit import kernel, signed, unsigned
from wuzi.engine.core.position import last_move
from wuzi.engine.core.state import (
    CELL_BITS,
    CELL_MASK,
    HASH_FACTOR,
    HISTORY_BITS,
    HISTORY_SLOTS,
    State,
)
from wuzi.engine.core.tuning import PLY

_FRACTION_BITS = 4
_WEIGHT_BITS = 10
_SHARES = (4, 2, 3, 2)
# A move's score is expected this far below the evaluation, and further for a low policy score.
_USUAL_LOSS = 50
_LOSS_AT_LARGEST_GAP, _LARGEST_GAP = 100, 256
_LARGEST_GAIN = 120


@kernel
def slot_of(context: int) -> int:
    """A hash, for the move history and the correction history."""
    return context * HASH_FACTOR >> 64 - HISTORY_BITS & HISTORY_SLOTS - 1


@kernel
def _slots(s: State, cell: int, after_own: int, after_other: int) -> tuple[int, int, int, int]:
    return (
        slot_of(signed(s.cell_shapes[unsigned(cell)]) << CELL_BITS | cell),
        after_own + cell & HISTORY_SLOTS - 1,
        after_other + cell & HISTORY_SLOTS - 1,
        cell,
    )


@kernel
def add_history(s: State, count: int) -> None:
    """Add their history to the scores of the first `count` listed moves."""
    moves, history = s.moves[unsigned(s.ply)], s.history[unsigned(s.side)]
    after_own, after_other = slot_of(last_move(s, 1)), slot_of(last_move(s, 0))
    weight = s.history_weight
    for index in range(count):
        slots, total = _slots(s, moves[unsigned(index)] & CELL_MASK, after_own, after_other), 0
        for way in range(len(_SHARES)):
            total += _SHARES[way] * history[way, unsigned(slots[way])]
        moves[unsigned(index)] += total * weight >> _FRACTION_BITS + _WEIGHT_BITS << CELL_BITS


@kernel
def note_result(s: State, tried: int, cell: int, gain: int, gap: int) -> None:
    """Keep a move's `gain` over the evaluation, until `learn_history`."""
    gain += _USUAL_LOSS + _LOSS_AT_LARGEST_GAP * min(gap, _LARGEST_GAP) // _LARGEST_GAP
    gain = max(-_LARGEST_GAIN, min(_LARGEST_GAIN, gain))
    s.tried[unsigned(s.ply), unsigned(tried)] = gain << CELL_BITS | cell


@kernel
def learn_history(s: State, tried: int, cutoff: bool) -> None:
    """If a later move caused the cutoff, it earns a bonus, which the earlier ones pay for."""
    history = s.history[unsigned(s.side)]
    after_own, after_other = slot_of(last_move(s, 1)), slot_of(last_move(s, 0))
    bonus = s.cutoff_bonus if cutoff and tried > 1 else 0
    share = bonus // max(tried - 1, 1)
    for index in range(tried):
        result = signed(s.tried[unsigned(s.ply), unsigned(index)])
        wanted = (result >> CELL_BITS) + (bonus if index == tried - 1 else -share) << _FRACTION_BITS
        for way, slot in enumerate(_slots(s, result & CELL_MASK, after_own, after_other)):
            means, at = history[unsigned(way)], unsigned(slot)
            means[at] += (wanted - means[at]) * s.history_rate // PLY
