"""Selectivity: which moves the search prunes and reduces."""

import numpy as np

from wuzi.engine.core.corrections import correction
from wuzi.engine.core.evaluation import USUAL_DOUBT
from wuzi.engine.core.jit import kernel, signed, unsigned
from wuzi.engine.core.network import POLICY_PER_LOGIT, SCORE_PER_LOGIT
from wuzi.engine.core.patterns import FOUR, OPEN_FOUR, THREE
from wuzi.engine.core.position import count_of, threat_at
from wuzi.engine.core.state import MAX_MOVES, PROVEN, State
from wuzi.engine.core.table import AT_LEAST, AT_MOST, bound_of, depth_of, proven_bound, score_of
from wuzi.engine.core.tuning import PLY

_LEAST_DOUBT = 32
_LOG_SCALE = 16
_LOG = np.round(_LOG_SCALE * np.log(np.arange(1, MAX_MOVES + 2))).astype(np.int64)


@kernel
def _log(number: int) -> int:
    return signed(_LOG[unsigned(min(max(number, 1), len(_LOG)) - 1)])


@kernel
def is_table_cutoff(s: State, entry: int, alpha: int, beta: int, depth: int) -> bool:
    """Whether the entry's score can be returned without a search. Proofs count at any depth."""
    slack = s.shared_slack if s.claims else 0
    bounds = bound_of(entry) if depth_of(entry) + slack >= depth else proven_bound(entry)
    score = score_of(s, entry)
    return bounds & (AT_LEAST if score >= beta else AT_MOST if score <= alpha else 0) != 0


@kernel
def estimate_of(s: State, value: int, entry: int) -> int:
    """The corrected evaluation, or the table's score if its bound shows that to be off."""
    estimate, known = value + correction(s), score_of(s, entry)
    agrees = bound_of(entry) & (AT_LEAST if known > estimate else AT_MOST)
    return known if agrees and abs(known) < PROVEN else estimate


@kernel
def lead_reduction(s: State, estimate: int, beta: int) -> int:
    """A gradual reverse futility pruning: the further above beta, the more depth is taken off.

    It does not apply to a side that is losing anyway, because it would hide the proof of the loss.
    """
    lead = estimate - beta - s.lead_margin
    if lead <= 0 or beta <= -s.decided_score:
        return 0
    doubt = USUAL_DOUBT + (s.doubt - USUAL_DOUBT) * s.doubt_weight // PLY
    return lead * s.lead_reduction * USUAL_DOUBT // (SCORE_PER_LOGIT * max(doubt, _LEAST_DOUBT))


@kernel
def pruning_gap(s: State, tried: int, depth: int, principal: bool) -> int:
    """If the next move scores more than this below the best, the remaining moves are skipped."""
    lateness = s.lateness_gap * _log(tried + 1)
    # Depth counts in quarters of a ply here, and from half a ply, so that the logarithm is smooth.
    growth = s.move_gap_growth * (_log(4 * depth // PLY + 2) - _log(4 + 2))
    limit = s.move_gap + s.move_gap_per_ply * depth // PLY + s.principal_gap * principal
    return limit - (lateness - growth) // _LOG_SCALE


@kernel
def move_cost(s: State, cell: int) -> int:
    """The depth that a move uses up. Replies to a threat are few, so they cost less."""
    threat = threat_at(s, s.side, cell)
    if threat >= FOUR:
        return s.four_cost
    if count_of(s, s.side ^ 1, OPEN_FOUR):
        return s.defence_cost
    return s.three_cost if threat >= THREE else PLY


@kernel
def late_reduction(
    s: State, cell: int, tried: int, gap: int, depth: int, principal: bool, expects_cutoff: bool
) -> int:
    reduction = s.late_reduction * _log(tried + 1) * _log(depth // PLY + 1) // _LOG_SCALE**2
    reduction += s.four_reduction * (threat_at(s, s.side, cell) >= FOUR)
    reduction += s.gap_reduction * min(gap, s.largest_gap) // POLICY_PER_LOGIT
    if principal:
        reduction -= s.principal_relief
    return max(reduction + s.cutoff_reduction * expects_cutoff, 0)
