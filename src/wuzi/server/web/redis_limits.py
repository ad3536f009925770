"""Rate limits that all nodes count together."""

import contextlib

from redis.exceptions import RedisError

from wuzi.server.pubsub.redis_peers import RedisPeers
from wuzi.server.runtime.clock import REAL_TIME, Clock
from wuzi.server.web.limits import Limit, Limiter

# Asking Redis would add half to the cost of a move, so a user's first commands count only here.
_UNSHARED_COMMANDS = Limit.COMMANDS_BY_USER.most // 10
_ADD = """
redis.call('SET', KEYS[1], 0, 'EX', ARGV[1], 'NX')
return {redis.call('INCRBY', KEYS[1], ARGV[2]), redis.call('TTL', KEYS[1])}
"""


def _key(limit: Limit, who: object) -> str:
    return f"wuzi:limit:{limit.name}:{who!r}"


class SharedLimiter(Limiter):
    """While Redis is unreachable, each node counts by itself."""

    def __init__(self, peers: RedisPeers, *, enabled: bool, clock: Clock = REAL_TIME) -> None:
        super().__init__(enabled=enabled, clock=clock)
        self._peers = peers
        self._add_in_redis = peers.redis.register_script(_ADD)

    async def forgive(self, limit: Limit, who: object) -> None:
        await super().forgive(limit, who)
        if self._peers.connected:
            with contextlib.suppress(RedisError):
                await self._peers.redis.delete(_key(limit, who))

    async def _add(self, limit: Limit, who: object, cost: int) -> tuple[int, float]:
        own = await super()._add(limit, who, cost)
        if limit is Limit.COMMANDS_BY_USER and own[0] <= _UNSHARED_COMMANDS:
            return own
        if self._peers.connected:
            with contextlib.suppress(RedisError):
                used, seconds = await self._add_in_redis([_key(limit, who)], [limit.seconds, cost])
                return used, seconds
        return own
