"""The network's first layer: each empty point sums a row for each of its four windows.

The layer follows the search lazily, and only for the side to move, because many nodes are never
evaluated. It takes back the moves that the search has left, and then plays the new ones.
"""

import numpy as np

from wuzi.engine.core.intrinsics import lowest_bit, network_at
from wuzi.engine.core.jit import kernel, signed, unsigned
from wuzi.engine.core.network import MAX_ACTIVATION, PASSED_BITS, WINDOW_REACH
from wuzi.engine.core.patterns import REACH
from wuzi.engine.core.position import line_around, place_in_line, stone_at
from wuzi.engine.core.simd import add, clamp, filled, load, multiply, store, subtract, widen
from wuzi.engine.core.state import STEPS, WIDTH, State

_PASSED = 1 << PASSED_BITS
_WINDOW_LOW_BITS = 0x5555
# A move's 32 neighbours are numbered as their low bits in the keys of its four windows.
_DIRECTION, _PLACE = np.divmod(np.arange(64) // 2, 2 * WINDOW_REACH)
_DISTANCE = _PLACE - WINDOW_REACH + (_PLACE >= WINDOW_REACH)
_OFFSET = (_DISTANCE * np.array(STEPS)[_DIRECTION]).astype(np.int16)
_WINDOW_START = (2 * (_DISTANCE + WINDOW_REACH)).astype(np.uint8)
_MOVE_IN_KEY = (2 * (2 * WINDOW_REACH - 1 - _PLACE)).astype(np.uint8)


@kernel
def window_key(cells: int) -> int:
    """The key of the window around the fifth of these cells."""
    return cells & 0xFF | cells >> 2 & 0xFF00


@kernel
def window_at(s: State, view: int, cell: int, direction: int) -> int:
    key = window_key(line_around(s, cell, direction) >> 2 * (REACH - WINDOW_REACH))
    return signed(network_at(s.network).window_numbers[unsigned(view), unsigned(key)])


@kernel
def read_root(s: State) -> None:
    """Compute the layer from scratch. Call this after `set_position`."""
    s.summarised_key = ~s.key
    if not s.has_layers:
        return
    network = network_at(s.network)
    bias = load(network.point_bias)
    for view in range(2):
        rows, total = network.window_rows[view & s.renju], filled(widen(bias), 0)
        for cell in range((s.size + 2 * REACH) * WIDTH):
            sums = filled(bias, 0)
            if not stone_at(s, cell):
                sums = bias
                for direction in range(4):
                    sums = add(
                        sums, load(rows[direction >> 1, window_at(s, view, cell, direction)])
                    )
            store(s.point_sums[view, cell], sums)
            store(s.points[view, cell], multiply(clamp(sums, 0, MAX_ACTIVATION), _PASSED))
            total = add(total, widen(clamp(sums, 0, MAX_ACTIVATION)))
        store(s.point_totals[view, 0], total)
        s.followed_ply[view] = 0


@kernel
def _take_back(s: State, ply: int) -> None:
    view, now = unsigned(s.side), unsigned(ply)
    for entry in range(s.saved_count[view, now]):
        at = s.saved_cells[view, now, unsigned(entry)]
        sums = load(s.saved_sums[view, now, unsigned(entry)])
        store(s.point_sums[view, at], sums)
        store(s.points[view, at], multiply(clamp(sums, 0, MAX_ACTIVATION), _PASSED))


@kernel
def _play(s: State, ply: int) -> None:
    view, now, cell = unsigned(s.side), unsigned(ply), signed(s.played[unsigned(ply + 1)])
    network, stone = network_at(s.network), 1 + (s.side ^ (s.ply - ply + 1) & 1)
    numbers, rows = network.window_numbers[view], network.window_rows[unsigned(s.side & s.renju)]
    point_sums, points = s.point_sums[view], s.points[view]
    saved_cells, saved_sums = s.saved_cells[view, now], s.saved_sums[view, now]

    # One loop over all four lines has fewer mispredicted branches than four loops.
    empty = 0
    for direction in range(4):
        line, start = signed(s.crossing_lines[now, direction]), place_in_line(cell, direction) - 16
        s.stretches[direction] = cells = line >> start if start >= 0 else line << -start
        key = window_key(cells >> 8)
        empty |= (~(key | key >> 1) & _WINDOW_LOW_BITS) << 16 * direction

    before = load(point_sums[unsigned(cell)])
    saved_cells[0], count = cell, 1
    store(saved_sums[0], before)
    store(points[unsigned(cell)], filled(before, 0))
    change = subtract(filled(before, 0), clamp(before, 0, MAX_ACTIVATION))
    while empty:
        neighbour = unsigned(lowest_bit(empty))
        empty &= empty - 1
        at, line_rows = unsigned(cell + _OFFSET[neighbour]), rows[neighbour >> unsigned(5)]
        key = window_key(s.stretches[neighbour >> unsigned(4)] >> signed(_WINDOW_START[neighbour]))
        old_key = key ^ stone << signed(_MOVE_IN_KEY[neighbour])
        before = load(point_sums[at])
        after = add(before, load(line_rows[numbers[unsigned(key)]]))
        after = subtract(after, load(line_rows[numbers[unsigned(old_key)]]))
        saved_cells[unsigned(count)] = at
        store(saved_sums[unsigned(count)], before)
        count += 1
        store(point_sums[at], after)
        active = clamp(after, 0, MAX_ACTIVATION)
        store(points[at], multiply(active, _PASSED))
        change = add(change, subtract(active, clamp(before, 0, MAX_ACTIVATION)))
    s.saved_count[view, now], s.followed_paths[view, now] = count, s.paths[now]
    total = add(load(s.point_totals[view, unsigned(ply - 1)]), widen(change))
    store(s.point_totals[view, now], total)


@kernel
def follow_search(s: State) -> None:
    """Bring the layer for the side to move up to the current position."""
    view = unsigned(s.side)
    shared = s.followed_ply[view]
    while shared > s.ply or s.followed_paths[view, unsigned(shared)] != s.paths[unsigned(shared)]:
        _take_back(s, shared)
        shared -= 1
    for ply in range(shared + 1, s.ply + 1):
        _play(s, ply)
    s.followed_ply[view] = s.ply
