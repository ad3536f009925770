"""A game's sockets: the public one, and the page's, which also tells who is there."""

import asyncio
from contextlib import ExitStack

from fastapi import APIRouter, WebSocket
from pydantic import TypeAdapter, ValidationError

from wuzi.game.setup import Seat
from wuzi.i18n import UserError
from wuzi.server.accounts.access import Visitor
from wuzi.server.accounts.revocations import Revocations, TheRevocations
from wuzi.server.accounts.users import User
from wuzi.server.games.actions import VisibleGame, run_command
from wuzi.server.games.chat import ChatRooms
from wuzi.server.games.model import Game
from wuzi.server.games.requests import CommandRequest
from wuzi.server.games.service import Games, TheGames
from wuzi.server.games.views import state_message
from wuzi.server.shared.chores import wait_at_most
from wuzi.server.shared.errors import malformed, status_of
from wuzi.server.shared.language import explain
from wuzi.server.shared.limits import Limit
from wuzi.server.shared.site import Address
from wuzi.server.shared.sockets import Chore, Outbox

router = APIRouter()

_COMMAND: TypeAdapter[CommandRequest] = TypeAdapter(CommandRequest)
# The page takes a longer silence than twice this for a lost connection.
_PULSE_SECONDS = 5


class _Watcher:
    def __init__(self, socket: WebSocket, games: Games, game: Game, user: User | None) -> None:
        self.outbox = Outbox(socket)
        self._socket, self._games, self._game, self._user = socket, games, game, user
        self._sent_seq = -1
        self._attendance = ExitStack()
        self._attending: list[Seat | None] = []

    async def serve(self, revocations: Revocations, *chores: Chore) -> None:
        games, game_id = self._games, self._game.id
        await self._socket.accept()
        with (
            self._attendance,
            games.copies.changes.listening(game_id, self._show),
            revocations.watching(self._socket, self._user, self.outbox.close),
        ):
            self._show(await games.get(game_id))  # afresh, now that no change can be missed
            await self.outbox.serve(self._obey, *chores)

    def _show(self, game: Game) -> None:
        if game.state.seq <= self._sent_seq:
            return
        self._game, self._sent_seq = game, game.state.seq
        self.outbox.send_text(state_message(game, self._user))
        seats: list[Seat | None] = [*game.seats_of(self._user)] or [None]
        if seats != self._attending:  # a spectator may have taken the free seat
            self._attendance.close()
            self._attending = seats
            for seat in seats:
                self._attendance.enter_context(self._games.presence.attending(game.id, seat))

    async def _obey(self, message: str | bytes) -> None:
        try:
            request, before = _COMMAND.validate_json(message), self._sent_seq
            game = await run_command(self._games, self._game.id, self._socket, self._user, request)
        except ValidationError as error:
            self._refuse(malformed(error.errors()))
        except UserError as error:
            self._refuse(error)
        else:
            if before < self._sent_seq:
                self.outbox.excuse_message()
            else:  # a repeat still gets its answer
                self.outbox.send_text(state_message(game, self._user))

    def _refuse(self, error: UserError) -> None:
        self.outbox.send("error", detail=explain(self._socket, error), status=status_of(error))


@router.websocket("/api/games/{game_id}/live")
async def live(
    socket: WebSocket,
    game: VisibleGame,
    games: TheGames,
    revocations: TheRevocations,
    visitor: Visitor,
    address: Address,
) -> None:
    await games.site.limiter.count(Limit.SOCKETS_BY_ADDRESS, address)
    await _Watcher(socket, games, game, visitor).serve(revocations)


@router.websocket("/games/{game_id}/room")
async def room(
    socket: WebSocket,
    game: VisibleGame,
    games: TheGames,
    chat: ChatRooms,
    revocations: TheRevocations,
    visitor: Visitor,
    address: Address,
) -> None:
    site, presence = games.site, games.presence
    await site.limiter.count(Limit.SOCKETS_BY_ADDRESS, address)
    watcher = _Watcher(socket, games, game, visitor)
    stirred = asyncio.Event()

    async def report_room() -> None:
        while True:
            watcher.outbox.send(
                "room",
                present={seat: presence.sockets(game.id, seat) > 0 for seat in Seat},
                claim_in={
                    seat: site.settings.abandon_seconds - presence.away_seconds(game.id, seat)
                    for seat in Seat
                },
                spectators=presence.sockets(game.id, None),
                compiled=site.engines.compiled,
            )
            await wait_at_most(_PULSE_SECONDS, stirred)

    with (
        presence.changes.listening(game.id, lambda _: stirred.set()),
        site.engines.progress.listening("", lambda _: stirred.set()),
        chat.following(game, lambda lines: watcher.outbox.send("chat", lines=lines)),
    ):
        await watcher.serve(revocations, report_room)
