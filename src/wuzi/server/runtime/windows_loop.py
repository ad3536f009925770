"""The event loop on Windows, where only the proactor loop can run engine workers.

As Python ships it, that loop closes the listening socket if one connection is reset while it is
being accepted: https://github.com/python/cpython/issues/93821
"""

import asyncio
import logging
import socket
import sys
from collections.abc import Coroutine
from typing import Any

assert sys.platform == "win32"

_log = logging.getLogger(__name__)

# ERROR_UNEXP_NET_ERR, ERROR_NETNAME_DELETED and WSAENOTCONN, of which none is a ConnectionError.
_PEER_HAS_GONE = (59, 64, 10057)
_RETRY_SECONDS = 1


def _is_reset(error: object) -> bool:
    return isinstance(error, ConnectionError) or getattr(error, "winerror", 0) in _PEER_HAS_GONE


class _Proactor(asyncio.IocpProactor):
    def accept(self, listener: socket.socket) -> asyncio.Future[Any]:
        return asyncio.ensure_future(self._accept_a_live_one(listener))

    async def _accept_a_live_one(self, listener: socket.socket) -> Any:
        while True:
            try:
                return await super().accept(listener)
            except OSError as error:
                if listener.fileno() == -1:
                    raise
                if not _is_reset(error):
                    _log.error("A connection could not be accepted: %r.", error)
                    await asyncio.sleep(_RETRY_SECONDS)


def _report_unless_reset(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """The loop would log a traceback for a reset, while accepting and again while closing."""
    if not _is_reset(context.get("exception")):
        loop.default_exception_handler(context)


def run(work: Coroutine[Any, Any, None]) -> None:
    with asyncio.Runner(loop_factory=lambda: asyncio.ProactorEventLoop(_Proactor())) as runner:
        runner.get_loop().set_exception_handler(_report_unless_reset)
        runner.run(work)
