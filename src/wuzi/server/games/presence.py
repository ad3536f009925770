"""Who is at a board now. It is kept in memory, so a restart gives everyone time to return."""

import time
from collections import Counter, OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager

from wuzi.game.setup import Seat
from wuzi.server.shared.bus import Bus

Place = tuple[str, Seat | None]

_REMEMBERED_PLACES = 50_000


class Presence:
    """A seat of None stands for the spectators."""

    def __init__(self) -> None:
        self.changes: Bus[None] = Bus()
        """By game id."""
        self._started = time.monotonic()
        self._sockets: Counter[Place] = Counter()
        self._last_seen: OrderedDict[Place, float] = OrderedDict()

    def sockets(self, game_id: str, seat: Seat | None) -> int:
        return self._sockets[game_id, seat]

    def away_seconds(self, game_id: str, seat: Seat) -> float:
        if self.sockets(game_id, seat):
            return 0
        return time.monotonic() - self._last_seen.get((game_id, seat), self._started)

    def seen(self, game_id: str, seat: Seat | None) -> None:
        """A program may play by requests alone, without a socket."""
        self._last_seen[game_id, seat] = time.monotonic()
        self._last_seen.move_to_end((game_id, seat))
        if len(self._last_seen) > _REMEMBERED_PLACES:
            self._last_seen.popitem(last=False)

    @contextmanager
    def attending(self, game_id: str, seat: Seat | None) -> Iterator[None]:
        self._sockets[game_id, seat] += 1
        self.changes.publish(game_id, None)
        try:
            yield
        finally:
            self._sockets[game_id, seat] -= 1
            if not self._sockets[game_id, seat]:
                del self._sockets[game_id, seat]
            self.seen(game_id, seat)
            self.changes.publish(game_id, None)
