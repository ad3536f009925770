"""Stopping a piece of work that may run several searches, from another thread."""

import threading


class Stop:
    def __init__(self) -> None:
        self._is_set = False
        self._current = threading.Event()

    def set(self) -> None:
        self._is_set = True
        self._current.set()

    def for_next_search(self) -> threading.Event:
        """A search sets its event when it ends, so each needs one of its own."""
        self._current = threading.Event()
        if self._is_set:
            self._current.set()
        return self._current
