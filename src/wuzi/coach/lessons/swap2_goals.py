"""The goals of the Swap2 lesson. Who is ahead is stored with each step, and a test confirms it."""

from dataclasses import dataclass

from wuzi.coach.lessons.verdicts import Done, Hint, Right, Verdict, Wrong
from wuzi.rules import Board, Color, Point
from wuzi.rules.board import grid_of

_AHEAD = {Color.BLACK: "BLACK_IS_BETTER", Color.WHITE: "WHITE_IS_BETTER"}


@dataclass(frozen=True)
class PlaceStones:
    """Place stones of both colours in turn, anywhere."""

    count: int

    def judge(self, board: Board, point: Point) -> Verdict:
        if len(board.moves) + 1 == self.count:
            return Verdict(Done.PLACED, (point,))
        return Verdict(
            Right.WHITE_NEXT if board.turn is Color.BLACK else Right.BLACK_NEXT, (point,)
        )

    def hint(self, board: Board) -> Hint:
        centre = Point(board.size // 2, board.size // 2)
        return Hint(frozenset(), min(grid_of(board).points(None), key=centre.distance))


@dataclass(frozen=True)
class KeepEven:
    """Choose one of three points for a black stone."""

    even: Point
    good_for_black: Point
    good_for_white: Point

    @property
    def offered(self) -> frozenset[Point]:
        return frozenset((self.even, self.good_for_black, self.good_for_white))

    def judge(self, board: Board, point: Point) -> Verdict:
        if point not in self.offered:
            return Verdict(Wrong.NOT_OFFERED, rings=self.offered)
        if point == self.even:
            return Verdict(Done.EVEN, (point,))
        if point == self.good_for_black:
            return Verdict(
                Wrong.BLACK_IS_BETTER, (point,), frozenset((point, *board.stones("black")))
            )
        return Verdict(Wrong.WHITE_IS_BETTER, (point,), frozenset(board.stones("white")))

    def hint(self, board: Board) -> Hint:
        return Hint(frozenset(), self.even)


@dataclass(frozen=True)
class PickColor:
    """The only goal whose answer is a colour, and not a point."""

    better: Color

    def judge(self, board: Board, color: Color) -> Verdict:
        remarks = Done if color is self.better else Wrong
        return Verdict(remarks[_AHEAD[self.better]], rings=self.hint(board).rings)

    def hint(self, board: Board) -> Hint:
        return Hint(frozenset(board.stones(self.better)), self.better)
