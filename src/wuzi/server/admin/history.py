"""One game's events, as the admin page and the shell list them."""

from typing import NamedTuple

from sqlalchemy import Connection

from wuzi.game import events
from wuzi.game.seats import Seat
from wuzi.rules import Reason
from wuzi.server.games import store

_BOOKKEEPING = ("at", "seat", "cause", "keeps_increments")


class Entry(NamedTuple):
    at: float
    seat: Seat | None
    """Whose wish it was. None is the referee."""
    kind: str
    details: dict[str, object]
    agreed_by: Seat | None


def history_of(db: Connection, game_id: str) -> list[Entry]:
    """An accepted offer is stored under the seat that accepted, and belongs to the other."""
    online, entries = store.load(db, game_id).state.setup.online, []
    for event in store.read_events(db, game_id):
        details = {name: value for name, value in vars(event).items() if name not in _BOOKKEEPING}
        seat, agreed_by = event.seat, None
        if online and seat and _grants_an_offer(event):
            seat, agreed_by = seat.other, seat
        entries.append(Entry(event.at, seat, events.stored_name(event), details, agreed_by))
    return entries


def _grants_an_offer(event: events.Event) -> bool:
    if isinstance(event, events.Ended):
        return event.reason is Reason.AGREEMENT
    return isinstance(event, events.TookBack | events.Restarted | events.RematchAgreed)
