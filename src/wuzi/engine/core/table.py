"""The transposition table, shared by threads without locks.

A slot is two words: the entry, and the position's key xor the entry. If two threads write at once,
the mixed slot matches no key. A bucket has two slots, and the older or shallower one is replaced.
"""

from wuzi.engine.core.intrinsics import prefetch, words_at
from wuzi.engine.core.jit import kernel, signed, unsigned
from wuzi.engine.core.position import key_after
from wuzi.engine.core.records import Array
from wuzi.engine.core.state import CELLS, NO_CELL, PROVEN, State

AT_MOST, AT_LEAST, EXACT = 1, 2, 3
WORDS_PER_BUCKET = 4

# An entry, from the lowest bit: bound 2, cell 10, depth 12, generation 8, then the signed score.
_CELL_SHIFT, _DEPTH_SHIFT, _GENERATION_SHIFT, _SCORE_SHIFT = 2, 12, 24, 32
_MAX_DEPTH = 0xFFF
_GENERATION_MASK = 0xFF


def lend_table(table: Array, state: State) -> None:
    """The table's length is a power of two. The caller must hold it while the state is in use."""
    # As an argument, the array's reference count would change at every node, in every thread.
    state.table, state.bucket_mask = table.ctypes.data, len(table) - WORDS_PER_BUCKET


@kernel
def bound_of(entry: int) -> int:
    return entry & EXACT


@kernel
def cell_in(entry: int) -> int:
    return (entry >> _CELL_SHIFT) & (CELLS - 1)


@kernel
def depth_of(entry: int) -> int:
    return (entry >> _DEPTH_SHIFT) & _MAX_DEPTH


@kernel
def _shift_win_distance(score: int, plies: int) -> int:
    """Wins are stored as a distance from their position, not from the root."""
    return score - plies if score >= PROVEN else score + plies if score <= -PROVEN else score


@kernel
def score_of(s: State, entry: int) -> int:
    return _shift_win_distance(entry >> _SCORE_SHIFT, s.ply)


@kernel
def proven_bound(entry: int) -> int:
    """AT_LEAST if the entry proves a win, AT_MOST if it proves a loss, else 0."""
    score = entry >> _SCORE_SHIFT
    return entry & (AT_LEAST if score >= PROVEN else AT_MOST if score <= -PROVEN else 0)


@kernel
def proof_outranks(s: State, entry: int, score: int) -> bool:
    """Whether the entry proves a quicker win or loss than `score`. Pruning can miss one."""
    known = score_of(s, entry)
    return proven_bound(entry) & (AT_LEAST if known > score else AT_MOST) != 0 and known != score


@kernel
def prefetch_entry(s: State, cell: int) -> None:
    """Fetch a move's bucket from memory while the move is being made."""
    prefetch(s.table + 8 * (key_after(s, s.side, cell) & s.bucket_mask))


@kernel
def probe(s: State) -> int:
    """The entry for this position, or 0."""
    table, bucket = words_at(s.table), s.key & s.bucket_mask
    for slot in (bucket, bucket + 2):
        entry = signed(table[unsigned(slot)])
        if entry ^ table[unsigned(slot + 1)] == s.key:
            return entry
    return 0


@kernel
def _keep_priority(s: State, entry: int) -> int:
    current = (entry >> _GENERATION_SHIFT ^ s.generation) & _GENERATION_MASK == 0
    return depth_of(entry) + (_MAX_DEPTH if current else 0)


@kernel
def store_entry(s: State, score: int, bound: int, cell: int, depth: int) -> None:
    table, bucket = words_at(s.table), s.key & s.bucket_mask
    first, second = table[unsigned(bucket)], table[unsigned(bucket + 2)]
    slot = bucket if _keep_priority(s, first) <= _keep_priority(s, second) else bucket + 2
    for same in (bucket, bucket + 2):
        if table[unsigned(same)] ^ table[unsigned(same + 1)] == s.key:
            known = table[unsigned(same)]
            if proven_bound(known) & ~bound or proof_outranks(s, known, score):
                return  # only a better proof replaces a proof
            slot = same
            cell = cell_in(known) if cell == NO_CELL else cell
    entry = (
        _shift_win_distance(score, -s.ply) << _SCORE_SHIFT
        | (s.generation & _GENERATION_MASK) << _GENERATION_SHIFT
        | max(0, min(depth, _MAX_DEPTH)) << _DEPTH_SHIFT
        | cell << _CELL_SHIFT
        | bound
    )
    table[unsigned(slot)] = entry
    table[unsigned(slot + 1)] = entry ^ s.key
