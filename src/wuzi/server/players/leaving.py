"""Deleting an account. Opponents keep their games, without the name."""

import contextlib

from fastapi import APIRouter, Response
from pydantic import BaseModel
from sqlalchemy import Connection, delete

from wuzi.game import commands
from wuzi.game.decisions import Refusal
from wuzi.server.accounts import logins
from wuzi.server.accounts.access import Account
from wuzi.server.accounts.api import Text, confirm_password
from wuzi.server.accounts.revocations import TheRevocations
from wuzi.server.games.listing import find_games, played_by
from wuzi.server.games.model import Game
from wuzi.server.games.service import TheGames
from wuzi.server.shared.site import Address, TheSite
from wuzi.server.shared.tables import ONLINE, games, users

router = APIRouter(include_in_schema=False)


class Confirmation(BaseModel):
    password: Text


def erase(db: Connection, user_id: int) -> None:
    for own in played_by(user_id, ~ONLINE):
        db.execute(delete(games).where(own))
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

    def give_up(game: Game) -> commands.Command:
        action = commands.Resign() if game.state.begun else commands.Abort()
        return commands.SeatCommand(game.acting_seat(user), game.state.seq, action)

    unfinished = played_by(user.id, ONLINE, games.c.status != "over")
    for game in await site.db.read(lambda db: find_games(db, unfinished, limit=None)):
        with contextlib.suppress(Refusal):
            await service.run(game.id, give_up)
    await site.db.write(lambda db: erase(db, user.id))
    revocations.announce(user)
    response.delete_cookie(logins.COOKIE, httponly=True)
