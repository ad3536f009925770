"""What every request passes first: the Origin check, a size limit, and security headers."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from wuzi.i18n import N_, UserError
from wuzi.records import sgf
from wuzi.server.shared.errors import Forbidden, TooLarge
from wuzi.server.shared.refusals import POLICY_VIOLATION, refuse

MAX_MESSAGE_BYTES = 16_000
UPLOAD_PATH = "/games/upload"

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


async def _read_body(receive: Receive, limit: int) -> bytes | None:
    """The whole body, or None if it is too long or was cut short."""
    body = bytearray()
    while (message := await receive())["type"] == "http.request":
        body += message.get("body", b"")
        if len(body) > limit:
            break
        if not message.get("more_body"):
            return bytes(body)
    return None


def _too_large(path: str) -> UserError:
    if path == UPLOAD_PATH:
        return sgf.too_large()
    return TooLarge(N_("The request is larger than {limit} kB."), limit=MAX_MESSAGE_BYTES // 1000)


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            await self._guard_request(scope, receive, send)
        elif scope["type"] == "websocket" and _is_foreign(Headers(scope=scope)):
            await send({"type": "websocket.close", "code": POLICY_VIOLATION})
        else:
            await self._app(scope, receive, send)

    async def _guard_request(self, scope: Scope, receive: Receive, send: Send) -> None:
        request, path = Request(scope), scope["path"]

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                headers["cache-control"] = "no-cache" if path.startswith("/static/") else "no-store"
            await send(message)

        if request.method not in ("GET", "HEAD") and _is_foreign(request.headers):
            error = Forbidden(N_("This request came from another site."))
            return await refuse(request, error)(scope, receive, send_guarded)
        body = await _read_body(
            receive, sgf.MAX_BYTES if path == UPLOAD_PATH else MAX_MESSAGE_BYTES
        )
        if body is None:
            return await refuse(request, _too_large(path), 413)(scope, receive, send_guarded)
        unread: list[Message] = [{"type": "http.request", "body": body}]

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        return await self._app(scope, replay, send_guarded)
