"""The two seats at a game."""

from enum import StrEnum


class Seat(StrEnum):
    """The first seat places the first stone. After a swap it may play White."""

    FIRST = "first"
    SECOND = "second"

    @property
    def other(self) -> "Seat":
        return Seat.SECOND if self is Seat.FIRST else Seat.FIRST
