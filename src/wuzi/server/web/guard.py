"""What every request passes first: checks of its host, origin and size, and security headers."""

import asyncio
import re
import time
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from wuzi.i18n import N_, UserError
from wuzi.server.errors import Forbidden, NotFound, TooLarge, Unavailable
from wuzi.server.runtime import metrics
from wuzi.server.web.error_responses import POLICY_VIOLATION, refuse

MAX_MESSAGE_BYTES = 16_000
FILES = "/files"
"""Routes under this take a whole record or study as their body, and read it themselves."""

_HOST = re.compile(r"[A-Za-z0-9._:\[\]-]{0,260}")
# Before version 15.4, Safari does not count a site's own sockets as 'self'.
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self';"
    " connect-src 'self' {sockets}; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_HEADERS = {"x-content-type-options": "nosniff", "referrer-policy": "same-origin"}


def _is_host(text: str) -> bool:
    try:
        return bool(_HOST.fullmatch(text)) and urlsplit(f"//{text}").port != 0
    except ValueError:
        return False


def _is_foreign(headers: Headers) -> bool:
    """Browsers name the page's origin on every write and socket; other programs send none."""
    origin = headers.get("origin")
    return origin is not None and origin.partition("://")[2] != headers.get("host")


def _has_nul(scope: Scope) -> bool:
    """PostgreSQL raises an error for a NUL character, even in a search."""
    return "\0" in scope["path"] or b"%00" in scope["query_string"]


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            await self._guard_request(scope, receive, send)
        elif scope["type"] == "websocket" and (
            _is_foreign(Headers(scope=scope)) or _has_nul(scope)
        ):
            await send({"type": "websocket.close", "code": POLICY_VIOLATION})
        else:
            await self._app(scope, receive, send)

    async def _guard_request(self, scope: Scope, receive: Receive, send: Send) -> None:
        request, path = Request(scope, receive), scope["path"]
        host, started, answered = request.headers.get("host", ""), time.perf_counter(), False
        if not _is_host(host):
            return await JSONResponse({"detail": "Invalid Host header."}, 400)(scope, receive, send)

        async def send_guarded(message: Message) -> None:
            nonlocal answered
            if message["type"] == "http.response.start":
                answered = True
                metrics.REQUESTS.labels(message["status"]).observe(time.perf_counter() - started)
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                sockets = "" if "[" in host else f"ws://{host} wss://{host}"
                headers["content-security-policy"] = _POLICY.format(sockets=sockets)
                headers["cache-control"] = "no-cache" if path.startswith("/static/") else "no-store"
            await send(message)

        try:
            unread = await _admit(request)
        except UserError as error:
            return await refuse(request, error)(scope, receive, send_guarded)

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        try:
            await self._app(scope, replay, send_guarded)
        except asyncio.CancelledError:  # the node is stopping, and will wait no longer
            if not answered:
                stopping = Unavailable(N_("The site is restarting. Try again in a moment."))
                await refuse(request, stopping)(scope, receive, send_guarded)
        return None


async def _admit(request: Request) -> list[Message]:
    """Raise if the request must be refused. Return the body as messages, if it was read."""
    if request.method not in ("GET", "HEAD") and _is_foreign(request.headers):
        raise Forbidden(N_("This request came from another site."))
    if _has_nul(request.scope):
        raise NotFound(N_("There is no such page."))
    if request.scope["path"].startswith(f"{FILES}/"):
        return []
    body = b""
    try:
        async for chunk in request.stream():
            if len(body := body + chunk) > MAX_MESSAGE_BYTES:
                limit = MAX_MESSAGE_BYTES // 1000
                raise TooLarge(N_("The request is larger than {limit} kB."), limit=limit)
    except ClientDisconnect:
        raise UserError(N_("The request cannot be read.")) from None
    return [{"type": "http.request", "body": body}]
