"""Listening on a port, and saying where."""

import asyncio
import errno
import gc
import signal
import socket
import sys
import threading
import webbrowser
from contextlib import suppress

from wuzi.i18n import UserError
from wuzi.server.shared.engines import Engines
from wuzi.server.shared.network import is_wildcard, reachable_hosts, site_url
from wuzi.server.shared.settings import Settings

_PING_SECONDS = 10
_SHUTDOWN_SECONDS = 3
_PROGRESS_STEPS = 5
# How long a busy thread may keep the event loop waiting. Python's default is five times this.
_THREAD_TURN_SECONDS = 0.001


def _listen(host: str, port: int) -> socket.socket:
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
    return listener


def _greeting(settings: Settings, url: str) -> str:
    lines = [f"wuzi is at {url}"]
    for host in reachable_hosts(settings.host):
        lines.append(f"Other devices can open {site_url(host, settings.port)}")
    if len(lines) == 1 and not is_wildcard(settings.host):
        lines.append("Only this machine can reach it. To let others in, add --host 0.0.0.0")
    return "\n".join([*lines, f"Games are kept in {settings.data_dir}. Ctrl-C stops the site."])


def serve(settings: Settings, *, open_browser: bool) -> None:
    # uvicorn shuts down on these signals, and then raises them again. Both should end quietly.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with _listen(settings.host, settings.port) as listener, suppress(KeyboardInterrupt):
        settings.port = listener.getsockname()[1]
        asyncio.run(_run(settings, listener, open_browser=open_browser))


async def _run(settings: Settings, listener: socket.socket, *, open_browser: bool) -> None:
    gc.disable()  # importing makes much, and frees little
    engines = Engines(settings.engine_workers)
    async with engines.running():
        # Only now, so that the first worker loads while these do.
        import uvicorn

        from wuzi.server.app import create_app
        from wuzi.server.shared.guard import MAX_MESSAGE_BYTES

        config = uvicorn.Config(
            create_app(settings, engines),
            log_level="warning",
            ws="websockets-sansio",
            ws_max_size=MAX_MESSAGE_BYTES,
            ws_per_message_deflate=False,  # it doubles the memory of a socket
            ws_ping_interval=_PING_SECONDS,
            ws_ping_timeout=_PING_SECONDS,
            timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
        )
        url = site_url("127.0.0.1" if is_wildcard(settings.host) else settings.host, settings.port)
        print(_greeting(settings, url), flush=True)
        if open_browser:  # the port already listens, so the browser just waits its turn
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        gc.freeze()  # a full collection of all that was imported would stall every game
        gc.enable()
        sys.setswitchinterval(_THREAD_TURN_SECONDS)
        with engines.progress.listening("", _CompileReport()):
            await uvicorn.Server(config).serve([listener])


class _CompileReport:
    def __init__(self) -> None:
        self._step = -1

    def __call__(self, compiled: float) -> None:
        step = int(compiled * _PROGRESS_STEPS)
        if step > self._step and (self._step >= 0 or compiled < 1):
            print(f"Compiling the engine, once: {step / _PROGRESS_STEPS:.0%}", flush=True)
            self._step = step
