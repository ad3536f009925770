"""The value of a position. A summary of both layers gives it, and steers the policy too."""

from wuzi.engine.core.hubs import connect_hubs
from wuzi.engine.core.intrinsics import call_kernel, network_at
from wuzi.engine.core.jit import kernel, signed, unsigned
from wuzi.engine.core.network import (
    ACTIVATION_BITS,
    HUB_SUM_BITS,
    POINT_SUM_BITS,
    SCORE_PER_LOGIT,
    WEIGHT_BITS,
)
from wuzi.engine.core.patterns import DOUBLE_THREE, FIVE
from wuzi.engine.core.points import follow_search
from wuzi.engine.core.position import count_of
from wuzi.engine.core.simd import add, clamp, dense, dot, load, narrow, shift_down, store
from wuzi.engine.core.state import MAX_EVALUATION, REMEMBERED_VALUES, State

_LARGEST = 2**15 - 1
_OUTPUT_BITS = ACTIVATION_BITS + WEIGHT_BITS
_FIELD_BITS = 13
_FIELD = (1 << _FIELD_BITS) - 1
USUAL_DOUBT = 128


@kernel
def threat_flags(s: State, side: int) -> int:
    """One bit for each kind of threat, from DOUBLE_THREE to OPEN_FOUR, that `side` can make."""
    flags = 0
    for threat in range(DOUBLE_THREE, FIVE):
        flags |= (count_of(s, side, threat) != 0) << (threat - DOUBLE_THREE)
    return flags


@kernel
def summarise(s: State) -> None:
    """Compute both layers and `s.summary` for the current position, unless they are at hand."""
    follow_search(s)
    if s.summarised_key == s.key:
        return
    connect_hubs(s)
    s.summarised_key = s.key
    network = network_at(s.network)
    totals = load(s.point_totals[unsigned(s.side), unsigned(s.ply)])
    store(s.pooled[0], narrow(shift_down(totals, POINT_SUM_BITS)))
    store(s.pooled[1], shift_down(load(s.pooled[1]), HUB_SUM_BITS))
    flag_rows = network.flag_rows[unsigned(s.side & s.renju)]
    sums = add(
        load(flag_rows[0, unsigned(threat_flags(s, s.side))]),
        load(flag_rows[1, unsigned(threat_flags(s, s.side ^ 1))]),
    )
    for layer in range(2):
        sums = add(sums, dense(network.summary_weights[layer], s.pooled[layer]))
    store(s.summary, clamp(narrow(shift_down(sums, WEIGHT_BITS)), 0, _LARGEST))


@kernel
def packed(score: int, doubt: int) -> int:
    score = max(-MAX_EVALUATION, min(MAX_EVALUATION, score)) + MAX_EVALUATION
    return max(0, min(_FIELD, doubt)) << _FIELD_BITS | score


@kernel
def judge_by_network(s: State, _unused: int) -> int:
    summarise(s)
    network = network_at(s.network)
    sums = add(load(network.hidden_bias), dense(network.hidden_weights, s.summary))
    summary, hidden = load(s.summary), clamp(narrow(shift_down(sums, WEIGHT_BITS)), 0, _LARGEST)
    weights, bias = network.value_weights, network.value_bias
    value = dot(summary, load(weights[0, 0]), hidden, load(weights[0, 1])) + bias[0]
    doubt = dot(summary, load(weights[1, 0]), hidden, load(weights[1, 1])) + bias[1]
    return packed(value * SCORE_PER_LOGIT >> _OUTPUT_BITS, doubt * SCORE_PER_LOGIT >> _OUTPUT_BITS)


@kernel
def evaluate(s: State) -> int:
    """The score for the side to move. `s.doubt` gets how far a search is expected to differ."""
    slot, check = unsigned(s.key & REMEMBERED_VALUES - 1), ~s.key >> 2 * _FIELD_BITS
    if s.values[slot] >> 2 * _FIELD_BITS != check:
        s.values[slot] = check << 2 * _FIELD_BITS | call_kernel(s.judge, s, 0)
    s.doubt = s.values[slot] >> _FIELD_BITS & _FIELD
    return (signed(s.values[slot]) & _FIELD) - MAX_EVALUATION
