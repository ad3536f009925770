"""What the site asks of an engine worker. Jobs and replies travel as lines of JSON."""

import time
from enum import IntEnum
from typing import Literal, Self

from pydantic import BaseModel, Field

from wuzi.coach.threats import Threat
from wuzi.engine import Line
from wuzi.engine.levels import PLAIN_LEVELS, STRONGEST
from wuzi.rules import Color, Foul
from wuzi.rules.points import parse_moves
from wuzi.rules.position import Position

STOP = b"stop\n"


class Urgency(IntEnum):
    """A job interrupts a less urgent one, which then starts again."""

    MOVE = 0
    HINT = 1
    ANALYSIS = 2


class Job(BaseModel):
    task: Literal["move", "opening_stone", "color", "analyse", "forced_win", "describe"]
    position: Position
    level: int = STRONGEST
    seconds: float | None = None
    """At most; a level's own limits still hold."""
    nodes: int | None = None
    lines: int = 1
    asked_at: float = Field(default_factory=time.time)

    @property
    def needs_search(self) -> bool:
        return self.task != "describe" and self.level not in PLAIN_LEVELS


class FoundLine(BaseModel):
    moves: list[str]
    win_rate: float
    win_in: int | None

    @classmethod
    def of(cls, line: Line) -> Self:
        return cls(moves=list(map(str, line.moves)), win_rate=line.win_rate, win_in=line.win_in)

    def line(self) -> Line:
        return Line(parse_moves(self.moves), self.win_rate, self.win_in)


class Description(BaseModel):
    """What can be said of a position without a search."""

    forbidden: dict[str, Foul]
    threats: dict[Color, dict[str, Threat]]
    weights: dict[str, tuple[int, int]]
    """Attack and defence, for the side to move."""


class Reply(BaseModel):
    """A starting worker reports how far it has compiled, and then 1. The rest answers a job."""

    compiled: float = 1
    failed: bool = False
    answer: str = ""
    lines: list[FoundLine] = []
    depth: int = 0
    description: Description | None = None
