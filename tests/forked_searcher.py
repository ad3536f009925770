"""Lets a site under test fork its searcher, which would otherwise take seconds to load Numba."""

import asyncio
import os
import signal
import sys
import threading
import traceback

from wuzi.server.workers import engine_process

_start_afresh = asyncio.create_subprocess_exec


async def start_process(*command, **streams):
    """Replaces `asyncio.create_subprocess_exec`."""
    if command[-1] != "search":
        return await _start_afresh(*command, **streams)
    (their_input, our_output), (our_input, their_output) = os.pipe(), os.pipe()
    if not (pid := os.fork()):
        _become_searcher(their_input, their_output)
    os.close(their_input)
    os.close(their_output)
    loop, reader = asyncio.get_running_loop(), asyncio.StreamReader()
    protocol = asyncio.StreamReaderProtocol
    await loop.connect_read_pipe(lambda: protocol(reader), os.fdopen(our_input, "rb"))
    pipe = await loop.connect_write_pipe(
        lambda: protocol(asyncio.StreamReader()), os.fdopen(our_output, "wb")
    )
    return _Searcher(pid, asyncio.StreamWriter(*pipe, None, loop), reader)


def _become_searcher(stdin, stdout):
    try:
        signal.set_wakeup_fd(-1)
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        os.dup2(stdin, 0)
        os.dup2(stdout, 1)
        os.closerange(3, os.sysconf("SC_OPEN_MAX"))
        sys.stdout = os.fdopen(1, "w", encoding="utf-8")
        engine_process.main(searches=True)
    except BaseException:
        traceback.print_exc()
    os._exit(1)


class _Searcher:
    """As much of asyncio's `Process` as the engine pool uses."""

    def __init__(self, pid, stdin, stdout):
        self.pid, self.stdin, self.stdout = pid, stdin, stdout
        self._reaper = threading.Thread(target=os.waitpid, args=(pid, 0), daemon=True)
        self._reaper.start()

    def kill(self):
        if self._reaper.is_alive():
            os.kill(self.pid, signal.SIGKILL)

    async def communicate(self):
        self.stdin.close()
        self._reaper.join()
