"""The other nodes of a site. This is a node alone; `redis_peers` has one among others."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from enum import StrEnum, auto
from typing import Any

from wuzi.server.pubsub.bus import Bus


class Topic(StrEnum):
    GAME = auto()
    CHAT = auto()
    LOGINS = auto()
    PRESENCE = auto()
    ENGINE_REPLY = auto()
    NODE_JOINED = auto()
    RECONNECTED = auto()
    """Not from another node: this one may have missed something."""


class Peers:
    """News can be lost, so whoever relies on it also checks the database now and then."""

    def __init__(self) -> None:
        self.inbox: Bus[Any] = Bus()
        """By `Topic`. A node never hears its own."""
        self.connected = True

    def publish(self, kind: Topic, message: object) -> None:
        """`message` arrives as JSON would give it back."""

    @asynccontextmanager
    async def taking_turns(self, name: str) -> AsyncIterator[None]:
        """Keep other nodes out of the block, as long as they can be reached."""
        yield

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        yield
