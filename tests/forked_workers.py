"""Lets a site under test fork its engine and file workers, which saves their imports."""

import asyncio
import gc
import os
import signal
import sys
import threading
import traceback
from functools import partial

from wuzi.server.workers import engine_process, file_process

_MAINS = {
    "search": partial(engine_process.main, searches=True),
    "plain": partial(engine_process.main, searches=False),
    file_process.__name__: file_process.main,
}


async def start_process(*command, **_):
    """Replaces `asyncio.create_subprocess_exec`."""
    (their_input, our_output), (our_input, their_output) = os.pipe(), os.pipe()
    if not (pid := os.fork()):
        _become_worker(_MAINS[command[-1]], their_input, their_output)
    os.close(their_input)
    os.close(their_output)
    loop, reader = asyncio.get_running_loop(), asyncio.StreamReader()
    protocol = asyncio.StreamReaderProtocol
    await loop.connect_read_pipe(lambda: protocol(reader), os.fdopen(our_input, "rb"))
    pipe = await loop.connect_write_pipe(
        lambda: protocol(asyncio.StreamReader()), os.fdopen(our_output, "wb")
    )
    return _Worker(pid, asyncio.StreamWriter(*pipe, None, loop), reader)


def _become_worker(main, stdin, stdout):
    try:
        gc.freeze()  # the site's connections are not this process's to close
        signal.set_wakeup_fd(-1)
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        os.dup2(stdin, 0)
        os.dup2(stdout, 1)
        os.closerange(3, os.sysconf("SC_OPEN_MAX"))
        sys.stdout = os.fdopen(1, "w", encoding="utf-8")
        main()
    except BaseException:
        traceback.print_exc()
    os._exit(1)


class _Worker:
    """As much of asyncio's `Process` as the site uses."""

    def __init__(self, pid, stdin, stdout):
        self.pid, self.stdin, self.stdout = pid, stdin, stdout
        self._reaper = threading.Thread(target=os.waitpid, args=(pid, 0), daemon=True)
        self._reaper.start()

    @property
    def returncode(self):
        return None if self._reaper.is_alive() else 1

    def kill(self):
        if self.returncode is None:
            os.kill(self.pid, signal.SIGKILL)

    async def communicate(self):
        self.stdin.close()
        self._reaper.join()
