"""Starts `wuzi` by forking a process that has already imported it, which saves seconds each time.

A fork is a process like any other, with its own id, signals, environment and exit code. It differs
from the real command only as `tests.launcher` says. Outside Linux, the launcher starts afresh.
"""

import atexit
import os
import signal
import socket
import subprocess
import sys
import threading
import time
from contextlib import ExitStack
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from pathlib import Path

_ROOT = Path(__file__).parents[1]


def launch(arguments, *, stderr, env, cwd=None, stdin=None):
    """Like `Popen` for the launcher, with its output in a pipe. The other streams are files."""
    arguments = list(map(str, arguments))
    if sys.platform == "linux":
        return Fork(arguments, stdin, stderr, env, cwd or Path.cwd())
    streams = {"stdin": stdin, "stdout": subprocess.PIPE, "stderr": stderr}
    command, env = [sys.executable, "-m", "tests.launcher"], env | {"PYTHONPATH": str(_ROOT)}
    return subprocess.Popen([*command, *arguments], env=env, cwd=cwd, encoding="utf-8", **streams)


class Fork:
    """As much of `Popen` as the tests use."""

    def __init__(self, arguments, stdin, stderr, env, cwd):
        self.args, self.returncode = arguments, None
        reading, writing = os.pipe()
        self.stdout = os.fdopen(reading, encoding="utf-8")
        with open(os.devnull) as nothing, os.fdopen(writing) as stdout:  # noqa: PTH123
            streams = [each.fileno() for each in (stdin or nothing, stdout, stderr)]
            self.pid = _server.ask(("fork", arguments, dict(env), cwd), streams)

    def poll(self):
        if self.returncode is None:
            self.returncode = _server.ask(("poll", self.pid))
        return self.returncode

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)

    def communicate(self, timeout=60):
        deadline, output = time.monotonic() + timeout, []
        reader = threading.Thread(target=lambda: output.append(self.stdout.read()), daemon=True)
        reader.start()
        reader.join(timeout)
        while self.poll() is None or not output:
            if time.monotonic() > deadline:
                self.kill()
                raise subprocess.TimeoutExpired(self.args, timeout)
            time.sleep(0.005)
        self.stdout.close()
        return output[0], None


class _Server:
    """It starts at the first request, and ends with the tests."""

    def __init__(self):
        self._turn, self._line = threading.Lock(), None

    def ask(self, request, streams=()):
        with self._turn:
            self._line = self._line or self._start()
            self._line.send(request)
            if streams:
                with _socket_of(self._line) as line:
                    socket.send_fds(line, [b"."], streams)
            return self._line.recv()

    def _start(self):
        ours, theirs = Pipe()
        with theirs:
            command = [sys.executable, "-m", __name__, str(theirs.fileno())]
            process = subprocess.Popen(command, pass_fds=[theirs.fileno()], cwd=_ROOT)
        atexit.register(process.wait)
        atexit.register(ours.close)
        return ours


_server = _Server()


def _socket_of(line):
    return socket.socket(fileno=os.dup(line.fileno()))


def _serve(line):
    """Returns only in a fork, which is then set up to run its command."""
    while True:
        try:
            kind, *details = line.recv()
        except (EOFError, KeyboardInterrupt):
            os._exit(0)
        if kind == "poll":
            ended, status = os.waitpid(*details, os.WNOHANG)
            line.send(os.waitstatus_to_exitcode(status) if ended else None)
            continue
        with ExitStack() as received:
            streams = socket.recv_fds(received.enter_context(_socket_of(line)), 1, 3)[1]
            for stream in streams:
                received.callback(os.close, stream)
            if not (pid := os.fork()):
                line.close()
                return _become(streams, *details)
        line.send(pid)


def _become(streams, arguments, env, cwd):
    for number, stream in enumerate(streams):
        os.dup2(stream, number)
    sys.stdin = open(0, encoding="utf-8", closefd=False)  # noqa: SIM115
    sys.stdout = open(1, "w", encoding="utf-8", closefd=False)  # noqa: SIM115
    sys.stderr = open(2, "w", 1, "utf-8", "backslashreplace", closefd=False)  # noqa: SIM115
    os.environ.clear()
    os.environ.update(env)
    os.chdir(cwd)
    sys.argv[1:] = arguments


if __name__ == "__main__":
    from tests import launcher

    launcher.load_everything()
    _serve(Connection(int(sys.argv[1])))
    launcher.main()
