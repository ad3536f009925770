"""Serving a socket after its route has returned.

While a route runs, FastAPI keeps its frames and exit stacks alive, which every idle socket would
pay for in memory. docs/benchmarks.md has the figure.
"""

from collections.abc import Awaitable, Callable

from fastapi import WebSocket
from starlette.types import ASGIApp, Receive, Scope, Send

from wuzi.i18n import UserError
from wuzi.server.web.error_responses import refuse_socket

Session = Callable[[WebSocket], Awaitable[None]]
_KEY = "wuzi.sessions"


def hand_over(socket: WebSocket, session: Session) -> None:
    """Call this instead of accepting the socket. It is accepted later, and given to `session`."""
    socket.scope[_KEY].append(session)


class Handover:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "websocket":
            return await self._app(scope, receive, send)
        sessions: list[Session] = []
        await self._app({**scope, _KEY: sessions}, receive, send)
        for session in sessions:
            socket = WebSocket(scope, receive, send)
            await socket.accept()
            try:
                await session(socket)
            except UserError as error:
                await refuse_socket(socket, error)
        return None
