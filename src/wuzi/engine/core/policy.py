"""The policy: how promising each listed move looks, before it is searched."""

import numpy as np

from wuzi.engine.core.evaluation import summarise
from wuzi.engine.core.intrinsics import network_at
from wuzi.engine.core.jit import kernel, signed, unsigned
from wuzi.engine.core.network import (
    ACTIVATION_BITS,
    HUB_THREAT,
    NEAR_OTHER_MOVE,
    NEAR_OWN_MOVE,
    NEARNESSES,
    PASSED_BITS,
    POLICY_BITS,
    THREAT_PAIR,
    WEIGHT_BITS,
)
from wuzi.engine.core.patterns import CODE_BITS, DOUBLE_THREE, FOUR_THREE, OPEN_FOUR, THREATS
from wuzi.engine.core.position import count_of, last_move, threat_at
from wuzi.engine.core.simd import add, dense, dot, load, narrow, shift_down
from wuzi.engine.core.state import CELL_BITS, CELLS, WIDTH, State

_DOT_BITS = 2 * ACTIVATION_BITS + PASSED_BITS - POLICY_BITS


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
def move_contexts(
    s: State, side: int, cell: int, own_last: int, other_last: int
) -> tuple[int, int, int]:
    """The entries of a table of contexts that add to this move's score.

    The side and the last moves are arguments because LLVM would reload them from `s` for each move.
    """
    own, other = threat_at(s, side, cell), threat_at(s, side ^ 1, cell)
    return (
        THREAT_PAIR + own * THREATS + other,
        NEAR_OWN_MOVE + own * NEARNESSES + signed(_NEARNESS[unsigned(CELLS + cell - own_last)]),
        NEAR_OTHER_MOVE
        + other * NEARNESSES
        + signed(_NEARNESS[unsigned(CELLS + cell - other_last)]),
    )


@kernel
def hub_slot(s: State, cell: int) -> int:
    at = unsigned(cell)
    is_hub = max(s.cell_patterns[0, at], s.cell_patterns[1, at]) >= HUB_THREAT << CODE_BITS
    return signed(s.hub_slots[at]) * signed(is_hub)


@kernel
def score_by_network(s: State, count: int) -> int:
    """The whole position decides which of a point's features make it a good move."""
    summarise(s)
    network = network_at(s.network)
    weights, bias = network.policy_weights, network.policy_bias
    for_point = narrow(shift_down(add(load(bias[0]), dense(weights[0], s.summary)), WEIGHT_BITS))
    for_hub = narrow(shift_down(add(load(bias[1]), dense(weights[1], s.summary)), WEIGHT_BITS))
    contexts = network.contexts[unsigned(s.side & s.renju), unsigned(pressure_on_mover(s))]
    side, own_last, other_last = s.side, last_move(s, 1), last_move(s, 0)
    moves, points = s.moves[unsigned(s.ply)], s.points[unsigned(side)]
    for index in range(count):
        cell = signed(moves[unsigned(index)])
        point, hub = load(points[unsigned(cell)]), load(s.hubs[unsigned(hub_slot(s, cell))])
        score = dot(point, for_point, hub, for_hub) >> _DOT_BITS
        for context in move_contexts(s, side, cell, own_last, other_last):
            score += contexts[unsigned(context)]
        moves[unsigned(index)] = score << CELL_BITS | cell
    return count
