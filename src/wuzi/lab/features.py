"""What the network and the policy see of a position, read by the engine's own kernels."""

import numpy as np
from numpy.typing import NDArray

from wuzi.engine.core.evaluation import threat_flags
from wuzi.engine.core.jit import Cells, kernel
from wuzi.engine.core.moves import CELL_MASK, list_moves, policy_features, pressure_on_mover
from wuzi.engine.core.patterns import CODE_MASK, CODE_SHAPES, CODES, FIVE, LINE_ONE, REACH
from wuzi.engine.core.position import count_of, set_position
from wuzi.engine.core.state import POLICY_FEATURES, PRESSURES, UNDECIDED, WIDTH, State
from wuzi.engine.core.tactics import quick_verdict

Rows = NDArray[np.int64]

# A point with no friendly stone in line adds nothing, so the sums do not grow with the board.
ACTIVE_CODES = CODE_SHAPES[:, -1] > LINE_ONE


@kernel
def _read_sample(s: State, cells: Cells, samples: Rows, sample: int) -> None:
    """A sample is its game's first index in `cells`, the plies played, and the board size."""
    start, plies, size = samples[sample, 0], samples[sample, 1], samples[sample, 2]
    side = plies & 1
    own = cells[start + side : start + plies : 2].copy()
    other = cells[start + 1 - side : start + plies : 2].copy()
    set_position(s, size, own, other, side)


@kernel
def mark_quiet(s: State, cells: Cells, samples: Rows, quiet: Cells) -> None:
    """The search never evaluates, or orders moves in, a decided position or one with a four."""
    for sample in range(len(samples)):
        _read_sample(s, cells, samples, sample)
        quiet[sample] = quick_verdict(s) == UNDECIDED and not count_of(s, s.side ^ 1, FIVE)


@kernel
def fill_values(s: State, cells: Cells, samples: Rows, bags: Rows, facts: Rows) -> int:
    """List each colour's rows as (row, count) in `bags`, the mover's first; return their number.

    A sample's `facts` are where its two bags start, and each side's threat flags.
    """
    used = 0
    slots = np.full(2 * CODES, -1)
    for sample in range(len(samples)):
        _read_sample(s, cells, samples, sample)
        for half in range(2):
            side = s.side ^ half
            facts[sample, half] = first = used
            facts[sample, 2 + half] = threat_flags(s, side)
            for cell in range(REACH * WIDTH, (REACH + s.size) * WIDTH):
                code = s.cell_patterns[side, cell] & CODE_MASK
                if ACTIVE_CODES[code]:
                    row = side * CODES + code
                    if slots[row] < first:
                        slots[row], bags[0, used], bags[1, used] = used, row, 0
                        used += 1
                    bags[1, slots[row]] += 1
    return used


@kernel
def fill_choices(s: State, cells: Cells, samples: Rows, moves: Rows, chosen: Cells) -> int:
    """List each candidate move as its sample and its policy entries; return their number.

    `chosen` gets the index of the move that was played.
    """
    used = 0
    for sample in range(len(samples)):
        _read_sample(s, cells, samples, sample)
        table = (s.side * PRESSURES + pressure_on_mover(s)) * POLICY_FEATURES
        played = cells[samples[sample, 0] + samples[sample, 1]]
        chosen[sample] = -1
        for index in range(list_moves(s)):
            cell = s.moves[0, index] & CELL_MASK
            if cell == played:
                chosen[sample] = used
            moves[used, 0] = sample
            for column, feature in enumerate(policy_features(s, cell)):
                moves[used, 1 + column] = table + feature
            used += 1
    return used
