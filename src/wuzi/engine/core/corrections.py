"""Correction history: what the search has found the evaluation to miss, after the same two moves.

A fight in one corner recurs under many moves elsewhere, and the network errs about it each time.
"""

from wuzi.engine.core.jit import kernel, signed, unsigned
from wuzi.engine.core.position import last_move
from wuzi.engine.core.state import CELL_BITS, CORRECTION_BITS, State
from wuzi.engine.core.tuning import PLY

_SCATTER = 0x2545F4914F6CDD1D
_FRACTION_BITS = 4
_LARGEST_ERROR = 300
# A search of seven plies or more moves a correction an eighth of the way to its own error.
_FULL_WEIGHT, _WEIGHT_BITS = 8 * PLY, 10


@kernel
def _slot(s: State) -> int:
    moves = last_move(s, 0) << CELL_BITS | last_move(s, 1)
    return moves * _SCATTER >> 64 - CORRECTION_BITS & (1 << CORRECTION_BITS) - 1


@kernel
def correction(s: State) -> int:
    learned = signed(s.corrections[unsigned(s.side), unsigned(_slot(s))])
    return learned * s.correction_weight // PLY >> _FRACTION_BITS


@kernel
def learn_correction(s: State, error: int, depth: int) -> None:
    corrections, slot = s.corrections[unsigned(s.side)], unsigned(_slot(s))
    wanted = max(-_LARGEST_ERROR, min(_LARGEST_ERROR, error)) << _FRACTION_BITS
    weight = min(depth + PLY, _FULL_WEIGHT)
    corrections[slot] += (wanted - corrections[slot]) * weight >> _WEIGHT_BITS
