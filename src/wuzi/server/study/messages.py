"""The questions that the analysis board asks on its socket, and the answers that it gets."""

from typing import Literal

from pydantic import BaseModel, Field
from typing_extensions import TypedDict

from wuzi.coach.labels import Label
from wuzi.rules import Color
from wuzi.rules.position import Position
from wuzi.server.games.messages import OutcomeView
from wuzi.server.workers.jobs import Description, FoundLine


class Question(BaseModel):
    id: int
    ask: Literal["describe", "analyse", "forced_win", "judge", "review"]
    position: Position
    game: str = ""
    """For a review: the game that it is of, whose player gets its puzzles."""
    white_first: bool = False
    result: str = ""
    """For a review: the record's result, such as `W+R`."""
    enough: float = Field(0.5, ge=0, le=1)
    """For a judgement of the last move: the `enough` of the mistake that it replaces."""


class _Answer(TypedDict):
    id: int
    """The question's."""


class ErrorAnswer(TypedDict):
    type: Literal["error"]
    id: int | None
    detail: str


class OutcomeAnswer(_Answer):
    type: Literal["outcome"]
    outcome: OutcomeView


class DescriptionAnswer(_Answer, Description):
    type: Literal["description"]


class AnalysisAnswer(_Answer):
    type: Literal["analysis"]
    lines: list[FoundLine]
    depth: int


class ForcedWinAnswer(_Answer):
    """`moves` is empty if no win was found."""

    type: Literal["forced_win"]
    moves: list[str]


class VerdictAnswer(_Answer):
    type: Literal["verdict"]
    good: bool
    line: list[str]
    """The opponent's best answer."""


class ProgressAnswer(_Answer):
    type: Literal["reviewing"]
    done: float
    win_rates: list[float | None]
    """Black's after each move, as far as they are known."""


class ReviewRow(TypedDict):
    point: str
    color: Color
    win_rate: float
    best: str
    label: Label | None
    remark: str
    line: list[str]
    missed_line: list[str]
    already_lost: bool
    enough: float


class ReviewAnswer(_Answer):
    type: Literal["review"]
    summary: str
    turning_point: int | None
    moves: list[ReviewRow]
    puzzles: int


Answer = (
    ErrorAnswer
    | OutcomeAnswer
    | DescriptionAnswer
    | AnalysisAnswer
    | ForcedWinAnswer
    | VerdictAnswer
    | ProgressAnswer
    | ReviewAnswer
)


class EngineStatus(TypedDict):
    """It is sent every few seconds, and so also shows that the connection is alive."""

    type: Literal["engine"]
    compiled: float
