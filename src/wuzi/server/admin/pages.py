"""The user table and the game log."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Request
from fastapi.responses import HTMLResponse, RedirectResponse
from pydantic import BaseModel
from sqlalchemy import Connection

from wuzi.i18n import N_, UserError
from wuzi.server.accounts import passwords
from wuzi.server.accounts import store as users
from wuzi.server.accounts.access import Admin, admin
from wuzi.server.accounts.revocations import TheRevocations
from wuzi.server.admin.history import history_of
from wuzi.server.admin.log import LogFilter
from wuzi.server.chat.store import read_chat
from wuzi.server.games.listing import page_of_games, summary_of
from wuzi.server.web.rendering import PAGE_SIZE, PageNumber, page_of, render
from wuzi.server.web.site import TheSite

router = APIRouter(prefix="/admin", include_in_schema=False, dependencies=[Depends(admin)])


class StateChange(BaseModel):
    disabled: bool


@router.get("")
@router.get("/")
async def admin_home() -> RedirectResponse:
    return RedirectResponse("/admin/users", 302)


@router.get("/users")
async def user_table(
    request: Request,
    site: TheSite,
    search: Annotated[str, Query(max_length=100)] = "",
    page: PageNumber = 1,
) -> HTMLResponse:
    offset = (page - 1) * PAGE_SIZE
    found = await site.db.read(lambda db: users.search(db, search, offset, PAGE_SIZE + 1))
    return render(request, "admin/users.html", page=page_of(found, page), search=search)


@router.put("/users/{name}/state", status_code=204)
async def change_state(
    name: str, form: StateChange, site: TheSite, caller: Admin, revocations: TheRevocations
) -> None:
    user = await site.db.read(lambda db: users.require_by_name(db, name))
    if user.id == caller.id:
        raise UserError(N_("You cannot disable your own account."))
    await site.db.write(lambda db: users.set_disabled(db, user.id, disabled=form.disabled))
    revocations.announce(user)


@router.post("/users/{name}/password")
async def reset_password(name: str, site: TheSite, revocations: TheRevocations) -> dict[str, str]:
    user = await site.db.read(lambda db: users.require_by_name(db, name))
    password = passwords.temporary_password()
    password_hash = await passwords.hash_password(password)
    await site.db.write(lambda db: users.set_password(db, user.id, password_hash))
    revocations.announce(user)
    return {"password": password}


@router.get("/games")
async def game_log(
    request: Request, site: TheSite, wanted: Annotated[LogFilter, Query()]
) -> HTMLResponse:
    page = await site.db.read(lambda db: page_of_games(db, wanted.page, wanted.selection(db)))
    return render(request, "admin/games.html", page=page, wanted=wanted)


@router.get("/games/{game_id}")
async def game_events(request: Request, game_id: str, site: TheSite) -> HTMLResponse:
    def read(db: Connection) -> dict[str, Any]:
        return {
            "events": history_of(db, game_id),
            "chat": read_chat(db, game_id, limit=None),
            "game": summary_of(db, game_id),
        }

    return render(request, "admin/events.html", **await site.db.read(read))
