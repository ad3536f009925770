"""The game log's filter, for the admin pages and the shell alike."""

from typing import Literal

from pydantic import BaseModel, Field
from sqlalchemy import ColumnElement, Connection, false

from wuzi.game.setup import Opponent
from wuzi.rules import Rule
from wuzi.server.accounts.users import find_by_name
from wuzi.server.games.listing import played_by
from wuzi.server.shared.tables import games


class LogFilter(BaseModel):
    """An empty field matches everything."""

    player: str = Field(default="", max_length=100)
    opponent: Opponent | Literal[""] = ""
    rule: Rule | Literal[""] = ""
    status: Literal["", "waiting", "playing", "over"] = ""
    page: int = Field(default=1, ge=1, le=1_000_000)

    def conditions(self, db: Connection) -> list[ColumnElement[bool]]:
        wanted = self.model_dump(include={"opponent", "rule", "status"})
        conditions = [games.c[name] == value for name, value in wanted.items() if value]
        if self.player:
            user = find_by_name(db, self.player)
            conditions.append(played_by(user.id) if user else false())
        return conditions
