"""The lobby: open challenges, quick pairing, and games to watch."""

import asyncio
import contextlib
from functools import partial

from fastapi import APIRouter, Request, WebSocket
from fastapi.responses import HTMLResponse

from wuzi.server.accounts.access import Visitor, until_revoked
from wuzi.server.games.actions import Host
from wuzi.server.games.model import Game
from wuzi.server.games.requests import NewGame
from wuzi.server.games.service import EVERY_GAME, TheGames
from wuzi.server.lobby.challenges import TheLobby
from wuzi.server.shared.limits import Limit
from wuzi.server.shared.pages import render
from wuzi.server.shared.site import Address
from wuzi.server.shared.sockets import Outbox

router = APIRouter(include_in_schema=False)

# However much happens, a lobby is redrawn no more often than the first; and at least the second.
_CALM_SECONDS = 1
_REFRESH_SECONDS = 4


@router.get("/lobby")
async def lobby_page(request: Request, lobby: TheLobby, fragment: bool = False) -> HTMLResponse:
    template = "lobby/lists.html" if fragment else "lobby/lobby.html"
    return render(
        request, template, challenges=await lobby.challenges(), running=await lobby.running()
    )


@router.post("/lobby/pair")
async def pair(form: NewGame, lobby: TheLobby, user: Host) -> dict[str, str]:
    return {"id": await lobby.pair(form, user)}


@router.websocket("/lobby/live")
async def lobby_changes(
    socket: WebSocket, games: TheGames, visitor: Visitor, address: Address
) -> None:
    games.site.limiter.count(Limit.SOCKETS_BY_ADDRESS, address)
    await socket.accept()
    outbox, stirred = Outbox(socket), asyncio.Event()

    def notice(game: Game) -> None:
        if game.state.setup.online and (game.state.outcome or not game.state.movers):
            stirred.set()

    async def announce() -> None:
        while True:
            stirred.clear()
            outbox.send("changed")
            await asyncio.sleep(_CALM_SECONDS)
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(stirred.wait(), _REFRESH_SECONDS)

    async def hang_up(_: str | bytes) -> None:
        outbox.close()

    with games.changes.listening(EVERY_GAME, notice):
        await outbox.serve(hang_up, announce, partial(until_revoked, games.site, socket, visitor))
