"""What a lesson's page is told: at the start of a step, and after each answer."""

from typing import Literal

from pydantic import BaseModel, Field
from typing_extensions import TypedDict

from wuzi.rules.position import Position


class Answers(BaseModel):
    answers: list[str] = Field(min_length=1, max_length=20)
    """The learner's points since the start of the step, or the colour that they chose."""


class LessonHint(TypedDict):
    rings: list[str]
    answer: str


class Scene(TypedDict):
    state: Literal["playing", "wrong", "done"]
    position: Position
    """After a wrong answer, its moves are that answer and the refutation."""
    remark: str
    advice: str
    rings: list[str]
    line: list[str]
    """The winning stones."""
    forbidden: dict[str, str]
    """Black's fouls, whoever is to move."""
    moves_left: int | None
    hint: LessonHint | None
