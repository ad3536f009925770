"""The lobby: open challenges, quick pairing, and games to watch."""

import asyncio

from fastapi import APIRouter, Request, WebSocket
from fastapi.responses import HTMLResponse

from wuzi.server.accounts.access import Visitor
from wuzi.server.accounts.revocations import TheRevocations
from wuzi.server.games.actions import Host
from wuzi.server.games.requests import NewGame
from wuzi.server.games.service import TheGames
from wuzi.server.lobby.challenges import TheLobby
from wuzi.server.shared.chores import wait_at_most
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
    socket: WebSocket,
    games: TheGames,
    revocations: TheRevocations,
    visitor: Visitor,
    address: Address,
) -> None:
    await games.site.limiter.count(Limit.SOCKETS_BY_ADDRESS, address)
    await socket.accept()
    outbox, stirred = Outbox(socket), asyncio.Event()

    async def announce() -> None:
        while True:
            outbox.send("changed")
            await asyncio.sleep(_CALM_SECONDS)
            await wait_at_most(_REFRESH_SECONDS, stirred)

    async def hang_up(_: str | bytes) -> None:
        outbox.close()

    with (
        games.copies.lobby_changes.listening("", lambda _: stirred.set()),
        revocations.watching(socket, visitor, outbox.close),
    ):
        await outbox.serve(hang_up, announce)
