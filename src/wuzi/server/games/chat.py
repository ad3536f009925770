"""Chat between the players of an online game. Spectators can read it, but cannot prompt."""

import time
import unicodedata
from typing import Annotated, TypedDict

from fastapi import APIRouter, Depends
from fastapi.requests import HTTPConnection
from pydantic import BaseModel, Field
from sqlalchemy import Connection, insert, select

from wuzi.game.setup import Seat
from wuzi.i18n import N_, UserError
from wuzi.server.accounts.access import SignedIn
from wuzi.server.accounts.users import User
from wuzi.server.games.actions import VisibleGame
from wuzi.server.games.model import Game
from wuzi.server.shared.bus import Bus
from wuzi.server.shared.errors import Forbidden
from wuzi.server.shared.limits import Limit
from wuzi.server.shared.site import Site
from wuzi.server.shared.tables import chat

router = APIRouter(include_in_schema=False)

MAX_LINE = 300
_SHOWN_LINES = 100


class ChatLine(TypedDict):
    id: int
    seat: Seat | None
    text: str


class Remark(BaseModel):
    text: str = Field(max_length=10 * MAX_LINE)


def read_chat(db: Connection, game: Game) -> list[ChatLine]:
    query = select(chat).where(chat.c.game_id == game.id).order_by(chat.c.id.desc())
    seats = {player.id: seat for seat, player in game.players.items()}
    rows = db.execute(query.limit(_SHOWN_LINES)).all()
    return [ChatLine(id=row.id, seat=seats.get(row.user_id), text=row.text) for row in rows[::-1]]


class Chat:
    def __init__(self, site: Site) -> None:
        self._site = site
        self.lines: Bus[ChatLine] = Bus()
        """By game id."""

    def is_open(self, game: Game) -> bool:
        return self._site.settings.chat and game.state.setup.online

    async def history(self, game: Game) -> list[ChatLine]:
        return (
            await self._site.db.read(lambda db: read_chat(db, game)) if self.is_open(game) else []
        )

    async def say(self, game: Game, user: User, words: str) -> None:
        seat = game.acting_seat(user)
        if not self.is_open(game):
            raise Forbidden(N_("Chat is switched off."))
        printable = (each if unicodedata.category(each) != "Cc" else " " for each in words)
        text = " ".join("".join(printable).split())
        if not 1 <= len(text) <= MAX_LINE:
            raise UserError(N_("A message has 1 to {limit} characters."), limit=MAX_LINE)
        self._site.limiter.count(Limit.CHAT_BY_USER, user.id)
        line = insert(chat).values(game_id=game.id, user_id=user.id, text=text, at=time.time())
        key = await self._site.db.write(lambda db: db.execute(line).inserted_primary_key)
        assert key
        self.lines.publish(game.id, ChatLine(id=key[0], seat=seat, text=text))


async def _chat(connection: HTTPConnection) -> Chat:
    rooms: Chat = connection.app.state.chat
    return rooms


ChatRooms = Annotated[Chat, Depends(_chat)]


@router.post("/games/{game_id}/chat", status_code=204)
async def say(remark: Remark, user: SignedIn, game: VisibleGame, rooms: ChatRooms) -> None:
    await rooms.say(game, user, remark.text)
