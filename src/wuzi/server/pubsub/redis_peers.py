"""Messages between nodes, over one Redis channel."""

import asyncio
import contextlib
import logging
import secrets
from collections.abc import AsyncIterator
from functools import partial

from pydantic_core import from_json, to_json
from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.client import PubSub
from redis.exceptions import RedisError

from wuzi.i18n import UserError
from wuzi.server.pubsub.peers import Peers, Topic
from wuzi.server.runtime import metrics
from wuzi.server.runtime.background import in_background
from wuzi.server.runtime.clock import REAL_TIME

_log = logging.getLogger(__name__)

_CONNECTIONS = 32
_TIMEOUT_SECONDS = 2
# A node publishes at least this often. If not even that comes back, the connection is dead.
_PULSE_SECONDS = 1
_SILENCE_SECONDS = 4
_RETRY_SECONDS = 0.25
_TURN_SECONDS = 5


class RedisPeers(Peers):
    exist = True

    def __init__(self, url: str) -> None:
        super().__init__()
        self.url = url
        try:
            pool = BlockingConnectionPool.from_url(
                url,
                max_connections=_CONNECTIONS,
                timeout=_TIMEOUT_SECONDS,
                socket_timeout=_TIMEOUT_SECONDS,
                socket_connect_timeout=_TIMEOUT_SECONDS,
            )
        except ValueError:
            raise UserError("The Redis URL must look like redis://:password@host:6379/0.") from None
        self.redis = Redis.from_pool(pool)
        # Unlike keys, channels are shared by all of a server's numbered databases.
        self._channel = f"wuzi:{pool.connection_kwargs.get('db', 0)}"
        self._name = secrets.token_hex(8)
        self._unsent: list[tuple[Topic, object]] = []
        self._has_unsent, self._subscribed = asyncio.Event(), asyncio.Event()

    def publish(self, kind: Topic, message: object) -> None:
        self._unsent.append((kind, message))
        self._has_unsent.set()

    @contextlib.asynccontextmanager
    async def lock(self, name: str) -> AsyncIterator[None]:
        lock = self.redis.lock(f"wuzi:turn:{name}", _TURN_SECONDS, 0.01, True, _TURN_SECONDS)
        held = False
        with contextlib.suppress(RedisError):
            held = self.connected and await lock.acquire()
        try:
            yield
        finally:
            if held:
                with contextlib.suppress(RedisError):
                    await lock.release()

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        async with self.redis:
            await self._check_server()
            async with in_background(self._listen(), self._send_forever()):
                await REAL_TIME.wait(_TIMEOUT_SECONDS, self._subscribed)
                yield
            await self._send()

    async def _check_server(self) -> None:
        """Docket needs Redis 6.2. Many hosts forbid INFO, so this tries a command new in 6.2."""
        try:
            await self.redis.getdel("wuzi:absent")
        except RedisError as error:
            if "unknown command" in str(error):  # not shown: it can quote the password
                raise UserError("This Redis is too old: wuzi needs version 6.2 or later.") from None
            raise UserError("Cannot use Redis: {cause}", cause=error) from None

    async def _send_forever(self) -> None:
        while True:
            await REAL_TIME.wait(_PULSE_SECONDS, self._has_unsent)
            await self._send()

    async def _send(self) -> None:
        messages, self._unsent = self._unsent, []
        with contextlib.suppress(RedisError):
            await self.redis.publish(self._channel, to_json([self._name, messages]))

    async def _listen(self) -> None:
        while True:
            try:
                async with self.redis.pubsub() as channel:
                    await channel.subscribe(self._channel)
                    await self._receive(channel)
            except (RedisError, TimeoutError) as error:
                if self.connected:
                    _log.error("Redis is unavailable: %r.", error)
                self.connected = False
                metrics.REDIS_CONNECTED.set(0)
            await asyncio.sleep(_RETRY_SECONDS)

    async def _receive(self, channel: PubSub) -> None:
        # Wait twice, since one wait can time out just because this process was paused.
        wait = partial(channel.get_message, timeout=_SILENCE_SECONDS / 2)
        while message := await wait() or await wait():
            try:
                if message["type"] == "subscribe":
                    self._on_subscribed()
                    continue
                sender, messages = from_json(message["data"])
                for kind, content in messages if sender != self._name else ():
                    self.inbox.publish(kind, content)
            except Exception as error:
                _log.error("A message from Redis was not understood: %s.", type(error).__name__)
        raise TimeoutError

    def _on_subscribed(self) -> None:
        if not self.connected:
            _log.warning("Redis is back.")
        self.connected = True
        metrics.REDIS_CONNECTED.set(1)
        self._subscribed.set()
        self.publish(Topic.NODE_JOINED, None)
        self.inbox.publish(Topic.RECONNECTED, None)
