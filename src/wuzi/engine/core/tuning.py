"""The search's margins. They are data, so a match can try others without compiling."""

from dataclasses import dataclass

PLY = 16
"""Depth is counted in sixteenths of a ply."""


@dataclass
class Tuning:
    """Scores are 200 a logit of the win rate; move scores are 64 a logit of the policy."""

    aspiration_window: int = 32

    # What a move costs in depth.
    forced_reply_cost: int = 1
    four_cost: int = 8
    defence_cost: int = 9

    # A move is skipped if it comes too late in the order. Both are in sixteenths of a move.
    move_count: int = 42
    move_count_per_ply: int = 33

    # Other late moves are first searched less deeply.
    late_reduction: int = 9
    gap_reduction: int = 13
    principal_relief: int = 17

    history_weight: int = 157
    fours_budget: int = 87
