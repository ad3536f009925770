"""Messages between the parts of the site, in one process."""

from collections import defaultdict
from collections.abc import Callable, Iterator, KeysView
from contextlib import contextmanager
from typing import Generic, TypeVar

T = TypeVar("T")


class Bus(Generic[T]):
    """Listeners are called in the publisher's task, so they must not block."""

    def __init__(self) -> None:
        self._listeners: defaultdict[str, set[Callable[[T], None]]] = defaultdict(set)

    @property
    def topics(self) -> KeysView[str]:
        """Those that somebody listens to."""
        return self._listeners.keys()

    def publish(self, topic: str, message: T) -> None:
        for listener in tuple(self._listeners.get(topic, ())):
            listener(message)

    @contextmanager
    def listening(self, topic: str, listener: Callable[[T], None]) -> Iterator[None]:
        self._listeners[topic].add(listener)
        try:
            yield
        finally:
            self._listeners[topic].remove(listener)
            if not self._listeners[topic]:
                del self._listeners[topic]
