"""Wins proven without the evaluation: from the threat counts, or by continuous fours (VCF).

These functions may miss a win, but they never report a false one.
"""

from wuzi.engine.core.fouls import is_foul
from wuzi.engine.core.intrinsics import recurse
from wuzi.engine.core.jit import kernel, unsigned
from wuzi.engine.core.moves import drop_fouls, list_threats, take_best
from wuzi.engine.core.patterns import (
    DOUBLE_THREE,
    FIVE,
    FOUL,
    FOUR,
    FOUR_PLUS,
    FOUR_THREE,
    OPEN_FOUR,
)
from wuzi.engine.core.position import count_of, find_threat, has_at_least, lift, place, threat_at
from wuzi.engine.core.state import (
    BLACK,
    CELL_BITS,
    CELL_MASK,
    MAX_PLY,
    NO_CELL,
    UNDECIDED,
    WHITE,
    WIDTH,
    WIN,
    State,
)


@kernel
def quick_verdict(s: State) -> int:
    """The score for the side to move if the threat counts settle it, else UNDECIDED."""
    side, other = s.side, s.side ^ 1
    if count_of(s, side, FIVE):
        return WIN - s.ply - 1
    fives = count_of(s, other, FIVE)
    if fives:
        unstoppable = fives > 1 or (s.renju != 0 and is_foul(s, find_threat(s, other, FIVE)))
        return -WIN + s.ply + 2 if unstoppable else UNDECIDED
    if count_of(s, side, OPEN_FOUR):
        return WIN - s.ply - 3
    # A double threat wins unless a four answers it, or Black's next stone may be a foul.
    if (
        (count_of(s, side, FOUR_THREE) or count_of(s, side, DOUBLE_THREE))
        and not has_at_least(s, other, FOUL)
        and not (s.renju and side == BLACK)
    ):
        return WIN - s.ply - 5
    return UNDECIDED if s.empty_points else 0


@kernel
def extend_line(s: State, cell: int) -> None:
    """Make this ply's best line `cell`, followed by the next ply's."""
    now, following = unsigned(s.ply), unsigned(s.ply + 1)
    s.line[now, 0] = cell
    for index in range(s.line_length[following]):
        s.line[now, unsigned(index + 1)] = s.line[following, unsigned(index)]
    s.line_length[now] = s.line_length[following] + 1


@kernel
def _in_line(first: int, second: int) -> bool:
    across, up = abs(first % WIDTH - second % WIDTH), abs(first // WIDTH - second // WIDTH)
    return max(across, up) <= 4 and (across == 0 or up == 0 or across == up)


@kernel
def _list_fours(s: State) -> int:
    """List the attacker's promising fours. Against a four, only a block that is also a four."""
    if count_of(s, s.side ^ 1, FIVE):
        block = find_threat(s, s.side ^ 1, FIVE)
        s.moves[unsigned(s.ply), 0] = block
        return drop_fouls(s, 1 if threat_at(s, s.side, block) >= FOUR else 0)
    # A four that makes nothing else is useless, unless White's forces Black to block on a foul.
    weakest = FOUR if s.renju and s.side == WHITE else FOUR_PLUS
    if not has_at_least(s, s.side, weakest):
        return 0
    moves, count = s.moves[unsigned(s.ply)], drop_fouls(s, list_threats(s, s.side, weakest))
    for index in range(count):  # a stronger threat has a higher pattern
        pattern = s.cell_patterns[unsigned(s.side), unsigned(moves[unsigned(index)])]
        moves[unsigned(index)] |= pattern << CELL_BITS
    return count


@kernel
def win_by_fours(s: State, previous: int, node_limit: int) -> int:
    """The score of a win by continuous fours, or 0. Each must be in line with the `previous`."""
    count = _list_fours(s) if s.ply < MAX_PLY else 0
    while count and s.nodes < node_limit:
        cell = take_best(s, count) & CELL_MASK
        count -= 1
        if (
            previous != NO_CELL
            and not _in_line(previous, cell)
            and not count_of(s, s.side ^ 1, FIVE)
        ):
            continue
        place(s, cell)
        s.line_length[unsigned(s.ply)] = 0
        score = -quick_verdict(s)
        if score == -UNDECIDED:
            block = find_threat(s, s.side ^ 1, FIVE)
            place(s, block)
            s.line_length[unsigned(s.ply)] = 0
            score = quick_verdict(s)
            if score == UNDECIDED:
                score = recurse(s, cell, node_limit)
            lift(s)
            extend_line(s, block)
        lift(s)
        if score > 0:
            extend_line(s, cell)
            return score
    return 0
