"""Glicko-2, after Mark Glickman's "Example of the Glicko-2 system"."""

import math
from collections.abc import Sequence
from typing import NamedTuple

_CENTRE = 1500
_SCALE = 173.7178
_TAU = 0.5
_TOLERANCE = 1e-6
_NEWCOMER_DEVIATION = 350
PROVISIONAL_DEVIATION = 150


class Rating(NamedTuple):
    rating: float = _CENTRE
    deviation: float = _NEWCOMER_DEVIATION
    volatility: float = 0.06


def after_idling(player: Rating, periods: float) -> Rating:
    grown = math.hypot(player.deviation, _SCALE * player.volatility * math.sqrt(periods))
    return player._replace(deviation=min(grown, _NEWCOMER_DEVIATION))


def after_games(player: Rating, results: Sequence[tuple[Rating, float]]) -> Rating:
    """One rating period, from each opponent and the score against them."""
    information = surprise = 0.0
    for opponent, score in results:
        weight = 1 / math.sqrt(1 + 3 * (opponent.deviation / _SCALE / math.pi) ** 2)
        expected = 1 / (1 + math.exp(-weight * (player.rating - opponent.rating) / _SCALE))
        information += weight**2 * expected * (1 - expected)
        surprise += weight * (score - expected)
    uncertainty = (player.deviation / _SCALE) ** 2
    volatility = _new_volatility(
        player.volatility, uncertainty + 1 / information, surprise / information
    )
    uncertainty = 1 / (1 / (uncertainty + volatility**2) + information)
    rating = player.rating + _SCALE * uncertainty * surprise
    return Rating(rating, _SCALE * math.sqrt(uncertainty), volatility)


def _new_volatility(volatility: float, variance: float, improvement: float) -> float:
    """The root of the paper's f, by the Illinois method."""
    start, excess = math.log(volatility**2), improvement**2 - variance

    def f(x: float) -> float:
        pull = math.exp(x) * (excess - math.exp(x)) / (2 * (variance + math.exp(x)) ** 2)
        return pull - (x - start) / _TAU**2

    a, b = start, math.log(excess) if excess > 0 else start - _TAU
    while excess <= 0 and f(b) < 0:
        b -= _TAU
    f_a, f_b = f(a), f(b)
    while abs(b - a) > _TOLERANCE:
        c = a + (a - b) * f_a / (f_b - f_a)
        a, f_a = (b, f_b) if f(c) * f_b <= 0 else (a, f_a / 2)
        b, f_b = c, f(c)
    return math.exp(a / 2)
