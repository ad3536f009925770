"""What chat sends to a game's page."""

from typing import Literal

from typing_extensions import TypedDict

from wuzi.game.seats import Seat


class ChatLine(TypedDict):
    id: int
    seat: Seat | None
    text: str
    at: float


class ChatMessage(TypedDict):
    """The latest lines, which replace those that the page has."""

    type: Literal["chat"]
    lines: list[ChatLine]
