"""Ending games on time, and making the computer move, even when no page is open.

Every node looks for such games in the database, so none is forgotten when a node stops.
"""

import asyncio
import contextlib

from sqlalchemy import Connection, Select, bindparam, select

from wuzi.game import commands
from wuzi.server.errors import Conflict, Damaged, NotFound
from wuzi.server.games.cache import EVERY_GAME
from wuzi.server.games.computer import Computer
from wuzi.server.games.service import Games
from wuzi.server.games.tables import games
from wuzi.server.games.uptime import RUNNING_CLOCK, Outage
from wuzi.server.runtime.background import repeat

_SWEEP_SECONDS = 0.25
# The node that stored a player's move asks the computer. The others step in after this long.
_HEAD_START_SECONDS = 1
_GAMES_AT_ONCE = 100

_IDS = select(games.c.id)
_FIRST_DEADLINE = select(games.c.deadline).where(RUNNING_CLOCK).order_by(games.c.deadline).limit(1)
_OWED_MOVES = _IDS.add_columns(games.c.seq).where(
    games.c.computer_to_act, games.c.updated_at < bindparam("before")
)


def _due(db: Connection, now: float) -> tuple[float | None, list[tuple[str, int]]]:
    owed = db.execute(_OWED_MOVES, {"before": now - _HEAD_START_SECONDS}).all()
    return db.scalar(_FIRST_DEADLINE), [(game_id, seq) for game_id, seq in owed]


class DeadlineSweeper:
    def __init__(self, service: Games, computer: Computer) -> None:
        self._games = service
        self._db, self._uptime = service.site.db, service.uptime
        self._clock, self._computer = service.site.clock, computer
        self._compensated = Outage(0, 0)

    async def resume_clocks(self) -> None:
        """Add the length of the last outage to every running clock."""
        await self._uptime.confirm()
        if (outage := self._uptime.outage) != self._compensated:
            await self._call_time(_IDS.where(outage.games_owed_time))
            self._compensated = outage
        for game_id in [*self._uptime.refusals]:
            await self._check_clock(game_id)
            self._uptime.refusals.pop(game_id, None)

    async def run(self) -> None:
        try:
            with self._games.cache.changes.listening(EVERY_GAME, self._computer.notice):
                await repeat(self._clock, self._sweep, _SWEEP_SECONDS)
        finally:
            await self._computer.stop()

    async def _sweep(self) -> None:
        first_deadline, owed = await self._db.look_up(lambda db: _due(db, self._clock.now()))
        if first_deadline:
            await self.resume_clocks()
            if first_deadline <= (now := self._clock.now()):
                await self._call_time(_IDS.where(games.c.deadline <= now))
        for game_id, seq in owed:
            if not (
                self._computer.is_thinking(game_id) or self._computer.has_given_up(game_id, seq)
            ):
                with contextlib.suppress(Damaged, NotFound):
                    self._computer.notice(await self._games.get(game_id))

    async def _call_time(self, query: Select[str]) -> None:
        ids = await self._db.read(lambda db: db.scalars(query).all())
        for start in range(0, len(ids), _GAMES_AT_ONCE):
            await asyncio.gather(*map(self._check_clock, ids[start : start + _GAMES_AT_ONCE]))

    async def _check_clock(self, game_id: str) -> None:
        """Every command first adds any time that the clock is owed, and so does this one."""
        with contextlib.suppress(Conflict, Damaged, NotFound):
            await self._games.run(game_id, lambda _: commands.CallTime())
