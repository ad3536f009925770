"""Deleting an account. Opponents keep their games, without the name."""

import contextlib
from collections.abc import Sequence

from fastapi import APIRouter, Response
from pydantic import BaseModel
from sqlalchemy import Connection, delete, or_, select

from wuzi.game import commands
from wuzi.game.decisions import Refusal
from wuzi.i18n import N_, UserError
from wuzi.rules.position import Position
from wuzi.server.accounts import logins
from wuzi.server.accounts.access import Account
from wuzi.server.accounts.api import Text, confirm_password
from wuzi.server.accounts.revocations import TheRevocations
from wuzi.server.accounts.users import is_last_admin
from wuzi.server.db.tables import ONLINE, SEAT_COLUMNS, games, reviews, users
from wuzi.server.errors import Conflict
from wuzi.server.games import store
from wuzi.server.games.listing import find_games, played_by
from wuzi.server.games.model import Game
from wuzi.server.games.service import TheGames
from wuzi.server.web.site import Address, TheSite

router = APIRouter(include_in_schema=False)


class Confirmation(BaseModel):
    password: Text


def _unowned_reviews(db: Connection, user_id: int) -> list[str]:
    """Release 0.1.0 did not note who asked for a review, so the user's games must show it."""
    if not db.scalar(select(reviews.c.position_key).filter_by(user_id=None).limit(1)):
        return []
    private = select(games.c.id).where(or_(*played_by(user_id, ~ONLINE)))
    keys = []
    for game_id in db.scalars(private).all():
        with contextlib.suppress(UserError):
            keys.append(Position.of(store.load(db, game_id).state.board).key)
    return keys


def erase(db: Connection, user_id: int, review_keys: Sequence[str] = ()) -> None:
    """A game stays only where it has another player."""
    for seat, seated in SEAT_COLUMNS.items():
        alone = or_(~ONLINE, SEAT_COLUMNS[seat.other].is_(None))
        db.execute(delete(games).where(seated == user_id, alone))
    for key in review_keys:
        db.execute(delete(reviews).filter_by(position_key=key, user_id=None))
    db.execute(delete(users).where(users.c.id == user_id))


@router.post("/account/delete", status_code=204)
async def delete_account(
    form: Confirmation,
    response: Response,
    site: TheSite,
    service: TheGames,
    revocations: TheRevocations,
    user: Account,
    address: Address,
) -> None:
    await confirm_password(site, address, user, form.password)
    if await site.db.read(lambda db: is_last_admin(db, user)):
        raise Conflict(N_("You are this site's only admin. Make somebody else an admin first."))

    def give_up(game: Game) -> commands.Command:
        action = commands.Resign() if game.state.begun else commands.Abort()
        return commands.SeatCommand(game.acting_seat(user), game.state.seq, action)

    unfinished = played_by(user.id, ONLINE, games.c.status != "over")
    for game in await site.db.read(lambda db: find_games(db, unfinished, limit=None)):
        with contextlib.suppress(Refusal):
            await service.run(game.id, give_up)
    keys = await site.db.read(lambda db: _unowned_reviews(db, user.id), slow=True)
    await site.db.write(lambda db: erase(db, user.id, keys))
    revocations.announce(user)
    response.delete_cookie(logins.COOKIE, httponly=True)
