"""Each user's wins, draws and losses online, kept as counts so that a profile reads no games."""

from collections import Counter
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, select, update

from wuzi.game.seats import Seat
from wuzi.rules import Reason
from wuzi.server.db.tables import COUNTS, games, users


class Tally(NamedTuple):
    wins: int
    draws: int
    losses: int


def tally_of(db: Connection, user_id: int) -> Tally:
    query = select(*users.c[Tally._fields]).where(users.c.id == user_id)
    return Tally(*db.execute(query).one())


def count_games(db: Connection, user_id: int, seat: Seat, *which: ColumnElement[bool]) -> None:
    """Add the finished online games among `which`, as played from `seat`."""
    query = select(games.c.winner_seat, games.c.reason).where(COUNTS, *which)
    results = Counter(
        "draws" if not winner else "wins" if winner == seat else "losses"
        for winner, reason in db.execute(query.with_for_update())
        if reason not in (None, Reason.ABORTED)
    )
    if results:
        added = {name: users.c[name] + count for name, count in results.items()}
        db.execute(update(users).where(users.c.id == user_id).values(added))
