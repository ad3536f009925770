"""Serving a socket after its route has returned.

The frames and exit stacks of FastAPI's routing would be a third of an idle socket's memory.
"""

from collections.abc import Awaitable, Callable

from fastapi import WebSocket
from starlette.types import ASGIApp, Receive, Scope, Send

from wuzi.i18n import UserError
from wuzi.server.web.error_responses import refuse_socket

Session = Callable[[WebSocket], Awaitable[None]]
_KEY = "wuzi.sessions"


def hand_over(socket: WebSocket, session: Session) -> None:
    """For a route that has not accepted its socket. `session` gets it, accepted."""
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
