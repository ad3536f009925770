"""Sharing out the work: a move that one thread is searching, the others put off (as in ABDADA).

A claim is only a hint. One that is lost or stale changes the order of the moves, and nothing else.
"""

from wuzi.engine.core.intrinsics import words_at
from wuzi.engine.core.jit import kernel, unsigned
from wuzi.engine.core.moves import take_best
from wuzi.engine.core.position import key_after
from wuzi.engine.core.state import CELL_BITS, CELL_MASK, State

CLAIM_SLOTS = 1 << 12


@kernel
def set_claim(s: State, cell: int, claimed: bool) -> None:
    key = key_after(s, s.side, cell)
    words_at(s.claims)[unsigned(key & CLAIM_SLOTS - 1)] = key * claimed


@kernel
def unless_claimed(s: State, listed: int, left: int, least_score: int) -> int:
    """The move `listed`, or if that is claimed, the best of the `left` still in the list.

    The claimed move then goes back into the list. One below `least_score` cannot take its turn.
    """
    key = key_after(s, s.side, listed & CELL_MASK)
    if words_at(s.claims)[unsigned(key & CLAIM_SLOTS - 1)] != key:
        return listed
    other = take_best(s, left)
    chosen, later = (other, listed) if other >> CELL_BITS >= least_score else (listed, other)
    s.moves[unsigned(s.ply), unsigned(left - 1)] = later
    return chosen
