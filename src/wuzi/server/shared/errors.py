"""Refusals, and the HTTP status of each."""

from collections.abc import Sequence
from typing import Any

from pydantic import BaseModel

from wuzi.game.decisions import Refusal, TooManyOffers
from wuzi.i18n import N_, UserError
from wuzi.records.tree import FileTooLarge


class SignInNeeded(UserError):
    pass


class Forbidden(UserError):
    pass


class NotFound(UserError):
    pass


class Conflict(UserError):
    pass


class TooLarge(UserError):
    pass


class Malformed(UserError):
    pass


class TooMany(UserError):
    pass


class Unavailable(UserError):
    pass


_STATUSES: dict[type, int] = {
    UserError: 400,
    SignInNeeded: 401,
    Forbidden: 403,
    NotFound: 404,
    Conflict: 409,
    Refusal: 409,
    TooLarge: 413,
    FileTooLarge: 413,
    Malformed: 422,
    TooMany: 429,
    TooManyOffers: 429,
    Unavailable: 503,
}


class Problem(BaseModel):
    detail: str
    """Why, in the caller's language."""


def status_of(error: UserError) -> int:
    return next(_STATUSES[kind] for kind in type(error).__mro__ if kind in _STATUSES)


def malformed(errors: Sequence[Any]) -> Malformed:
    """From pydantic's errors."""
    field = ".".join(str(part) for part in errors[0]["loc"] if part != "body") or "body"
    cause = f"{field}: {errors[0]['msg']}"[:300].encode(errors="replace").decode()
    return Malformed(N_("The request is not valid ({cause})."), cause=cause)


def database_unavailable() -> Unavailable:
    return Unavailable(N_("The site cannot reach its database. Nothing was changed; try again."))
