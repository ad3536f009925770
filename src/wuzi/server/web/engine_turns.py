"""Sharing the engine fairly between users who analyse, review or solve puzzles.

Each user has one job at a time in the workers' queue, so the queue serves the users in turn.
"""

import asyncio
from typing import Annotated
from weakref import WeakValueDictionary

from wuzi.server.errors import TooMany
from wuzi.server.web.limits import Limit
from wuzi.server.web.site import Site, app_part
from wuzi.server.workers.jobs import Job, Reply, Urgency


class EngineTurns:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def ask(self, user_id: int, job: Job, urgency: Urgency = Urgency.ANALYSIS) -> Reply:
        """A user who has sent many urgent jobs lately no longer goes ahead of the others."""
        async with self._turns.setdefault(user_id, asyncio.Lock()):
            if urgency is not Urgency.ANALYSIS:
                try:
                    await self._site.limiter.count(Limit.URGENT_JOBS_BY_USER, user_id)
                except TooMany:
                    urgency = Urgency.ANALYSIS
            return await self._site.engines.ask(job, urgency)


TheEngineTurns = Annotated[EngineTurns, app_part("engine_turns")]
