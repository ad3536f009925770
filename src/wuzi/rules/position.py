"""A position as plain data, to store and to send."""

import hashlib
from dataclasses import dataclass
from typing import Self

from wuzi.i18n import UserError
from wuzi.rules.board import Board, play_all, start_of, with_bounded_effort
from wuzi.rules.points import parse_moves
from wuzi.rules.terms import DEFAULT_SIZE, LINE_TOO_LONG, MAX_PLIES, Color, Rule


@dataclass(frozen=True)
class Position:
    size: int = DEFAULT_SIZE
    rule: Rule = Rule.FREESTYLE
    black: tuple[str, ...] = ()
    white: tuple[str, ...] = ()
    first: Color = Color.BLACK
    """Who plays the first of `moves`, after the set-up stones."""
    moves: tuple[str, ...] = ()

    @classmethod
    def of(cls, board: Board) -> Self:
        start = start_of(board)
        black, white = (tuple(map(str, start.stones(color))) for color in Color)
        return cls(board.size, board.rule, black, white, start.turn, tuple(map(str, board.moves)))

    def board(self) -> Board:
        if len(self.moves) > MAX_PLIES:
            raise UserError(LINE_TOO_LONG, limit=MAX_PLIES)
        board = Board(self.size, self.rule, black=self.black, white=self.white, turn=self.first)
        play_all(with_bounded_effort(board), parse_moves(self.moves))
        return board

    @property
    def key(self) -> str:
        """A hash of the position. Stored reviews and puzzles use it, so it must never change."""
        parts = (self.size, self.rule, *self.black, "/", *self.white, self.first, *self.moves)
        return hashlib.sha256(" ".join(map(str, parts)).encode()).hexdigest()[:24]
