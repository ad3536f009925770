"""The computer in its seat: it notices when it is to act, and asks an engine worker."""

import asyncio
import contextlib
import time

from wuzi.coach.positions import Position
from wuzi.engine.levels import STRONGEST
from wuzi.game import commands
from wuzi.game.events import Choice
from wuzi.game.state import CHOICES, GameState, Phase
from wuzi.i18n import UserError
from wuzi.server.games.model import Game
from wuzi.server.games.service import Games
from wuzi.server.shared import metrics
from wuzi.server.shared.jobs import Job, Urgency

_SHARE_OF_CLOCK = 1 / 15


def job_for(state: GameState, level: int) -> Job:
    job = Job(task="move", position=Position.of(state.board), level=level)
    if state.phase is not Phase.PLAYING:
        job.task = "color" if state.phase in CHOICES else "opening_stone"
    if state.deadline:
        job.seconds = max((state.deadline - time.time()) * _SHARE_OF_CLOCK, 0.001)
    return job


class Computer:
    def __init__(self, games: Games) -> None:
        self._games = games
        self._thinking: dict[str, tuple[int, asyncio.Task[None]]] = {}

    def is_thinking(self, game_id: str) -> bool:
        return game_id in self._thinking

    def notice(self, game: Game) -> None:
        """Drop any thought about an earlier position, and start one if it is our turn."""
        if earlier := self._thinking.get(game.id):
            if earlier[0] >= game.state.seq:
                return
            self._thinking.pop(game.id)[1].cancel()
        if game.computer_to_act:
            self._thinking[game.id] = (game.state.seq, asyncio.create_task(self._act(game)))

    async def stop(self) -> None:
        thoughts = [task for _, task in self._thinking.values()]
        for task in thoughts:
            task.cancel()
        await asyncio.gather(*thoughts, return_exceptions=True)

    async def _act(self, game: Game) -> None:
        state = game.state
        assert state.to_act
        job = job_for(state, state.setup.level or STRONGEST)
        try:
            # After a failure the move is still owed, and the next sweep asks again.
            with contextlib.suppress(UserError):
                engines, key = self._games.site.engines, f"{game.id}:{state.seq}"
                answer = (await engines.ask(job, Urgency.MOVE, key)).answer
                metrics.COMPUTER_SECONDS.observe(time.time() - job.asked_at)
                action = (
                    commands.Choose(Choice(answer))
                    if job.task == "color"
                    else commands.Play(answer)
                )
                command = commands.SeatCommand(state.to_act, state.seq, action)
                await self._games.run(game.id, lambda _: command)
        finally:
            if self._thinking.get(game.id) == (state.seq, asyncio.current_task()):
                del self._thinking[game.id]
