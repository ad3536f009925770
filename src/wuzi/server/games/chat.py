"""Chat between the players of an online game. Spectators of a game from the lobby can read it."""

import asyncio
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Annotated, TypedDict

from fastapi import APIRouter
from pydantic import BaseModel, Field
from sqlalchemy import Connection, bindparam, func, insert, select

from wuzi.game.seats import Seat
from wuzi.i18n import N_, UserError
from wuzi.server.accounts.access import SignedIn
from wuzi.server.accounts.users import User
from wuzi.server.db.tables import chat, games
from wuzi.server.errors import Forbidden
from wuzi.server.games.actions import VisibleGame
from wuzi.server.games.model import Game
from wuzi.server.pubsub.bus import Bus
from wuzi.server.pubsub.peers import Topic
from wuzi.server.runtime.background import Backlog, repeat
from wuzi.server.web.limits import Limit
from wuzi.server.web.site import Site, app_part

router = APIRouter(include_in_schema=False)

MAX_LINE = 300
_SHOWN_LINES = 100
_POLL_SECONDS = 4

_LATEST = (
    select(chat, games.c.first_id, games.c.second_id)
    .join_from(chat, games)
    .where(chat.c.game_id == bindparam("id"))
    .order_by(chat.c.id.desc())
)
_COUNTS = (
    select(chat.c.game_id, func.count())
    .where(chat.c.game_id.in_(bindparam("keys")))
    .group_by(chat.c.game_id)
)


class ChatLine(TypedDict):
    id: int
    seat: Seat | None
    text: str
    at: float


class Remark(BaseModel):
    text: str = Field(max_length=10 * MAX_LINE)


def read_chat(db: Connection, game_id: str, limit: int | None = _SHOWN_LINES) -> list[ChatLine]:
    rows = db.execute(_LATEST.limit(limit), {"id": game_id}).all()[::-1]
    seats = {getattr(row, f"{seat}_id"): seat for row in rows[:1] for seat in Seat}
    return [
        ChatLine(id=row.id, seat=seats.get(row.user_id), text=row.text, at=row.at) for row in rows
    ]


class Chat:
    """Lines reach a socket from the database alone, so that lost news loses none."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self._histories: Bus[list[ChatLine]] = Bus()
        self._counts: dict[str, int] = {}
        self._outdated = Backlog(self._reload)

    def is_open_to(self, game: Game, user: User | None) -> bool:
        may_read = game.listed or game.seats_of(user) or (user and user.admin)
        return bool(self._site.settings.chat and game.state.policy.online and may_read)

    @contextmanager
    def following(
        self, game: Game, user: User | None, show: Callable[[list[ChatLine]], None]
    ) -> Iterator[None]:
        """`show` gets the latest lines at once, and whenever one is added or erased."""
        shown: list[int] | None = None

        def show_news(lines: list[ChatLine]) -> None:
            nonlocal shown
            if shown != (ids := [line["id"] for line in lines]):
                shown = ids
                show(lines)

        if not self.is_open_to(game, user):
            yield
            return
        self._counts.setdefault(game.id, 0)
        try:
            with self._histories.listening(game.id, show_news):
                self._doubt(game.id)
                yield
        finally:
            if game.id not in self._histories.topics:
                del self._counts[game.id]

    async def run(self) -> None:
        with self._site.peers.inbox.listening(Topic.CHAT, self._doubt):
            await asyncio.gather(
                self._outdated.run(), repeat(self._site.clock, self._poll, _POLL_SECONDS)
            )

    def _doubt(self, game_id: str) -> None:
        if game_id in self._counts:
            self._outdated.add(game_id)

    async def _reload(self, game_id: str) -> None:
        lines = await self._site.db.read(partial(read_chat, game_id=game_id))
        if game_id in self._counts and len(lines) < _SHOWN_LINES:
            self._counts[game_id] = len(lines)
        self._histories.publish(game_id, lines)

    async def _poll(self) -> None:
        counts = dict.fromkeys(self._counts, 0)
        for game_id, count in await self._site.db.read_by_keys(_COUNTS, counts):
            counts[game_id] = count
        for game_id, count in counts.items():
            if self._counts.get(game_id, count) != count:
                self._counts[game_id] = count
                self._doubt(game_id)

    async def say(self, game: Game, user: User, words: str) -> None:
        game.acting_seat(user)
        if not self.is_open_to(game, user):
            raise Forbidden(N_("Chat is switched off."))
        printable = (each if unicodedata.category(each) != "Cc" else " " for each in words)
        text = " ".join("".join(printable).split())
        if not 1 <= len(text) <= MAX_LINE:
            raise UserError(N_("A message has 1 to {limit} characters."), limit=MAX_LINE)
        await self._site.limiter.count(Limit.CHAT_BY_USER, user.id)
        now = self._site.clock.now()
        line = insert(chat).values(game_id=game.id, user_id=user.id, text=text, at=now)
        await self._site.db.write(lambda db: db.execute(line))
        self._doubt(game.id)
        self._site.peers.publish(Topic.CHAT, game.id)


ChatRooms = Annotated[Chat, app_part("chat")]


@router.post("/games/{game_id}/chat", status_code=204)
async def say(remark: Remark, user: SignedIn, game: VisibleGame, rooms: ChatRooms) -> None:
    await rooms.say(game, user, remark.text)
