"""Principal-variation search."""

from wuzi.engine.core.claims import set_claim, unless_claimed
from wuzi.engine.core.corrections import correction, learn_correction
from wuzi.engine.core.evaluation import evaluate
from wuzi.engine.core.history import learn_history, note_result
from wuzi.engine.core.intrinsics import atomic_load, recurse
from wuzi.engine.core.jit import kernel, unsigned
from wuzi.engine.core.moves import ALL_MOVES, HUB_MOVES, OTHER_MOVES, list_moves, take_best
from wuzi.engine.core.patterns import FIVE, OPEN_FOUR
from wuzi.engine.core.position import count_of, find_threat, lift, place
from wuzi.engine.core.selection import (
    estimate_of,
    is_table_cutoff,
    late_reduction,
    lead_reduction,
    move_cost,
    pruning_gap,
)
from wuzi.engine.core.state import (
    CELL_BITS,
    CELL_MASK,
    INFINITE,
    MAX_EVALUATION,
    MAX_PLY,
    NO_CELL,
    PROVEN,
    UNDECIDED,
    WIN,
    State,
)
from wuzi.engine.core.table import (
    AT_LEAST,
    AT_MOST,
    EXACT,
    cell_in,
    prefetch_entry,
    probe,
    proof_outranks,
    score_of,
    store_entry,
)
from wuzi.engine.core.tactics import extend_line, quick_verdict, win_by_fours
from wuzi.engine.core.tuning import PLY

_DEEP = 4 * PLY


@kernel
def _settle_early(s: State, alpha: int, beta: int) -> int:
    """The score if it is known without trying any move, or else UNDECIDED."""
    s.line_length[unsigned(s.ply)] = 0
    if s.nodes >= s.node_limit or atomic_load(s.stop):
        s.halted = 1
        return 0
    verdict = quick_verdict(s)
    if verdict != UNDECIDED:
        return verdict
    if alpha >= WIN - s.ply - 3:  # a shorter win is already known
        return alpha
    if beta <= -WIN + s.ply + 2:
        return beta
    return evaluate(s) if s.ply >= MAX_PLY else UNDECIDED


@kernel
def _leaf_score(s: State, alpha: int, beta: int) -> int:
    estimate = evaluate(s)
    if alpha - s.correction_margin < estimate < beta + s.correction_margin:
        estimate += correction(s)
    if estimate >= beta:
        return estimate
    return win_by_fours(s, NO_CELL, s.nodes + s.fours_budget) or estimate


@kernel
def search(s: State, alpha: int, beta: int, depth: int) -> int:
    """The score for the side to move. It is an upper bound if <= `alpha`, a lower one if >= `beta`.

    A win or loss is proven against every reply. Once `s.halted` is set the result means nothing,
    but the root's line and `s.root_score` still describe its best finished move.
    """
    root, principal = s.ply == 0, beta - alpha > 1
    now, following = unsigned(s.ply), unsigned(s.ply + 1)
    expects_cutoff = not principal and s.expects_cutoff[now] != 0

    # 1. Handle decided positions, the forced block of a four, and leaf nodes.
    if not root:
        score = _settle_early(s, alpha, beta)
        if score != UNDECIDED:
            return score
        if count_of(s, s.side ^ 1, FIVE):
            block = find_threat(s, s.side ^ 1, FIVE)
            place(s, block)
            s.expects_cutoff[following] = not expects_cutoff
            score = -recurse(s, -beta, -alpha, depth)
            lift(s)
            extend_line(s, block)
            return score
        if depth <= 0:
            return _leaf_score(s, alpha, beta)

    # 2. Cut off or reduce the depth, using the transposition table and the evaluation.
    entry = probe(s)
    hint, full_depth, value = cell_in(entry), depth, 0
    if not principal:
        if is_table_cutoff(s, entry, alpha, beta, depth):
            return score_of(s, entry)
        value = evaluate(s)
        estimate = estimate_of(s, value, entry)
        # Tuning preferred this mean to the estimate alone.
        depth -= lead_reduction(s, (value + estimate) // 2, beta)
        if depth <= 0:
            return beta + (estimate - beta) * s.lead_trust // PLY
    if hint == NO_CELL and depth >= _DEEP:
        depth -= s.unhinted_reduction

    # 3. Try the table's move first. If it causes a cutoff, the others are never generated.
    best, best_cell = -INFINITE, NO_CELL
    tried, left, top_score, gap = 0, -1, -INFINITE, 0
    stage = ALL_MOVES if root or depth >= s.all_moves_depth else HUB_MOVES
    shared = s.claims != 0 and depth >= s.sharing_depth
    while left or (stage == HUB_MOVES and best <= -PROVEN):
        if hint != NO_CELL and not tried and left < 0 and not (root and s.banned[unsigned(hint)]):
            cell = hint
        else:
            if left <= 0:
                stage = stage if left else OTHER_MOVES
                left = list_moves(s, stage)
                continue
            listed = take_best(s, left)
            left -= 1
            top_score = max(top_score, listed >> CELL_BITS)
            if shared and tried and left:
                # A move that would be pruned must not go first, or the claimed one would be too.
                tries_all = root or alpha <= -PROVEN
                widest = INFINITE if tries_all else pruning_gap(s, tried + 1, depth, principal)
                listed = unless_claimed(s, listed, left, top_score - widest)
            cell, gap = listed & CELL_MASK, top_score - (listed >> CELL_BITS)
            if cell == hint or (root and s.banned[unsigned(cell)]):
                continue
            # A loss is claimed only after every move has been tried. That is costly, so it is done
            # only where the window asks for a proof. Elsewhere "very bad" is answer enough.
            if not root and tried and gap > pruning_gap(s, tried, depth, principal):
                if best > -PROVEN:
                    break
                if not principal and alpha > -PROVEN:
                    best = -MAX_EVALUATION
                    break

        # 4. Search the first move fully. Others must first beat it with a null window.
        rest = depth - move_cost(s, cell)
        reduction = 0
        if tried:
            reduction = late_reduction(s, cell, tried, gap, depth, principal, expects_cutoff)
        if rest > reduction:
            prefetch_entry(s, cell)
        if shared:
            set_claim(s, cell, True)
        place(s, cell)
        score = alpha + 1
        s.expects_cutoff[following] = tried > 0 or not expects_cutoff
        while reduction and rest > 0 and score > alpha:
            score = -recurse(s, -alpha - 1, -alpha, max(rest - reduction, 0))
            reduction = min(reduction, rest) // 2 if min(reduction, rest) > s.stepwise_depth else 0
        if score > alpha and (tried or not principal):
            s.expects_cutoff[following] = not expects_cutoff
            score = -recurse(s, -alpha - 1, -alpha, rest)
        if score > alpha and principal:
            score = -recurse(s, -beta, -alpha, rest)
        lift(s)
        if shared:
            set_claim(s, cell, False)
        if s.halted:
            return 0

        note_result(s, tried, cell, score - value, gap)
        tried += 1
        best = max(best, score)
        if score > alpha:
            alpha, best_cell = score, cell
            if principal:
                extend_line(s, cell)
            if root:
                s.root_score = score
            if score >= beta:
                break

    # 5. Store the result. If there was no move to try, either an open three cannot be stopped,
    # which loses in four plies, or Black has only fouls and passes.
    if not tried:
        best = -WIN + s.ply + 4 if count_of(s, s.side ^ 1, OPEN_FOUR) else 0
    elif not root and proof_outranks(s, entry, best):
        best = score_of(s, entry)
        s.line_length[unsigned(s.ply)] = 0
    elif not (root and s.banned_count):
        bound = AT_LEAST if best >= beta else AT_MOST if best_cell == NO_CELL else EXACT
        store_entry(s, best, bound, best_cell, full_depth)
        if not principal:
            learn_history(s, tried, best >= beta)
            if (best >= beta) == (best > value):  # the bound shows an error
                learn_correction(s, best - value, depth)
    return best
