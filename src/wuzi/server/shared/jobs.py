"""What the site asks of an engine worker. Jobs and replies travel as lines of JSON."""

from typing import Literal

from pydantic import BaseModel

from wuzi.engine.levels import PLAIN_LEVELS
from wuzi.game.setup import Setup
from wuzi.rules import Board
from wuzi.rules.board import play_all
from wuzi.rules.points import parse_moves

STOP = b"stop\n"


class Job(BaseModel):
    task: Literal["move", "opening_stone", "color"]
    setup: Setup
    moves: list[str]
    level: int
    seconds: float | None = None
    """At most; the level's own limits still hold."""

    @property
    def needs_search(self) -> bool:
        return self.level not in PLAIN_LEVELS

    def board(self) -> Board:
        board = self.setup.board()
        play_all(board, parse_moves(self.moves))
        return board


class Reply(BaseModel):
    """A starting worker reports how far it has compiled, and then 1. A job gets its `answer`."""

    compiled: float = 1
    answer: str = ""
