"""Lists of games, read from their summary rows without replaying any."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Connection, or_

from wuzi.game.setup import Seat, Setup
from wuzi.rules import Color, Reason
from wuzi.server.games.model import Player
from wuzi.server.games.store import SEAT_COLUMNS, SETUP, players_in, with_players
from wuzi.server.games.views import PlayerKind, player_kind
from wuzi.server.shared.pages import PAGE_SIZE, Page, page_of
from wuzi.server.shared.tables import games

_NEWEST_FIRST = with_players().order_by(games.c.created_at.desc())
ONLINE = games.c.opponent == "friend"


@dataclass(frozen=True)
class Summary:
    id: str
    setup: Setup
    players: dict[Seat, Player]
    created_at: float
    status: str
    plies: int
    black_seat: Seat
    winner_seat: Seat | None
    reason: Reason | None

    def kind_of(self, seat: Seat) -> PlayerKind:
        started = self.status != "waiting" and self.reason is not Reason.ABORTED
        return player_kind(self.setup, seat, self.players.get(seat), started=started)

    def shown_color(self, seat: Seat) -> Color:
        return Color.BLACK if (seat is self.black_seat) != self.setup.white_first else Color.WHITE

    def seats_of(self, user_id: int | None) -> list[Seat]:
        return [seat for seat, player in self.players.items() if player.id == user_id]


def _summary(row: Mapping[Any, Any]) -> Summary:
    return Summary(
        id=row["id"],
        setup=SETUP.validate_python(row["setup"]),
        players=players_in(row),
        created_at=row["created_at"],
        status=row["status"],
        plies=row["plies"],
        black_seat=Seat(row["black_seat"] or Seat.FIRST),
        winner_seat=row["winner_seat"] and Seat(row["winner_seat"]),
        reason=row["reason"] and Reason(row["reason"]),
    )


def played_by(user_id: int) -> ColumnElement[bool]:
    return or_(*(column == user_id for column in SEAT_COLUMNS.values()))


def find_games(
    db: Connection, *conditions: ColumnElement[bool], limit: int | None, offset: int = 0
) -> list[Summary]:
    query = _NEWEST_FIRST.where(*conditions).offset(offset).limit(limit)
    return [_summary(row) for row in db.execute(query).mappings()]


def page_of_games(db: Connection, number: int, *conditions: ColumnElement[bool]) -> Page[Summary]:
    offset = (number - 1) * PAGE_SIZE
    return page_of(find_games(db, *conditions, limit=PAGE_SIZE + 1, offset=offset), number)
