"""What a load balancer and Prometheus ask."""

import secrets

from fastapi import APIRouter, Request, Response
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest

from wuzi.i18n import N_
from wuzi.server.errors import Damaged, Forbidden, Problem
from wuzi.server.games.service import TheGames
from wuzi.server.runtime.network import is_loopback
from wuzi.server.web.site import Address, TheSite

router = APIRouter(tags=["site"])


@router.get("/healthz")
async def health() -> dict[str, str]:
    return {"status": "ok"}


@router.get("/readyz", responses={503: {"model": Problem, "description": "It cannot write"}})
async def readiness(games: TheGames) -> dict[str, str]:
    """200 while this node can write to the database, and has found no damage in it.

    Without Redis the status is `degraded`, and still 200, because games go on.
    """
    await games.uptime.confirm()
    if games.site.db.damaged:
        raise Damaged
    return {"status": "ok" if games.site.peers.connected else "degraded"}


@router.get("/metrics", include_in_schema=False)
async def metrics(request: Request, site: TheSite, address: Address) -> Response:
    if token := site.settings.metrics_token:
        given = request.headers.get("authorization", "").encode()
        allowed = secrets.compare_digest(given, f"Bearer {token.get_secret_value()}".encode())
    else:
        is_direct = is_loopback(address) and "x-forwarded-for" not in request.headers
        allowed = is_direct and not site.settings.require_login
    if not allowed:
        raise Forbidden(N_("Only an admin may do that."))
    return Response(generate_latest(), media_type=CONTENT_TYPE_PLAIN_0_0_4)
