"""Wins by a chain of threats, found by trying every one.

The engine prunes, and needs compiling. This search does neither, so it can also say that there is
no win. It is only fast enough for the few stones of a lesson.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from wuzi.coach.lessons.shapes import foul_of, made_at, open_four_points
from wuzi.coach.threats import five_points, points_beside
from wuzi.rules import Board, Point
from wuzi.rules.board import grid_of


class Chain(NamedTuple):
    """What the attacker may use."""

    moves: int
    """The most moves, including the five."""
    threes: bool
    """Whether open threes count as threats, as well as fours."""

    def after(self, moves: int) -> "Chain":
        return self._replace(moves=self.moves - moves)


FOURS = Chain(moves=41, threes=False)  # enough to fill a lesson's board


@contextmanager
def trying(board: Board, point: Point) -> Iterator[None]:
    board.play(point)
    try:
        yield
    finally:
        board.undo()


def winning_move(board: Board, chain: Chain) -> Point | None:
    """A move with which the side to move wins against every defence."""
    if fives := five_points(board, board.turn):
        return fives[0]
    for point in _attacks(board, chain):
        with trying(board, point):
            if not escape(board, chain.after(1)):
                return point
    return None


def escape(board: Board, chain: Chain) -> Point | None:
    """An answer to the threat just made, after which the attacker has no win."""
    if fives := five_points(board, board.turn):
        return fives[0]
    for point in _defences(board):
        with trying(board, point):
            if not winning_move(board, chain):
                return point
    return None


def quickest_win(board: Board, chain: Chain) -> tuple[int, Point]:
    """How many moves the side to move needs, and the first of them. It must have a win."""
    lengths = range(1, chain.moves + 1)
    return next(
        (n, move) for n in lengths if (move := winning_move(board, chain._replace(moves=n)))
    )


def longest_defence(board: Board, chain: Chain) -> Point:
    """The answer that holds out longest, for a side that has no escape."""
    attacker = board.turn.other

    def resistance(point: Point) -> tuple[int, int]:
        with trying(board, point):
            return quickest_win(board, chain)[0], -len(open_four_points(board, attacker))

    return max(_defences(board), key=resistance, default=None) or _move_elsewhere(board)


def winning_line(board: Board, chain: Chain) -> tuple[Point, ...]:
    """The moves of both sides up to the five, or none if the side to move has no win."""
    if not winning_move(board, chain):
        return ()
    board, line = board.copy(), list[Point]()
    while not board.outcome:
        left = chain.after((len(line) + 1) // 2)
        line.append(longest_defence(board, left) if len(line) % 2 else quickest_win(board, left)[1])
        board.play(line[-1])
    return tuple(line)


def _attacks(board: Board, chain: Chain) -> list[Point]:
    """The threats that leave enough moves for a five, strongest first."""
    if chain.moves < 2:
        return []
    color, threes = board.turn, chain.threes and chain.moves > 2
    points = five_points(board, color.other) or points_beside(board, color, 2 if threes else 3)
    made = {point: made_at(board, point, color) for point in points}
    return [
        point
        for point in sorted(points, key=made.__getitem__, reverse=True)
        if (made[point].fours or (threes and made[point].threes))
        and not foul_of(board, point, color)
    ]


def _defences(board: Board) -> list[Point]:
    """Every move that could matter: blocks of the threat and, against a three, one's own fours."""
    color = board.turn
    points = five_points(board, color.other)
    if not points:
        blocks = {*points_beside(board, color.other, 3), *points_beside(board, color, 3)}
        urgent = open_four_points(board, color.other)
        points = sorted(blocks, key=lambda point: (point not in urgent, point))
    return [point for point in points if not foul_of(board, point, color)]


def _move_elsewhere(board: Board) -> Point:
    """Black's move when the block is a foul: the nearest one after which it still is."""
    color, block = board.turn, five_points(board, board.turn.other)[0]

    def changes_nothing(point: Point) -> bool:
        if foul_of(board, point, color) or any(made_at(board, point, color)):
            return False
        with trying(board, point):
            return bool(foul_of(board, block, color))

    return next(filter(changes_nothing, sorted(grid_of(board).points(None), key=block.distance)))
