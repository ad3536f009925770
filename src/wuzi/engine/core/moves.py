"""Move generation. Each ply has its own list, in `State.moves`."""

from wuzi.engine.core.fouls import is_foul
from wuzi.engine.core.history import add_history
from wuzi.engine.core.hubs import hubs_in_rows, list_hubs
from wuzi.engine.core.intrinsics import call_kernel, lowest_bit
from wuzi.engine.core.jit import kernel, signed, unsigned
from wuzi.engine.core.patterns import CLOSED_THREE, FIVE, FOUR, LINE_FOUR, OPEN_FOUR, REACH
from wuzi.engine.core.position import count_of, find_threat, threat_at, threats_in_rows
from wuzi.engine.core.simd import lanes_holding, largest, load_moves, maximum
from wuzi.engine.core.state import BLACK, MOVE_LANES, STEPS, WIDTH, State

# The candidate moves can be listed all at once, or in two stages.
ALL_MOVES, HUB_MOVES, OTHER_MOVES = range(3)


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
    for row in range(REACH, REACH + s.size, 2):
        count = _list_row(s, count, row, threats_in_rows(s, side, row, threat))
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
def _list_nearby(s: State, with_hubs: bool) -> int:
    """Points within two of a stone or three along a line, and any that make a closed three."""
    count = 0
    rows = s.stone_rows
    for row in range(REACH, REACH + s.size):
        block = rows[row - 2] | rows[row - 1] | rows[row] | rows[row + 1] | rows[row + 2]
        outer = rows[row - 3] | rows[row + 3]
        near = block | block << 1 | block >> 1 | block << 2 | block >> 2 | outer
        near |= (outer | rows[row]) << 3 | (outer | rows[row]) >> 3
        near |= threats_in_rows(s, 0, row, CLOSED_THREE) | threats_in_rows(s, 1, row, CLOSED_THREE)
        if not with_hubs:
            near &= ~hubs_in_rows(s, row)
        count = _list_row(s, count, row, near & _free_in_row(s, row))
    return count


@kernel
def _list_everything(s: State) -> int:
    count = 0
    for row in range(REACH, REACH + s.size):
        count = _list_row(s, count, row, _free_in_row(s, row))
    return count


@kernel
def drop_fouls(s: State, count: int) -> int:
    """Remove the fouls from the first `count` listed cells, and return how many are left."""
    if not s.renju or s.side != BLACK:
        return count
    moves, kept = s.moves[unsigned(s.ply)], 0
    for index in range(count):
        moves[unsigned(kept)] = moves[unsigned(index)]
        kept += not is_foul(s, moves[unsigned(index)])
    return kept


@kernel
def list_candidates(s: State, stage: int) -> int:
    """List the cells worth trying. The root gets at least one, unless none is legal.

    Against a four or an open three, the first stage already lists them all.
    """
    if count_of(s, s.side, FIVE):
        count = list_threats(s, s.side, FIVE)
    elif count_of(s, s.side ^ 1, FIVE):
        count = list_threats(s, s.side ^ 1, FIVE)
    elif count_of(s, s.side ^ 1, OPEN_FOUR):
        count = 0 if stage == OTHER_MOVES else _list_defences(s)
    elif stage == HUB_MOVES:
        count = s.hub_count if s.summarised_key == s.key else list_hubs(s)
        for index in range(count):
            s.moves[unsigned(s.ply), unsigned(index)] = s.hub_cells[unsigned(index)]
    else:
        count = _list_nearby(s, stage == ALL_MOVES)
    count = drop_fouls(s, count)
    if not count and stage != HUB_MOVES and (s.ply == 0 or not count_of(s, s.side ^ 1, OPEN_FOUR)):
        count = drop_fouls(s, _list_everything(s))
    return count


@kernel
def list_moves(s: State, stage: int) -> int:
    """List and score the candidate moves, and return their number."""
    count = list_candidates(s, stage)
    if count > 1:
        call_kernel(s.policy, s, count)
        add_history(s, count)
    return count


@kernel
def take_best(s: State, count: int) -> int:
    """Remove the best of the first `count` listed moves, and return it with its score."""
    moves = s.moves[unsigned(s.ply)]
    tops = load_moves(moves, 0, count)
    for start in range(MOVE_LANES, count, MOVE_LANES):
        tops = maximum(tops, load_moves(moves, start, count))
    best = largest(tops)
    for start in range(0, count, MOVE_LANES):
        found = lanes_holding(load_moves(moves, start, count), best)
        if found:
            moves[unsigned(start + lowest_bit(found))] = moves[unsigned(count - 1)]
            break
    return best
