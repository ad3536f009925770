"""Clearing away what people have left behind. Saved games and studies in use are never touched."""

import asyncio
import contextlib
from functools import partial

from sqlalchemy import ColumnElement, Connection, and_, delete, exists, or_, select

from wuzi.game import commands
from wuzi.server.accounts.logins import LIFETIME_SECONDS
from wuzi.server.db.tables import ONLINE, SEAT_COLUMNS, games, logins, puzzles, studies, users
from wuzi.server.errors import Conflict, Damaged, NotFound
from wuzi.server.games.service import Games
from wuzi.server.players.deletion import erase
from wuzi.server.runtime.background import repeat
from wuzi.server.study import downloads

_DAY = 86_400
_IDLE_SECONDS = {"waiting": 7 * _DAY, "playing": 30 * _DAY}
_EMPTY_GUEST_SECONDS = 30 * _DAY
_ROUND_SECONDS = 3_600
_FIRST_ROUND_SECONDS = 3
_MOST_A_ROUND = 20_000


def _is_forgotten_guest(now: float) -> ColumnElement[bool]:
    """Nobody can sign in as this guest any more, or nobody has a reason to."""

    def visited_since(moment: float) -> ColumnElement[bool]:
        renewed = logins.c.expires_at > moment + LIFETIME_SECONDS
        return exists().where(logins.c.user_id == users.c.id, renewed)

    owners = (*SEAT_COLUMNS.values(), studies.c.user_id, puzzles.c.user_id)
    has_things = or_(*(exists().where(owner == users.c.id) for owner in owners))
    lately = now - _EMPTY_GUEST_SECONDS
    return and_(
        users.c.name_key.is_(None),
        users.c.created_at < lately,
        ~visited_since(lately),
        ~and_(has_things, visited_since(now - LIFETIME_SECONDS)),
    )


def _erase_if_forgotten(db: Connection, user_id: int, now: float) -> None:
    if db.scalar(select(users.c.id).where(users.c.id == user_id, _is_forgotten_guest(now))):
        erase(db, user_id)


async def _end_idle_games(service: Games, status: str, idle_since: float) -> None:
    idle = (ONLINE, games.c.status == status, games.c.updated_at < idle_since)
    query = select(games.c.id).where(*idle).limit(_MOST_A_ROUND)
    for game_id in await service.site.db.read(lambda db: db.scalars(query).all(), slow=True):
        with contextlib.suppress(Conflict, Damaged, NotFound):
            await service.run(game_id, lambda _: commands.EndIfIdle(idle_since))


async def _tidy(service: Games) -> None:
    database, now = service.site.db, service.site.clock.now()
    for status, seconds in _IDLE_SECONDS.items():
        await _end_idle_games(service, status, now - seconds)
    guests = select(users.c.id).where(_is_forgotten_guest(now)).limit(_MOST_A_ROUND)
    for user_id in await database.read(lambda db: db.scalars(guests).all(), slow=True):
        await database.write(partial(_erase_if_forgotten, user_id=user_id, now=now))
    await database.write(lambda db: db.execute(delete(logins).where(logins.c.expires_at < now)))
    await database.write(partial(downloads.drop_expired, now=now))


async def enforce_retention(service: Games) -> None:
    await service.site.clock.wait(_FIRST_ROUND_SECONDS)
    at_once = asyncio.Event()
    at_once.set()
    await repeat(service.site.clock, partial(_tidy, service), _ROUND_SECONDS, at_once)
