"""What every request passes first: the Origin check, a size limit, and security headers."""

import time

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from wuzi.i18n import N_, UserError
from wuzi.records.tree import MAX_BYTES, too_large
from wuzi.server.shared import metrics
from wuzi.server.shared.errors import Forbidden, NotFound, TooLarge, computer_is_busy
from wuzi.server.shared.refusals import POLICY_VIOLATION, refuse

MAX_MESSAGE_BYTES = 16_000
FILES = "/files"
"""Routes under this take a whole record or study as their body."""
# A study in JSON can be larger than the file that it was read from.
_MAX_FILE_BYTES = 2 * MAX_BYTES
_MAX_BYTES_IN_MEMORY = 5 * _MAX_FILE_BYTES

_HEADERS = {
    "content-security-policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self';"
        " connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
}


def _is_foreign(headers: Headers) -> bool:
    """Browsers name the page's origin on every write and socket; other programs send none."""
    origin = headers.get("origin")
    return origin is not None and origin.partition("://")[2] != headers.get("host")


def _has_nul(scope: Scope) -> bool:
    """PostgreSQL cannot even search for one."""
    return "\0" in scope["path"] or b"%00" in scope["query_string"]


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._file_bytes_held = 0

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
        started = time.perf_counter()

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                metrics.REQUESTS.labels(message["status"]).observe(time.perf_counter() - started)
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                headers["cache-control"] = "no-cache" if path.startswith("/static/") else "no-store"
            await send(message)

        body, is_file = bytearray(), path.startswith(f"{FILES}/")
        try:
            try:
                await self._admit(request, body, is_file=is_file)
            except UserError as error:
                return await refuse(request, error)(scope, receive, send_guarded)
            unread: list[Message] = [{"type": "http.request", "body": bytes(body)}]

            async def replay() -> Message:
                return unread.pop() if unread else await receive()

            return await self._app(scope, replay, send_guarded)
        finally:
            self._file_bytes_held -= is_file * len(body)

    async def _admit(self, request: Request, body: bytearray, *, is_file: bool) -> None:
        """Read the request's body into `body`, or raise as soon as it is to be refused."""
        if request.method not in ("GET", "HEAD") and _is_foreign(request.headers):
            raise Forbidden(N_("This request came from another site."))
        if _has_nul(request.scope):
            raise NotFound(N_("There is no such page."))
        try:
            async for chunk in request.stream():
                body += chunk
                self._file_bytes_held += is_file * len(chunk)
                self._check_size(len(body), is_file=is_file)
        except ClientDisconnect:
            raise UserError(N_("The request cannot be read.")) from None

    def _check_size(self, size: int, *, is_file: bool) -> None:
        if not is_file and size > MAX_MESSAGE_BYTES:
            limit = MAX_MESSAGE_BYTES // 1000
            raise TooLarge(N_("The request is larger than {limit} kB."), limit=limit)
        if size > _MAX_FILE_BYTES:
            raise too_large()
        if is_file and self._file_bytes_held > _MAX_BYTES_IN_MEMORY:
            raise computer_is_busy()
