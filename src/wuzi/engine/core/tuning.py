"""The search's margins. They are data, so a match can try others without compiling."""

from dataclasses import dataclass

PLY = 16
"""Depth is counted in sixteenths of a ply."""


@dataclass
class Tuning:
    """Scores are 200 a logit of the win rate; move scores are 64 a logit of the policy."""

    aspiration_window: int = 40
    razor_margin: int = 60
    razor_per_ply: int = 70
    futility_margin: int = 20
    futility_per_ply: int = 60
    futility_under_threat: int = 40

    # What a move costs in depth.
    forced_reply_cost: int = 0
    four_cost: int = 16
    defence_cost: int = 8
    no_hint_reduction: int = 12

    # A move is skipped if it comes too late, or scores too far below the favourite.
    move_count: int = 32
    move_count_per_ply: int = 24
    move_gap: int = 110
    move_gap_per_ply: int = 30

    # Other late moves are first searched less deeply.
    late_reduction: int = 8
    gap_reduction: int = 12
    principal_relief: int = 12

    singular_depth: int = 112
    singular_margin_per_ply: int = 10
    singular_extension: int = 16

    history_weight: int = 64
    fours_budget: int = 60
