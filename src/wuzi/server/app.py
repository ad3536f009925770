"""Putting the site together."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from importlib.metadata import version
from pathlib import Path
from typing import Any

from fastapi import Depends, FastAPI
from fastapi.staticfiles import StaticFiles

from wuzi.server.accounts import api as accounts_api
from wuzi.server.accounts import pages as accounts_pages
from wuzi.server.accounts.access import admitted
from wuzi.server.accounts.revocations import Revocations
from wuzi.server.admin import health
from wuzi.server.admin import pages as admin_pages
from wuzi.server.errors import Problem, Unavailable
from wuzi.server.games import api as games_api
from wuzi.server.games import chat, files, live
from wuzi.server.games import pages as games_pages
from wuzi.server.games.computer import Computer
from wuzi.server.games.service import Games
from wuzi.server.games.sweeper import DeadlineSweeper
from wuzi.server.lobby import pages as lobby_pages
from wuzi.server.lobby.challenges import Lobby
from wuzi.server.players import deletion
from wuzi.server.players import pages as players_pages
from wuzi.server.players.retention import enforce_retention
from wuzi.server.puzzles import pages as puzzles_pages
from wuzi.server.runtime.background import in_background
from wuzi.server.study import files as study_files
from wuzi.server.study import live as study_live
from wuzi.server.study import pages as study_pages
from wuzi.server.study.analyst import Analyst
from wuzi.server.web.error_responses import handle_refusals
from wuzi.server.web.guard import Guard
from wuzi.server.web.handover import Handover
from wuzi.server.web.site import Site
from wuzi.server.web.uploads import Uploads

# The Windows registry may give these other types, and browsers then refuse the files.
for _suffix, _type in {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
}.items():
    mimetypes.add_type(_type, _suffix)

OPEN_TO_ALL = (health.router, accounts_api.entrance, accounts_pages.entrance)
BEHIND_THE_GATE = (
    accounts_api.router,
    accounts_pages.router,
    games_api.router,
    games_pages.router,
    files.router,
    live.router,
    chat.router,
    lobby_pages.router,
    players_pages.router,
    deletion.router,
    admin_pages.router,
    study_pages.router,
    study_files.router,
    study_live.router,
    puzzles_pages.router,
)


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    games: Games = app.state.games
    revocations: Revocations = app.state.revocations
    sweeper = DeadlineSweeper(games, app.state.computer)
    with suppress(Unavailable):
        await sweeper.resume_clocks()
    parts = (sweeper, games.cache, games.presence, games.arrivals, revocations, app.state.chat)
    with revocations.users.listening("", games.cache.refresh_games_of):
        async with in_background(enforce_retention(games), *(part.run() for part in parts)):
            yield
    await app.state.uploads.close()
    await games.site.db.close()


def create_app(site: Site) -> FastAPI:
    app = FastAPI(
        title="wuzi",
        version=version("wuzi"),
        lifespan=_lifespan,
        openapi_url=None,  # served below, behind the gate
        redirect_slashes=False,
        responses={"4XX": {"model": Problem, "description": "Refused; nothing has changed"}},
    )
    app.state.revocations = Revocations(site)
    app.state.site, app.state.chat, app.state.games = site, chat.Chat(site), Games(site)
    app.state.lobby, app.state.analyst = Lobby(app.state.games), Analyst(app.state.games)
    app.state.computer, app.state.uploads = Computer(app.state.games), Uploads(site.limiter)
    app.add_middleware(Handover)
    app.add_middleware(Guard)
    handle_refusals(app)
    gate = [Depends(admitted)]
    for router in OPEN_TO_ALL:
        app.include_router(router)
    for router in BEHIND_THE_GATE:
        app.include_router(router, dependencies=gate)

    @app.get("/openapi.json", include_in_schema=False, dependencies=gate)
    async def describe() -> dict[str, Any]:
        return app.openapi()

    app.mount("/static", StaticFiles(directory=Path(__file__).with_name("static")))
    return app
