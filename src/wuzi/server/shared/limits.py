"""Rate limits. Those by address leave room for a class of forty behind one router."""

from enum import Enum, unique

from limits import parse
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from wuzi.i18n import N_
from wuzi.server.shared.errors import TooMany


@unique
class Limit(Enum):
    GUESTS_BY_ADDRESS = "300 per 10 minutes"
    PASSWORDS_BY_ADDRESS = "200 per 5 minutes"
    GUESSES_BY_NAME = "10 per 5 minutes"
    GAMES_BY_USER = "30 per minute"
    GAMES_BY_ADDRESS = "400 per minute"
    FILES_BY_ADDRESS = "600 per minute"
    COMMANDS_BY_USER = "500 per 10 seconds"
    CHAT_BY_USER = "10 per 20 seconds"
    HINTS_BY_USER = "20 per minute"
    POSITIONS_BY_USER = "300 per 10 seconds"
    ENGINE_MILLISECONDS_BY_USER = "600000 per 20 minutes"
    SOCKETS_BY_ADDRESS = "1200 per minute"


_RATES = {limit: parse(limit.value) for limit in Limit}


class Limiter:
    def __init__(self, *, enabled: bool) -> None:
        self._enabled = enabled
        self._windows = FixedWindowRateLimiter(MemoryStorage())

    def count(self, limit: Limit, who: object, cost: int = 1) -> None:
        if self._enabled and not self._windows.hit(_RATES[limit], limit.name, str(who), cost=cost):
            raise TooMany(N_("Too many requests. Wait a little, then try again."))

    def forgive(self, limit: Limit, who: object) -> None:
        self._windows.clear(_RATES[limit], limit.name, str(who))
