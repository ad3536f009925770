"""The shared parts of a running site, and how a route gets at them."""

import asyncio
from dataclasses import dataclass, field
from typing import Annotated

from fastapi import Depends
from fastapi.requests import HTTPConnection

from wuzi.server.shared.bus import Bus
from wuzi.server.shared.database import Database
from wuzi.server.shared.engines import Engines
from wuzi.server.shared.limits import Limiter
from wuzi.server.shared.settings import Settings


@dataclass
class Site:
    settings: Settings
    db: Database
    engines: Engines
    limiter: Limiter
    large_files: asyncio.Lock = field(default_factory=asyncio.Lock)
    revocations: Bus[None] = field(default_factory=Bus)
    """By user id: some of that user's logins have ended."""


async def _site(connection: HTTPConnection) -> Site:
    site: Site = connection.app.state.site
    return site


async def _address(connection: HTTPConnection) -> str:
    return connection.client.host if connection.client else ""


TheSite = Annotated[Site, Depends(_site)]
Address = Annotated[str, Depends(_address)]
