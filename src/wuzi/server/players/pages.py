"""A player's profile, and the leaderboard."""

from typing import Any

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse
from sqlalchemy import Connection

from wuzi.rules import Rule
from wuzi.server.accounts import store as users
from wuzi.server.accounts.access import Visitor
from wuzi.server.games.listing import on_profile, page_of_games
from wuzi.server.ratings import store as ratings
from wuzi.server.web.rendering import PageNumber, render
from wuzi.server.web.site import TheSite

router = APIRouter(include_in_schema=False)


@router.get("/players/{name}")
async def profile(
    request: Request, name: str, site: TheSite, visitor: Visitor, page: PageNumber = 1
) -> HTMLResponse:
    def read(db: Connection) -> dict[str, Any]:
        player = users.require_by_name(db, name)
        standings = ratings.standings_of(db, player.id, site.clock.now())
        return {
            "player": player,
            "tally": users.tally_of(db, player.id),
            "standings": [(each, ratings.history(db, player.id, each.rule)) for each in standings],
            "page": page_of_games(db, page, on_profile(player.id, visitor)),
        }

    return render(request, "players/profile.html", **await site.db.read(read))


@router.get("/leaderboard")
async def leaderboard(request: Request, site: TheSite) -> HTMLResponse:
    now = site.clock.now()
    leaders = await site.db.read(lambda db: {rule: ratings.leaders(db, rule, now) for rule in Rule})
    return render(request, "players/leaderboard.html", leaders=leaders)
