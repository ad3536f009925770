"""The models' input features. The engine's own kernels compute them, so both see the same."""

import math

import numpy as np
from numpy.typing import NDArray

from wuzi.engine.core.evaluation import threat_flags
from wuzi.engine.core.jit import Cells, kernel
from wuzi.engine.core.moves import (
    CELL_BITS,
    CELL_MASK,
    list_moves,
    policy_features,
    pressure_on_mover,
)
from wuzi.engine.core.patterns import CODE_MASK, CODE_SHAPES, CODES, FIVE, LINE_ONE, REACH
from wuzi.engine.core.position import count_of, last_move, set_position
from wuzi.engine.core.shortlist import draw_shortlist, list_neighbours
from wuzi.engine.core.state import (
    POLICY_FEATURES,
    POLICY_PER_LOGIT,
    PRESSURES,
    UNDECIDED,
    WIDTH,
    State,
)
from wuzi.engine.core.tactics import quick_verdict

Rows = NDArray[np.int64]

# A point with no friendly stone in line adds nothing, so the sums do not grow with the board.
ACTIVE_CODES = CODE_SHAPES[:, -1] > LINE_ONE
SHORTLIST = 10
_IMPOSSIBLE = -50 * POLICY_PER_LOGIT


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
    """Mark the positions that are undecided and have no four. The search evaluates no others."""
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
        own_last, other_last = last_move(s, 1), last_move(s, 0)
        chosen[sample] = -1
        for index in range(list_moves(s)):
            cell = s.moves[0, index] & CELL_MASK
            if cell == played:
                chosen[sample] = used
            moves[used, 0] = sample
            for column, feature in enumerate(
                policy_features(s, s.side, cell, own_last, other_last)
            ):
                moves[used, 1 + column] = table + feature
            used += 1
    return used


@kernel
def _pooled_score(s: State, count: int) -> int:
    """The score of one move that would be as likely as the first `count` together."""
    odds = 0.0
    for index in range(count):
        odds += math.exp((s.moves[0, index] >> CELL_BITS) / POLICY_PER_LOGIT)
    return round(POLICY_PER_LOGIT * math.log(odds)) if count else _IMPOSSIBLE


@kernel
def fill_shortlists(
    s: State, cells: Cells, samples: Rows, scores: Rows, neighbours: Rows, chosen: Cells
) -> int:
    """List each shortlisted move's neighbours, in columns; return their number.

    A sample's `scores` hold each shortlisted move's policy score, then one for all other moves.
    A neighbour is the flat index of its move's score, its two entries, and its gate.
    """
    used = 0
    for sample in range(len(samples)):
        _read_sample(s, cells, samples, sample)
        played = cells[samples[sample, 0] + samples[sample, 1]]
        count = list_moves(s)
        start = draw_shortlist(s, count, SHORTLIST)
        scores[sample] = _IMPOSSIBLE
        scores[sample, SHORTLIST] = _pooled_score(s, start)
        chosen[sample] = SHORTLIST if start else -1
        first_entry = s.side * s.neighbour_scores.shape[1]
        first_gate = pressure_on_mover(s) * s.neighbour_gates.shape[1]
        for place in range(count - start):
            listed = s.moves[0, start + place]
            scores[sample, place] = listed >> CELL_BITS
            if listed & CELL_MASK == played:
                chosen[sample] = place
            for index in range(list_neighbours(s, listed & CELL_MASK)):
                neighbours[0, used] = sample * (SHORTLIST + 1) + place
                neighbours[1, used] = first_entry + s.neighbours[index, 0]
                neighbours[2, used] = first_entry + s.neighbours[index, 1]
                neighbours[3, used] = first_gate + s.neighbours[index, 2]
                used += 1
    return used
