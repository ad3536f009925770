"""The game log's filter, for the admin pages and the shell alike."""

from typing import Literal

from pydantic import BaseModel, Field
from sqlalchemy import Connection, false

from wuzi.game.setup import Opponent
from wuzi.rules import Rule
from wuzi.server.accounts.store import find_by_name, search
from wuzi.server.games.listing import KINDS, Selection, of_kind, of_players

_MOST_PLAYERS = 200


class LogFilter(BaseModel):
    """An empty field matches everything. `player` is a whole name or, failing that, part of one."""

    player: str = Field(default="", max_length=100)
    opponent: Opponent | Literal[""] = ""
    rule: Rule | Literal[""] = ""
    status: Literal["", "waiting", "playing", "over"] = ""
    page: int = Field(default=1, ge=1, le=1_000_000)

    def selection(self, db: Connection) -> Selection:
        wanted = {k: v for k, v in self.model_dump(include={*KINDS}).items() if v}
        if not self.player:
            return of_kind(**wanted)
        exact = find_by_name(db, self.player)
        ids = [
            user.id for user in ([exact] if exact else search(db, self.player, 0, _MOST_PLAYERS))
        ]
        return of_players(ids, **wanted) if ids else (false(),)
