"""The search's margins. They are data, so a match can try others without compiling."""

from dataclasses import dataclass

PLY = 16
"""Depth is counted in sixteenths of a ply."""


@dataclass
class Tuning:
    """Scores are 200 a logit of the win rate; move scores are 64 a logit of the policy."""

    aspiration_window: int = 32

    # What a move costs in depth. The one reply to a four is free.
    four_cost: int = 6
    three_cost: int = 13
    defence_cost: int = 7

    # A position gets less depth for each logit by which it is already good enough, past a margin,
    # unless its mover is losing by `decided_score`; and if the table knows no move for it.
    lead_margin: int = 35
    lead_reduction: int = 33
    decided_score: int = 300
    unhinted_reduction: int = 9

    # A move is skipped if it comes too late in the order, in sixteenths of a move; or if it scores
    # too far below the policy's favourite.
    move_count: int = 34
    move_count_per_ply: int = 40
    move_gap: int = 198
    move_gap_per_ply: int = 51

    # Other late moves are first searched less deeply.
    late_reduction: int = 8
    gap_reduction: int = 16
    principal_relief: int = 12

    # Move order. Nearer the leaves than this depth, a shortlist costs more time than it saves.
    shortlist_depth: int = 32
    shortlist_moves: int = 8
    history_weight: int = 148
    reply_bonus: int = 50

    fours_budget: int = 98
