"""The route by which the board sends a move when the player has switched the coach on."""

import asyncio
from contextlib import suppress

from fastapi import APIRouter, Depends, Request

from wuzi.game.commands import Play, SeatCommand
from wuzi.game.decisions import decide
from wuzi.i18n import N_
from wuzi.rules.position import Position
from wuzi.server.accounts.access import SignedIn
from wuzi.server.errors import Forbidden, TooMany, Unavailable
from wuzi.server.games.actions import VisibleGame, run_command
from wuzi.server.games.fair_play import check_fair
from wuzi.server.games.messages import CoachedMove
from wuzi.server.games.requests import MoveCommand
from wuzi.server.games.service import TheGames
from wuzi.server.games.views import view_of
from wuzi.server.web.engine_turns import TheEngineTurns
from wuzi.server.web.limits import Limit
from wuzi.server.workers.jobs import CheckMove, Urgency

router = APIRouter(include_in_schema=False)

_PATIENCE_SECONDS = 1.5


async def _coach_is_allowed(game: VisibleGame) -> None:
    if not game.state.policy.engine_help:
        raise Forbidden(N_("There is no coach in online games."))


@router.post("/games/{game_id}/coached-move", dependencies=[Depends(_coach_is_allowed)])
async def coached_move(
    move: MoveCommand,
    user: SignedIn,
    game: VisibleGame,
    service: TheGames,
    turns: TheEngineTurns,
    request: Request,
) -> CoachedMove:
    """Play the move, unless the coach warns against it. If it cannot check in time, it does not.

    One request does both, so that a page which closes during the check loses no move.
    """
    site, state, seat = service.site, game.state, game.acting_seat(user)
    is_new = decide(state, SeatCommand(seat, move.seq, Play(move.point)), site.clock.now())
    warning, unchecked = None, bool(is_new and not state.opening_step)
    if unchecked and site.engines.compiled == 1:
        with suppress(Forbidden, TimeoutError, TooMany, Unavailable):
            await site.limiter.count(Limit.POSITIONS_BY_USER, user.id)
            await check_fair(service, user, state.board)
            job = CheckMove(position=Position.of(state.board), move=move.point)
            async with asyncio.timeout(_PATIENCE_SECONDS):
                warning, unchecked = await turns.ask(user.id, job, Urgency.HINT), False
    if not warning:
        game = await run_command(service, game.id, request, user, move)
    view = view_of(game, user, site.clock.now())
    return {"game": view, "warning": warning, "unchecked": unchecked}
