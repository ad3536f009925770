"""The value of a position, from a small integer network.

Each pattern code has a row of weights, and the rows of all empty points are summed for each colour.
`evaluate` updates the sums lazily from the change log that `place` keeps, because most nodes in a
search of continuous fours are never evaluated.
"""

from wuzi.engine.core.jit import kernel, signed, unsigned
from wuzi.engine.core.patterns import CODE_MASK, DOUBLE_THREE, FIVE, REACH
from wuzi.engine.core.position import count_of
from wuzi.engine.core.simd import add, clamp, dot, load, scale, shift_down, store, subtract
from wuzi.engine.core.state import (
    ACTIVATION_BITS,
    BLACK,
    LANES,
    MAX_EVALUATION,
    MAX_HIDDEN,
    MAX_SUM,
    SCORE_PER_LOGIT,
    WEIGHT_BITS,
    WHITE,
    WIDTH,
    State,
)

_ONE = 1 << ACTIVATION_BITS


@kernel
def sum_root(s: State) -> None:
    """Compute the sums from scratch. Call this after `set_position`."""
    for side in range(2):
        total = load(s.row_bias)
        for cell in range(REACH * WIDTH, (REACH + s.size) * WIDTH):
            code = s.cell_patterns[side, cell] & CODE_MASK
            total = add(total, load(s.rows[side & s.renju, code]))
        store(s.sums[0, side], total)
    s.summed_ply = 0


@kernel
def _follow_move(s: State, ply: int) -> None:
    now, before = unsigned(ply), unsigned(ply - 1)
    black, white = load(s.sums[before, BLACK]), load(s.sums[before, WHITE])
    black_rows, white_rows = s.rows[BLACK], s.rows[unsigned(WHITE & s.renju)]
    for entry in range(s.change_count[now]):
        old, new = s.old_patterns[now, unsigned(entry)], s.new_patterns[now, unsigned(entry)]
        black = add(black, load(black_rows[unsigned(new[BLACK] & CODE_MASK)]))
        black = subtract(black, load(black_rows[unsigned(old[BLACK] & CODE_MASK)]))
        white = add(white, load(white_rows[unsigned(new[WHITE] & CODE_MASK)]))
        white = subtract(white, load(white_rows[unsigned(old[WHITE] & CODE_MASK)]))
    store(s.sums[now, BLACK], black)
    store(s.sums[now, WHITE], white)


@kernel
def threat_flags(s: State, side: int) -> int:
    """One bit for each kind of threat, from DOUBLE_THREE to OPEN_FOUR, that `side` can make."""
    flags = 0
    for threat in range(DOUBLE_THREE, FIVE):
        flags |= (count_of(s, side, threat) != 0) << (threat - DOUBLE_THREE)
    return flags


@kernel
def evaluate(s: State) -> int:
    """The score for the side to move."""
    for ply in range(s.summed_ply + 1, s.ply + 1):
        _follow_move(s, ply)
    s.summed_ply = s.ply
    mover = unsigned(s.side)
    hidden = add(
        load(s.flag_bias[mover, 0, unsigned(threat_flags(s, s.side))]),
        load(s.flag_bias[mover, 1, unsigned(threat_flags(s, s.side ^ 1))]),
    )
    output = signed(s.output_bias[mover])
    for half in range(2):
        sums = load(s.sums[unsigned(s.ply), unsigned(s.side ^ half)])
        output += dot(clamp(sums, -MAX_SUM, MAX_SUM), load(s.skip_weights[half]))
        store(s.activations, clamp(sums, 0, _ONE))
        for lane in range(LANES):
            weights = load(s.hidden_weights[half * LANES + lane])
            hidden = add(hidden, scale(weights, s.activations[lane]))
    output += dot(clamp(shift_down(hidden, WEIGHT_BITS), 0, MAX_HIDDEN), load(s.output_weights))
    score = output * SCORE_PER_LOGIT >> (ACTIVATION_BITS + WEIGHT_BITS)
    return max(-MAX_EVALUATION, min(MAX_EVALUATION, score))
