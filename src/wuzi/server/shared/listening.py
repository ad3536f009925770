"""Listening on a port."""

import errno
import socket
import sys
from contextlib import suppress

from wuzi.i18n import UserError
from wuzi.server.shared.network import is_wildcard, site_url

_OPEN_FILES = 65_536
_UNREAD_MILLISECONDS = 30_000


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise UserError(
                "Port {port} is already in use. If wuzi is running, open {url};"
                " otherwise choose another port with --port.",
                port=port,
                url=site_url("127.0.0.1" if is_wildcard(host) else host, port),
            ) from None
        raise UserError(
            "Cannot listen on {host}:{port}: {cause}.", host=host, port=port, cause=error.strerror
        ) from None
    # Accepted sockets inherit this. Without it, a small reply can wait 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if sys.platform == "linux":  # closing waits for unsent data, which a client may never read
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _UNREAD_MILLISECONDS)
    return listener


def allow_many_sockets() -> None:
    """Most systems start a process with room for about a thousand."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(_OPEN_FILES, hard)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
