"""Keeping what a node holds in memory in step with the database."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from typing import Any, Generic, TypeVar

from wuzi.server.pubsub.peers import Peers, Topic
from wuzi.server.runtime.background import Backlog, repeat
from wuzi.server.runtime.clock import Clock

Key = TypeVar("Key")


class Follower(Generic[Key]):
    """Listens to other nodes, and reloads what they have changed.

    Messages can be lost, so it also polls the database: regularly, and after each reconnection.
    """

    def __init__(
        self,
        topic: Topic,
        *,
        on_message: Callable[[Any], None],
        reload: Callable[[Key], Awaitable[None]],
        find_outdated: Callable[[], Awaitable[Iterable[Key]]],
        poll_seconds: float,
    ) -> None:
        self._topic, self._on_message = topic, on_message
        self._find_outdated, self._poll_seconds = find_outdated, poll_seconds
        self._outdated = Backlog(reload)

    def reload_soon(self, key: Key) -> None:
        self._outdated.add(key)

    async def run(self, peers: Peers, clock: Clock) -> None:
        reconnected = asyncio.Event()
        with (
            peers.inbox.listening(self._topic, self._on_message),
            peers.inbox.listening(Topic.RECONNECTED, lambda _: reconnected.set()),
        ):
            polling = repeat(clock, self._poll, self._poll_seconds, reconnected)
            await asyncio.gather(self._outdated.run(), polling)

    async def _poll(self) -> None:
        for key in await self._find_outdated():
            self.reload_soon(key)
