"""The search parameters. They are run-time data, so other values need no recompiling."""

from dataclasses import dataclass

PLY = 16
"""Depth is counted in sixteenths of a ply."""


@dataclass
class Tuning:
    """A logit of the win rate is 200 in a score. A logit of the policy is 64 in a move score."""

    aspiration_window: int = 32

    # The depth that a move uses up, where an ordinary one uses PLY. Blocking a four uses none.
    four_cost: int = 6
    three_cost: int = 11
    defence_cost: int = 10

    # The depth is cut by `lead_reduction` for each logit by which the evaluation exceeds beta plus
    # `lead_margin`, unless the mover is losing by `decided_score`. It is also cut by
    # `unhinted_reduction` if the transposition table has no move for the position.
    lead_margin: int = 52
    lead_reduction: int = 36
    decided_score: int = 300
    unhinted_reduction: int = 19
    # In sixteenths: how far the network's doubt scales that cut, and how much of its lead a
    # position keeps as its score if the cut leaves no depth.
    doubt_weight: int = 16
    lead_trust: int = 9

    # In sixteenths: how much of its correction an evaluation gets, and how fast that is learned.
    # A leaf that lies further than `correction_margin` outside the window is not corrected.
    correction_weight: int = 10
    correction_rate: int = 12
    correction_margin: int = 220

    # The remaining moves are pruned once they score `move_gap` below the best. The logarithm of the
    # moves tried, times `lateness_gap`, adds to their gap. The limit grows with the depth, with its
    # logarithm, and on the principal variation.
    move_gap: int = 300
    lateness_gap: int = 120
    move_gap_per_ply: int = 16
    move_gap_growth: int = 200
    principal_gap: int = 96

    # Other late moves are first searched less deeply, and more so where a cutoff is expected. If
    # such a move does well, a reduction of more than `stepwise_depth` is taken back by halves.
    # A gap counts only up to `largest_gap`, since the policy may be wrong about a rare move.
    late_reduction: int = 8
    gap_reduction: int = 7
    largest_gap: int = 256
    four_reduction: int = 6
    principal_relief: int = 9
    cutoff_reduction: int = 10
    stepwise_depth: int = 32

    # Move ordering. Below `all_moves_depth` only hubs are tried, unless they all lose. Each result
    # moves a history `history_rate` sixteenths of the way to itself.
    all_moves_depth: int = 28
    history_weight: int = 185
    history_rate: int = 4
    cutoff_bonus: int = 280

    # The nodes that a leaf may spend looking for a win by continuous fours.
    fours_budget: int = 98

    # For several threads only. From `sharing_depth`, they share out a position's moves. They order
    # and reduce moves differently, so they accept a table entry that is `shared_slack` too shallow.
    sharing_depth: int = 36
    shared_slack: int = 10
