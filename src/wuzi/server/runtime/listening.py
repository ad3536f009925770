"""Listening on a port."""

import errno
import socket
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from wuzi.i18n import UserError
from wuzi.server.runtime.network import is_wildcard, local_url

_OPEN_FILES = 65_536
_UNACKNOWLEDGED_MILLISECONDS = 30_000


@contextmanager
def listen(host: str, port: int) -> Iterator[list[socket.socket]]:
    """`::` gets an IPv4 socket too, on the same port.

    On one socket for both, IPv4 clients would appear as `::ffff:…`, and match no trusted proxy.
    """
    with ExitStack() as cleanup:
        listeners = [cleanup.enter_context(_open(host, port))]
        if ":" in host and is_wildcard(host):
            port = listeners[0].getsockname()[1]
            listeners.append(cleanup.enter_context(_open("0.0.0.0", port)))
        yield listeners


def _open(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except TypeError:  # how Python says that it cannot encode the name
        raise UserError("{host} is neither a host's name nor an address.", host=host) from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise UserError(
                "Port {port} is already in use. If wuzi is running, open {url};"
                " otherwise choose another port with --port.",
                port=port,
                url=local_url(host, port),
            ) from None
        raise UserError(
            "Cannot listen on {host}:{port}: {cause}.", host=host, port=port, cause=error.strerror
        ) from None
    # Accepted sockets inherit this. Without it, a small reply can wait 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if sys.platform == "linux":  # closing waits for unsent data, which a client may never read
        listener.setsockopt(
            socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _UNACKNOWLEDGED_MILLISECONDS
        )
    return listener


def allow_many_sockets() -> None:
    """Most systems start a process with room for about a thousand."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(_OPEN_FILES, hard)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
