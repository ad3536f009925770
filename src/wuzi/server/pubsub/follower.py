"""Keeping what a node holds in memory in step with the database."""

import asyncio
import math
from collections.abc import Awaitable, Callable, Iterable, Sized
from typing import Any, Generic, TypeVar

from wuzi.server.pubsub.peers import Peers, Topic
from wuzi.server.runtime.background import Backlog, repeat
from wuzi.server.runtime.clock import Clock

Key = TypeVar("Key")

# While messages arrive, polling is only a safety net, so a node that follows much polls less often.
_POLLED_KEYS_A_SECOND = 200


class Follower(Generic[Key]):
    """Listens to other nodes, and reloads what they have changed.

    Messages can be lost, so it also polls the database: regularly, and after each reconnection.
    """

    def __init__(
        self,
        topic: Topic,
        followed: Sized,
        *,
        on_message: Callable[[Any], None],
        reload: Callable[[Key], Awaitable[None]],
        find_outdated: Callable[[], Awaitable[Iterable[Key]]],
        poll_seconds: float,
    ) -> None:
        """`followed` is a live view of what `find_outdated` asks the database about."""
        self._topic, self._followed, self._on_message = topic, followed, on_message
        self._find_outdated, self._poll_seconds = find_outdated, poll_seconds
        self._outdated = Backlog(reload)
        self._seconds_unpolled = 0.0

    def reload_soon(self, key: Key) -> None:
        self._outdated.add(key)

    async def run(self, peers: Peers, clock: Clock) -> None:
        reconnected = asyncio.Event()

        def catch_up(_: object) -> None:
            self._seconds_unpolled = math.inf
            reconnected.set()

        with (
            peers.inbox.listening(self._topic, self._on_message),
            peers.inbox.listening(Topic.RECONNECTED, catch_up),
        ):
            polling = repeat(clock, lambda: self._poll(peers), self._poll_seconds, reconnected)
            await asyncio.gather(self._outdated.run(), polling)

    async def _poll(self, peers: Peers) -> None:
        self._seconds_unpolled += self._poll_seconds
        if peers.connected and len(self._followed) > self._seconds_unpolled * _POLLED_KEYS_A_SECOND:
            return
        self._seconds_unpolled = 0
        for key in await self._find_outdated():
            self.reload_soon(key)
