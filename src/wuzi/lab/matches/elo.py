"""Match statistics. One sample is the pair of games from one opening, not a single game."""

import math
from collections.abc import Sequence
from statistics import NormalDist, fmean
from typing import NamedTuple

_Z_95 = NormalDist().inv_cdf(0.975)
# This bound limits both false positives and false negatives to 5%.
SPRT_BOUND = math.log(0.95 / 0.05)


class Estimate(NamedTuple):
    elo: float
    low: float
    high: float


def elo_of(score: float) -> float:
    if not 0 < score < 1:
        return math.copysign(math.inf, score - 0.5)
    return 400 * math.log10(score / (1 - score))


def score_of(elo: float) -> float:
    return 1 / (1 + 10 ** (-elo / 400))


def _variance_of_mean(pairs: Sequence[float]) -> float:
    # A won and a lost pair are added, so that a few equal results cannot look certain.
    padded = [*pairs, 0, 1]
    mean = fmean(padded)
    return fmean([(pair - mean) ** 2 for pair in padded]) / len(pairs)


def estimate(pairs: Sequence[float]) -> Estimate:
    """Elo with its 95% interval, from each pair's mean score."""
    mean, margin = fmean(pairs), _Z_95 * math.sqrt(_variance_of_mean(pairs))
    return Estimate(elo_of(mean), elo_of(mean - margin), elo_of(mean + margin))


def log_likelihood_ratio(pairs: Sequence[float], elo0: float, elo1: float) -> float:
    """The evidence for `elo1` over `elo0`, in the normal approximation."""
    low, high = score_of(elo0), score_of(elo1)
    return (high - low) * (2 * fmean(pairs) - low - high) / (2 * _variance_of_mean(pairs))
