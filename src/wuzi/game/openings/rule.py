"""What every opening rule provides."""

from enum import StrEnum
from typing import NamedTuple, Protocol

from wuzi.game.events import Choice
from wuzi.game.seats import Seat
from wuzi.rules import Board, Point


class Phase(StrEnum):
    """Where a game stands. Those between `WAITING` and `PLAYING` belong to opening rules."""

    WAITING = "waiting"
    PLACE_THREE = "place_three"
    FIRST_CHOICE = "first_choice"
    PLACE_TWO = "place_two"
    FINAL_CHOICE = "final_choice"
    PLAYING = "playing"
    OVER = "over"


class OpeningStep(NamedTuple):
    """One decision of an opening: `seat` picks one of `choices` or, with none, places a stone."""

    phase: Phase
    seat: Seat
    choices: tuple[Choice, ...] = ()
    points: frozenset[Point] | None = None
    """Where the stone may go. None allows the whole board."""
    should_balance: bool = False
    """The other seat picks a colour after this stone, so it should leave the position even."""


class OpeningRule(Protocol):
    """A rule keeps no state. It is given the board, and the choices that have been made so far."""

    def next_step(self, board: Board, choices: tuple[Choice, ...]) -> OpeningStep | None:
        """None once the opening is over, and the colours simply take turns."""

    def black_seat(self, choices: tuple[Choice, ...]) -> Seat | None:
        """None while the colours are not settled."""
