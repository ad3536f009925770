"""Commands run as a person runs them: in a terminal, and stopped with Ctrl-C."""

import contextlib
import os
import signal
import subprocess

import psutil
import pytest

from tests.running import WUZI, eventually

posix_only = pytest.mark.skipif(os.name != "posix", reason="it needs POSIX terminals and signals")


def in_a_terminal(*arguments):
    """The bytes that `wuzi` sends to a terminal. It is a dumb one, so wuzi draws no colours."""
    screen, device = os.openpty()
    environment = os.environ | {"TERM": "dumb", "NO_COLOR": "1", "PYTHONUTF8": "1"}
    command, shown = [*WUZI, *map(str, arguments)], b""
    with subprocess.Popen(command, stdout=device, stderr=device, env=environment):
        os.close(device)
        with contextlib.suppress(OSError):  # how Linux says that the terminal was closed
            while chunk := os.read(screen, 4096):
                shown += chunk
    os.close(screen)
    return shown


@contextlib.contextmanager
def in_the_foreground(command, **options):
    """A process with a group of its own, which does not ignore Ctrl-C even if the tests do."""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with psutil.Popen(
        list(map(str, command)),
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        **pipes | options,
    ) as process:
        try:
            yield process
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def press_ctrl_c(process):
    """Returns what it then wrote to standard error."""
    os.killpg(process.pid, signal.SIGINT)
    eventually(lambda: process.poll() is not None, 60)
    return process.stderr.read()
