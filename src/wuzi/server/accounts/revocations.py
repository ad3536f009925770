"""Closing the sockets of logins that have ended."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated

from fastapi.requests import HTTPConnection

from wuzi.server.accounts import logins
from wuzi.server.accounts.model import User
from wuzi.server.pubsub.bus import Bus
from wuzi.server.pubsub.peers import Topic
from wuzi.server.runtime.background import Backlog, repeat
from wuzi.server.web.site import Site, app_part

# `wuzi users` revokes logins from another process, which no message announces.
_RECHECK_SECONDS = 10


class Revocations:
    def __init__(self, site: Site) -> None:
        self.users: Bus[int] = Bus()
        """Under "": a user whose logins, and perhaps whose name or games, have changed."""
        self._site = site
        self._endings: Bus[None] = Bus()
        self._owners: dict[str, int] = {}
        self._suspects = Backlog(self._check_user)

    def announce(self, user: User) -> None:
        """Some of this user's logins have ended."""
        self._suspect(user.id)
        self._site.peers.publish(Topic.LOGINS, user.id)

    @contextmanager
    def watching(
        self, connection: HTTPConnection, user: User | None, on_end: Callable[[], None]
    ) -> Iterator[None]:
        if not user:
            yield
            return
        login = logins.key_of(connection)
        self._owners[login] = user.id
        try:
            with self._endings.listening(login, lambda _: on_end()):
                yield
        finally:
            if login not in self._endings.topics:
                del self._owners[login]

    async def run(self) -> None:
        with self._site.peers.inbox.listening(Topic.LOGINS, self._suspect):
            polling = repeat(
                self._site.clock, lambda: self._check([*self._owners]), _RECHECK_SECONDS
            )
            await asyncio.gather(self._suspects.run(), polling)

    def _suspect(self, user_id: int) -> None:
        self.users.publish("", user_id)
        self._suspects.add(user_id)

    async def _check_user(self, user_id: int) -> None:
        await self._check([login for login, owner in self._owners.items() if owner == user_id])

    async def _check(self, keys: list[str]) -> None:
        for login in {*keys} - await logins.still_valid(self._site, keys):
            self._endings.publish(login, None)


TheRevocations = Annotated[Revocations, app_part("revocations")]
