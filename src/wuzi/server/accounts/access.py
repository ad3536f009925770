"""Who is calling, as dependencies of increasing strictness."""

import asyncio
import contextlib
from typing import Annotated

from fastapi import Depends
from fastapi.requests import HTTPConnection
from sqlalchemy.exc import OperationalError

from wuzi.i18n import N_
from wuzi.server.accounts.logins import find_user
from wuzi.server.accounts.users import User
from wuzi.server.shared.errors import Forbidden, SignInNeeded
from wuzi.server.shared.site import Site, TheSite

# `wuzi users` revokes logins from another process, which no message announces.
_RECHECK_SECONDS = 15


async def _visitor(connection: HTTPConnection, site: TheSite) -> User | None:
    user = connection.state.user = await find_user(site.db, connection)
    return user


Visitor = Annotated[User | None, Depends(_visitor)]


async def signed_in(user: Visitor) -> User:
    if not user:
        raise SignInNeeded(N_("Sign in first."))
    return user


async def account(user: Visitor) -> User:
    if not (user and user.name):
        raise SignInNeeded(N_("Log in to an account first."))
    return user


async def admin(user: Annotated[User, Depends(account)]) -> User:
    if not user.admin:
        raise Forbidden(N_("Only an admin may do that."))
    return user


async def admitted(site: TheSite, user: Visitor) -> None:
    """The gate of a site that requires a login."""
    if site.settings.require_login:
        await account(user)


SignedIn = Annotated[User, Depends(signed_in)]
Account = Annotated[User, Depends(account)]
Admin = Annotated[User, Depends(admin)]


async def until_revoked(site: Site, connection: HTTPConnection, user: User | None) -> None:
    """Returns once the login with which a socket was opened has ended."""
    suspicion = asyncio.Event()
    if not user:
        await suspicion.wait()
        return
    with site.revocations.listening(str(user.id), lambda _: suspicion.set()):
        while True:
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(suspicion.wait(), _RECHECK_SECONDS)
            suspicion.clear()
            with contextlib.suppress(OperationalError):
                if not await find_user(site.db, connection):
                    return
