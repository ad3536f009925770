"""Reviewing a game, and making puzzles from its mistakes."""

import asyncio
from collections.abc import Callable
from typing import Annotated

from wuzi.coach.puzzles import puzzles_in
from wuzi.coach.review import LONG_LOOK, ReviewedMove, Wanted, label_of, plan_review, value_of_move
from wuzi.engine import Line
from wuzi.engine.analysis import Limits
from wuzi.rules import Board
from wuzi.rules.position import Position
from wuzi.server.accounts.model import User
from wuzi.server.games.model import Game
from wuzi.server.puzzles import store as puzzles
from wuzi.server.study import store
from wuzi.server.web.engine_turns import EngineTurns
from wuzi.server.web.site import Site, app_part
from wuzi.server.workers.jobs import Evaluate, Findings


class Reviews:
    def __init__(self, site: Site, turns: EngineTurns) -> None:
        self._site, self._turns = site, turns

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

        step, engine = await asyncio.to_thread(advance, None), None
        while isinstance(step, Wanted):
            on_progress(step.progress)
            found = await self._evaluate(user, step.board, step.limits)
            step, engine = await asyncio.to_thread(advance, found.lines[0].line()), found.engine
        moves, now = step, self._site.clock.now()
        await self._site.db.write(lambda db: store.add_review(db, user.id, key, moves, engine, now))
        return moves

    async def is_good_move(self, user: User, after: Board) -> bool:
        """Whether a review would find no fault with the board's last move."""
        before = after.copy()
        move = before.undo()
        best = (await self._evaluate(user, before, LONG_LOOK)).lines[0].line()
        reply = None
        if not after.outcome:
            reply = (await self._evaluate(user, after, LONG_LOOK)).lines[0].line()
        return move == best.moves[0] or not label_of(best, value_of_move(after, reply))

    async def collect_puzzles(self, user: User, game: Game, moves: list[ReviewedMove]) -> int:
        colors = {game.state.color_of(seat) for seat in game.seats_of(user)}
        white_first, now = game.state.setup.white_first, self._site.clock.now()
        found = await asyncio.to_thread(list, puzzles_in(game.state.board, moves, colors))
        await self._site.db.write(lambda db: puzzles.add_own(db, user.id, found, white_first, now))
        return len(found)

    async def _evaluate(self, user: User, board: Board, limits: Limits) -> Findings:
        job = Evaluate(position=Position.of(board), seconds=limits.seconds, nodes=limits.nodes)
        return await self._turns.ask(user.id, job)


TheReviews = Annotated[Reviews, app_part("reviews")]
