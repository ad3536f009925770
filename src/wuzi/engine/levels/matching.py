"""How "Match me" follows a player's results.

It is a staircase: up after the player wins, and down after the player loses. The step shrinks
each time the direction turns, so the strength settles, and grows again in a run of equal results,
so it keeps up with a player who has changed.
"""

from typing import NamedTuple

from wuzi.engine.levels import LEVEL_NAMES, STRONGEST

_WEAKEST = min(LEVEL_NAMES)
_SMALLEST_STEP, _LARGEST_STEP = 0.1, 1.0
_SHRINKING, _GROWTH = 0.5, 1.5
# Two or three equal results in a row are common between even players.
_TELLING_RUN = 4


class Fit(NamedTuple):
    """What is known of one player. The defaults are a newcomer's."""

    strength: float = 2.5
    """For the next game, in tenths of a level from 1 to 8."""
    step: float = _LARGEST_STEP
    streak: int = 0
    """The player's wins in a row or, if negative, losses."""

    def after(self, *, won: bool) -> "Fit":
        direction = 1 if won else -1
        if self.streak * direction < 0:
            streak, step = direction, max(self.step * _SHRINKING, _SMALLEST_STEP)
        else:
            streak = self.streak + direction
            step = min(self.step * (_GROWTH if abs(streak) >= _TELLING_RUN else 1), _LARGEST_STEP)
        strength = min(max(self.strength + direction * step, _WEAKEST), STRONGEST)
        return Fit(round(float(strength), 1), step, streak)
