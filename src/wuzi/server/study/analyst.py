"""Engine work for study, shared fairly.

All of it is cut into short jobs, and a user has one at a time, so the workers' queue serves users
in turn. A move in a live game interrupts any of them.
"""

import asyncio
from collections.abc import Callable
from typing import Annotated
from weakref import WeakValueDictionary

from wuzi.coach.puzzles import puzzles_in
from wuzi.coach.review import ReviewedMove, Wanted, plan_review
from wuzi.engine import Line
from wuzi.rules import Board
from wuzi.rules.position import Position
from wuzi.server.accounts.users import User
from wuzi.server.errors import TooMany
from wuzi.server.games.model import Game
from wuzi.server.games.service import Games
from wuzi.server.study import own_puzzles, store
from wuzi.server.web.limits import Limit
from wuzi.server.web.site import app_part
from wuzi.server.workers.jobs import Job, Reply, Urgency


class Analyst:
    def __init__(self, service: Games) -> None:
        self._site = service.site
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def ask(self, user: User, job: Job, urgency: Urgency = Urgency.ANALYSIS) -> Reply:
        """A user who has had much of the engine lately no longer goes ahead of the others."""
        async with self._turns.setdefault(user.id, asyncio.Lock()):
            if urgency is not Urgency.ANALYSIS:
                try:
                    await self._site.limiter.count(Limit.URGENT_JOBS_BY_USER, user.id)
                except TooMany:
                    urgency = Urgency.ANALYSIS
            return await self._site.engines.ask(job, urgency)

    async def review(
        self, user: User, end: Board, on_progress: Callable[[float], None]
    ) -> list[ReviewedMove]:
        key = Position.of(end).key
        if (stored := await self._site.db.read(lambda db: store.find_review(db, key))) is not None:
            return stored
        plan = plan_review(end)

        def advance(line: Line | None) -> Wanted | list[ReviewedMove]:
            try:
                return plan.send(line) if line else next(plan)
            except StopIteration as finished:
                return list(finished.value)

        step = await asyncio.to_thread(advance, None)
        while isinstance(step, Wanted):
            on_progress(step.progress)
            position, limits = Position.of(step.board), step.limits
            job = Job(task="analyse", position=position, seconds=limits.seconds, nodes=limits.nodes)
            step = await asyncio.to_thread(advance, (await self.ask(user, job)).lines[0].line())
        moves, now = step, self._site.clock.now()
        await self._site.db.write(lambda db: store.add_review(db, user.id, key, moves, now))
        return moves

    async def collect_puzzles(self, user: User, game: Game, moves: list[ReviewedMove]) -> int:
        colors = {game.state.color_of(seat) for seat in game.seats_of(user)}
        white_first, now = game.state.setup.white_first, self._site.clock.now()
        found = await asyncio.to_thread(list, puzzles_in(game.state.board, moves, colors))
        await self._site.db.write(
            lambda db: own_puzzles.add_own(db, user.id, found, white_first, now)
        )
        return len(found)


TheAnalyst = Annotated[Analyst, app_part("analyst")]
