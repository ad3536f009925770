"""Turning every failure into a clear answer: a page for a browser, JSON for a program."""

from contextlib import suppress
from urllib.parse import urlencode

from fastapi import FastAPI, Request, WebSocket, WebSocketDisconnect
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, RedirectResponse, Response
from starlette.exceptions import HTTPException

from wuzi.game.decisions import TooManyOffers
from wuzi.i18n import N_, UserError
from wuzi.server.errors import SignInNeeded, TooMany, Unavailable, malformed, status_of
from wuzi.server.web.language import explain
from wuzi.server.web.rendering import render

POLICY_VIOLATION = 1008
TRY_AGAIN = 1013
_FOR_PROGRAMS = ("/api/", "/openapi", "/readyz", "/metrics", "/files/studies/")
_HTTP_MESSAGES = {
    404: N_("There is no such page."),
    405: N_("This address does not take that method."),
}


def refuse(request: Request, error: UserError, status: int | None = None) -> Response:
    response = _refusal(request, error, status or status_of(error))
    if isinstance(error, TooMany | TooManyOffers):
        response.headers["retry-after"] = str(error.seconds)
    return response


def _refusal(request: Request, error: UserError, status: int) -> Response:
    message = explain(request, error)
    if request.method != "GET" or request.url.path.startswith(_FOR_PROGRAMS):
        return JSONResponse({"detail": message}, status)
    if isinstance(error, SignInNeeded):
        wanted = f"{request.url.path}?{request.url.query}".removesuffix("?")
        return RedirectResponse(f"/login?{urlencode({'next': wanted})}", 303)
    return render(request, "error.html", status, message=message)


async def refuse_socket(socket: WebSocket, error: Exception) -> None:
    with suppress(WebSocketDisconnect):
        await socket.close(TRY_AGAIN if isinstance(error, Unavailable) else POLICY_VIOLATION)


async def _handle(connection: Request | WebSocket, error: Exception) -> Response | None:
    if isinstance(connection, WebSocket):
        await refuse_socket(connection, error)
        return None
    match error:
        case UserError():
            return refuse(connection, error)
        case RequestValidationError():
            return refuse(connection, malformed(error.errors()))
        case HTTPException():
            message = _HTTP_MESSAGES.get(error.status_code, N_("The request cannot be read."))
            response = refuse(connection, UserError(message), error.status_code)
            response.headers.update(error.headers or {})
            return response
    raise error


def handle_refusals(app: FastAPI) -> None:
    for kind in (UserError, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _handle)  # type: ignore[arg-type]
