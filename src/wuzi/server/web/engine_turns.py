"""Sharing the engine fairly between users who analyse, review or solve puzzles.

A user has only a few jobs in the workers' queue at a time, so the queue serves users in turn.
"""

import asyncio
from typing import Annotated
from weakref import WeakValueDictionary

from wuzi.server.errors import TooMany
from wuzi.server.web.limits import Limit
from wuzi.server.web.site import Site, app_part
from wuzi.server.workers.jobs import Analyse, Job, OnProgress, Result, Urgency

_ANALYSES_A_USER = 2


class EngineTurns:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._analyses: WeakValueDictionary[int, asyncio.Semaphore] = WeakValueDictionary()

    async def ask(
        self, user_id: int, job: Job[Result], urgency: Urgency = Urgency.ANALYSIS
    ) -> Result:
        """A user who has sent many urgent jobs lately no longer goes ahead of the others."""
        async with self._turns.setdefault(user_id, asyncio.Lock()):
            if urgency is not Urgency.ANALYSIS:
                try:
                    await self._site.limiter.count(Limit.URGENT_JOBS_BY_USER, user_id)
                except TooMany:
                    urgency = Urgency.ANALYSIS
            return await self._site.engines.ask(job, urgency)

    async def analyse(self, user_id: int, job: Analyse, on_progress: OnProgress) -> None:
        """Search for the job's seconds in all, queueing again each time that it has to make way."""
        while job.seconds:
            async with self._analyses.setdefault(user_id, asyncio.Semaphore(_ANALYSES_A_USER)):
                left = await self._site.engines.ask(job, Urgency.ANALYSIS, on_progress=on_progress)
            job = job.model_copy(update={"seconds": left})


TheEngineTurns = Annotated[EngineTurns, app_part("engine_turns")]
