"""What goes on with nobody watching: flags fall, and the computer makes the moves it owes.

Both are found in the database, so a restart needs no handover.
"""

import asyncio
import contextlib
import logging
import time

from sqlalchemy import ColumnElement, Connection, delete, insert, select

from wuzi.game import commands
from wuzi.server.games.computer import Computer
from wuzi.server.games.service import EVERY_GAME, Games
from wuzi.server.shared.errors import NotFound
from wuzi.server.shared.tables import games, heartbeat

_log = logging.getLogger(__name__)

_SWEEP_SECONDS = 0.25
_HEARTBEAT_SECONDS = 1
# A longer silence means that the site was down, or its machine asleep.
_OUTAGE_SECONDS = 5
_RUNNING_CLOCK = games.c.deadline.is_not(None)


def _beat(db: Connection) -> None:
    db.execute(delete(heartbeat))
    db.execute(insert(heartbeat).values(id=1, at=time.time()))


class Upkeep:
    def __init__(self, service: Games) -> None:
        self._games = service
        self._db = service.site.db
        self._computer = Computer(service)
        self._last_beat = 0.0

    async def resume_clocks(self) -> None:
        """Give back the time since the last heartbeat. Call it before serving."""
        last_beat = await self._db.read(lambda db: db.scalar(select(heartbeat.c.at)))
        await self._run_on(_RUNNING_CLOCK, commands.Resume(down_since=last_beat or 0))
        await self._db.write(_beat)
        self._last_beat = time.time()

    async def run(self) -> None:
        try:
            with self._games.changes.listening(EVERY_GAME, self._computer.notice):
                while True:
                    try:
                        await self._sweep()
                    except Exception:
                        _log.exception("A sweep failed; the next may not.")
                    await asyncio.sleep(_SWEEP_SECONDS)
        finally:
            self._computer.stop()

    async def _sweep(self) -> None:
        silence = time.time() - self._last_beat
        if silence > _OUTAGE_SECONDS:
            await self.resume_clocks()
        elif silence > _HEARTBEAT_SECONDS:
            if await self._ids(_RUNNING_CLOCK, limit=1):
                await self._db.write(_beat)
            self._last_beat = time.time()
        await self._run_on(games.c.deadline <= time.time(), commands.CallTime())
        for game_id in await self._ids(games.c.computer_to_act):
            if not self._computer.is_thinking(game_id):
                with contextlib.suppress(NotFound):
                    self._computer.notice(await self._games.get(game_id))

    async def _ids(self, condition: ColumnElement[bool], limit: int | None = None) -> list[str]:
        query = select(games.c.id).where(condition).limit(limit)
        return await self._db.look_up(lambda db: list(db.scalars(query)))

    async def _run_on(self, condition: ColumnElement[bool], command: commands.Command) -> None:
        ids = await self._ids(condition)
        await asyncio.gather(*(self._games.run(game_id, lambda _: command) for game_id in ids))
