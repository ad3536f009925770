"""Messages between the parts of the site, in one process."""

from collections.abc import Callable, KeysView
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Generic, TypeVar

T = TypeVar("T")


class Bus(Generic[T]):
    """Listeners are called in the publisher's task, so they must not block."""

    def __init__(self) -> None:
        self._listeners: dict[str, set[Callable[[T], None]]] = {}

    @property
    def topics(self) -> KeysView[str]:
        """The topics that have a listener."""
        return self._listeners.keys()

    def publish(self, topic: str, message: T) -> None:
        for listener in tuple(self._listeners.get(topic, ())):
            listener(message)

    def listening(
        self, topic: str, listener: Callable[[T], None]
    ) -> AbstractContextManager[None, None]:
        return _Listening(self._listeners, topic, listener)


@dataclass(slots=True)
class _Listening(Generic[T]):
    """A class, because every socket holds several, and `contextmanager` takes more memory."""

    listeners: dict[str, set[Callable[[T], None]]]
    topic: str
    listener: Callable[[T], None]

    def __enter__(self) -> None:
        self.listeners.setdefault(self.topic, set()).add(self.listener)

    def __exit__(self, *_: object) -> None:
        self.listeners[self.topic].remove(self.listener)
        if not self.listeners[self.topic]:
            del self.listeners[self.topic]
