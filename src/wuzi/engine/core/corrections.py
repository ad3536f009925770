"""Correction history: a small linear model of the network's error, which learns during the search.

A fight in one corner recurs under many moves elsewhere, and the network errs about it each time.
So each strong threat on the board has a term, and so have the last two moves.
"""

from wuzi.engine.core.history import slot_of
from wuzi.engine.core.intrinsics import count_bits, lowest_bit
from wuzi.engine.core.jit import kernel, signed, unsigned
from wuzi.engine.core.patterns import REACH, THREE_PLUS
from wuzi.engine.core.position import last_move, threats_in_rows
from wuzi.engine.core.state import CELL_BITS, CELL_MASK, CELLS, MAX_TERMS, WIDTH, State
from wuzi.engine.core.tuning import PLY

_FRACTION_BITS = 4
_LARGEST_ERROR = 300
_MOVE_TERMS = 3
# A search of this depth or more counts fully.
_FULL_DEPTH = 7 * PLY


@kernel
def _list_terms(s: State) -> int:
    terms = s.terms[unsigned(s.ply)]
    terms[0] = slot_of(last_move(s, 0))
    for ago in range(2):
        shapes = signed(s.old_shapes[unsigned(max(s.ply - ago, 0)), 0])  # before it was played
        terms[1 + ago] = slot_of(~((2 * shapes + ago) << CELL_BITS | last_move(s, ago)))

    # The rows are gathered first, so that the only mispredicted branch is the end of the points.
    rows, count = 0, _MOVE_TERMS
    for side in range(2):
        for row in range(REACH, REACH + s.size, 2):
            found = threats_in_rows(s, side, row, THREE_PLUS)
            s.threat_rows[unsigned(rows), 0] = found
            s.threat_rows[unsigned(rows), 1] = side * CELLS + row * WIDTH
            rows += found != 0
            count += count_bits(found)
    rows, count = 0, min(count, MAX_TERMS)
    for index in range(_MOVE_TERMS, count):
        found = signed(s.threat_rows[unsigned(rows), 0])
        point = s.threat_rows[unsigned(rows), 1] + lowest_bit(found)
        pattern = signed(s.cell_patterns[unsigned(point >> CELL_BITS), unsigned(point & CELL_MASK)])
        terms[unsigned(index)] = slot_of(pattern << CELL_BITS + 1 | point)
        s.threat_rows[unsigned(rows), 0] = found = found & found - 1
        rows += found == 0
    return count


@kernel
def _sum_of_terms(s: State) -> int:
    total, now = 0, unsigned(s.ply)
    for index in range(s.term_count[now]):
        total += s.corrections[unsigned(s.side), s.terms[now, unsigned(index)]]
    return total


@kernel
def _limited(error: int) -> int:
    return max(-_LARGEST_ERROR << _FRACTION_BITS, min(_LARGEST_ERROR << _FRACTION_BITS, error))


@kernel
def correction(s: State) -> int:
    """What to add to this position's evaluation. Call it before `learn_correction`."""
    s.term_count[unsigned(s.ply)] = _list_terms(s)
    return _limited(_sum_of_terms(s) * s.correction_weight // PLY) >> _FRACTION_BITS


@kernel
def learn_correction(s: State, error: int, depth: int) -> None:
    """The terms share a step towards the error that a search has found."""
    corrections, now = s.corrections[unsigned(s.side)], unsigned(s.ply)
    count, weight = s.term_count[now], (min(depth, _FULL_DEPTH) + PLY) * s.correction_rate
    surprise = _limited(error << _FRACTION_BITS) - _sum_of_terms(s)
    step = surprise * weight // (PLY * (_FULL_DEPTH + PLY) * (count + _MOVE_TERMS))
    for index in range(count):
        slot = s.terms[now, unsigned(index)]
        corrections[slot] = _limited(corrections[slot] + step)
