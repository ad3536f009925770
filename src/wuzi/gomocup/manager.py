"""The manager's side of the protocol: running somebody's engine, and trusting none of it."""

import contextlib
import queue
import re
import subprocess
import threading
import time
from collections.abc import Sequence

import psutil

from wuzi.gomocup.wire import RULE_NUMBERS, ProtocolError, read_move, write_move
from wuzi.rules import Board, Move, Rule

# The first start may have to compile.
_START_SECONDS = 120
_LONGEST_LINE = 65_536
_REMARKS = ("MESSAGE", "DEBUG", "INFO", "UNKNOWN")


class EngineFault(OSError):
    """The engine crashed, hung or answered nonsense."""


class EngineProcess:
    def __init__(self, command: Sequence[str], pause: float) -> None:
        """It gets `pause` seconds after each reply. Raises `OSError` if it cannot be run."""
        self._pause = pause
        self._process = psutil.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._replies: queue.Queue[str | None] = queue.Queue(maxsize=100)
        self._answered = 0.0
        threading.Thread(target=self._read, daemon=True).start()

    def start(self, rule: Rule, size: int, **info: int) -> None:
        self.inform(rule=RULE_NUMBERS[rule], **info)
        self._send(f"START {size}")
        if (reply := self._receive(_START_SECONDS)).upper() != "OK":
            raise EngineFault(f"answered START with {reply[:60]!r}")
        self.inform(rule=RULE_NUMBERS[rule], **info)  # some engines forget at START

    def inform(self, **info: int) -> None:
        self._send(*(f"INFO {key} {value}" for key, value in info.items()))

    def move(self, board: Board, seconds: float) -> tuple[Move, float]:
        """The engine's move and the time it took, which is at most `seconds`."""
        moves = board.moves
        rows = [
            f"{write_move(move, board.size)},{1 + (len(moves) - index) % 2}"
            for index, move in enumerate(moves)
        ]
        self._send("BOARD", *rows, "DONE")
        asked = time.perf_counter()
        reply = self._receive(seconds)
        try:
            return read_move(reply, board.size), self._answered - asked
        except ProtocolError:
            raise EngineFault(f"gave an illegal move: {reply[:60]!r}") from None

    def cpu_seconds(self) -> float:
        try:
            return float(sum(self._process.cpu_times()[:2]))
        except psutil.Error:
            raise EngineFault("crashed") from None

    def close(self) -> None:
        with contextlib.suppress(psutil.Error):
            for process in [*self._process.children(recursive=True), self._process]:
                process.kill()
        self._process.wait()
        with contextlib.suppress(OSError):
            self._process.stdin.close()

    def _send(self, *lines: str) -> None:
        time.sleep(max(self._answered + self._pause - time.perf_counter(), 0))
        try:
            self._process.stdin.write("".join(f"{line}\r\n" for line in lines).encode())
            self._process.stdin.flush()
        except OSError:
            raise EngineFault("crashed") from None

    def _receive(self, seconds: float) -> str:
        try:
            reply = self._replies.get(timeout=seconds)
        except queue.Empty:
            raise EngineFault(f"ran out of time after {seconds:g} s") from None
        self._answered = time.perf_counter()
        if reply is None:
            raise EngineFault("crashed")
        return reply

    def _read(self) -> None:
        # A reply may end in a lone CR, after which text mode would wait for a possible LF.
        rest = b""
        with self._process.stdout as output, contextlib.suppress(queue.Full):
            while chunk := output.read1():
                *lines, rest = re.split(rb"[\r\n]", rest[:_LONGEST_LINE] + chunk)
                for line in lines:
                    reply = line.decode(errors="replace").strip()
                    if reply and not reply.upper().startswith(_REMARKS):
                        self._replies.put_nowait(reply)
            self._replies.put_nowait(None)
