"""Stopping work that may run several searches, from another thread or by Ctrl-C."""

import contextlib
import threading
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

WAIT_SECONDS = 0.1
"""The main thread waits in short steps, because on Windows Ctrl-C cannot interrupt a wait."""


def wait_for(get: Callable[..., T], on_timeout: type[Exception]) -> T:
    """Call `get(timeout=…)` for as long as it raises `on_timeout`."""
    while True:
        with contextlib.suppress(on_timeout):
            return get(timeout=WAIT_SECONDS)


class Stop:
    def __init__(self) -> None:
        self.is_set = False
        self._current = threading.Event()

    def set(self) -> None:
        self.is_set = True
        self._current.set()

    def for_next_search(self) -> threading.Event:
        """A fresh event, because each search sets its own event when it ends."""
        self._current = threading.Event()
        if self.is_set:
            self._current.set()
        return self._current
