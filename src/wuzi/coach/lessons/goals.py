"""What a step can ask for. Each goal accepts every move that achieves it, and refutes the rest."""

from dataclasses import dataclass
from enum import Enum
from typing import Protocol

from wuzi.coach.lessons import chains
from wuzi.coach.lessons.chains import FOURS, Chain, trying
from wuzi.coach.lessons.refutations import foul, loss, shortfall
from wuzi.coach.lessons.shapes import foul_of, longest_row, made_at, open_four_points, threat_stones
from wuzi.coach.lessons.verdicts import Done, Hint, Right, Verdict, Wrong
from wuzi.coach.threats import five_points, points_beside
from wuzi.i18n import N_
from wuzi.rules import Board, Foul, Point
from wuzi.rules.threats import Threats


class Goal(Protocol):
    """`board` has the step's stones as its set-up, and what has been played since as its moves."""

    def judge(self, board: Board, point: Point) -> Verdict: ...

    def hint(self, board: Board) -> Hint: ...


class Shape(Enum):
    """What a move has to make. The value is the advice for a move that does not."""

    THREAT = N_("Every move has to be a four or an open three.")
    OPEN_THREE = N_("Look for two stones with room at both ends.")
    FOUR = N_("Every move has to make a four.")
    OPEN_FOUR = N_("Look for four in a row with both ends free.")
    DOUBLE_THREE = N_("Look for a point that makes two open threes.")
    FOUR_THREE = N_("Look for a point that makes a four and an open three.")

    def is_in(self, made: Threats) -> bool:
        return {
            Shape.THREAT: made.fours + made.threes > 0,
            Shape.OPEN_THREE: made.threes > 0,
            Shape.FOUR: made.fours > 0,
            Shape.OPEN_FOUR: made.straight_four,
            Shape.DOUBLE_THREE: made.threes > 1,
            Shape.FOUR_THREE: made.fours > 0 and made.threes > 0,
        }[self]


def _hint_at(board: Board, point: Point) -> Hint:
    return Hint(threat_stones(board, point, board.turn) - {point}, point)


@dataclass(frozen=True)
class Win:
    """Make five by a chain of threats, of which the first may have to be a certain shape."""

    first: Shape | None = None
    chain: Chain = FOURS

    def left(self, board: Board) -> Chain:
        return self.chain.after(len(board.moves) // 2)

    def judge(self, board: Board, point: Point) -> Verdict:
        color, left = board.turn, self.left(board).after(1)
        made = made_at(board, point, color)
        if made.five:
            return Verdict(Done.FIVE, (point,))
        if refusal := foul(board, point) or loss(board, point, FOURS):
            return refusal
        if fives := five_points(board, color):
            if point in five_points(board, color.other):
                own_four = threat_stones(board, fives[0], color) - {fives[0]}
                return Verdict(Wrong.NEEDLESS_BLOCK, (point,), own_four)
            return Verdict(Wrong.SHORT_ROW, (point,), longest_row(board, point, color))
        if not (shape := self._shape(board)).is_in(made):
            return shortfall(board, point, shape.value)
        rings = threat_stones(board, point, color)
        with trying(board, point):
            if reply := chains.escape(board, left):
                remark = Wrong.TOO_SLOW if left.threes else Wrong.FOURS_RUN_OUT
                return Verdict(remark, (point, reply), rings)
            reply = chains.longest_defence(board, left)
            return Verdict(self._next_task(board, reply), (point, reply), rings)

    def hint(self, board: Board) -> Hint:
        if self.first and not board.moves:
            points = points_beside(board, board.turn, 2)
            right = (each for each in points if isinstance(self.judge(board, each).remark, Right))
            return _hint_at(board, next(right))
        return _hint_at(board, chains.quickest_win(board, self.left(board))[1])

    def _shape(self, board: Board) -> Shape:
        if self.first and not board.moves:
            return self.first
        return Shape.THREAT if self.chain.threes else Shape.FOUR

    def _next_task(self, board: Board, reply: Point) -> Right:
        learner = board.turn.other
        blocks = five_points(board, learner)
        with trying(board, reply):
            if five_points(board, learner):
                return Right.FIVE_LEFT if reply in blocks else Right.BLOCK_IS_FOUL
            if open_four_points(board, learner) and not five_points(board, learner.other):
                return Right.THREE_LEFT
        return Right.NEXT_THREAT if self.chain.threes else Right.NEXT_FOUR


@dataclass(frozen=True)
class MakeOpenThree:
    def judge(self, board: Board, point: Point) -> Verdict:
        if made_at(board, point, board.turn).threes:
            return Verdict(Done.OPEN_THREE, (point,), threat_stones(board, point, board.turn))
        return shortfall(board, point, Shape.OPEN_THREE.value)

    def hint(self, board: Board) -> Hint:
        points = points_beside(board, board.turn, 2)
        threes = (point for point in points if made_at(board, point, board.turn).threes)
        return _hint_at(board, max(threes, key=lambda p: len(longest_row(board, p, board.turn))))


@dataclass(frozen=True)
class Defend:
    """Leave the opponent no win in three moves. The learner must have no four to gain time with."""

    further_fours: tuple[Point, ...] = ()
    """The opponent's next moves, each of which has to be blocked too."""

    CHAIN = Chain(moves=3, threes=True)

    def judge(self, board: Board, point: Point) -> Verdict:
        if refusal := loss(board, point, self.CHAIN):
            return refusal
        if fours := self.further_fours[len(board.moves) // 2 :]:
            return Verdict(Right.ANOTHER_FOUR, (point, fours[0]))
        return Verdict(Done.STOPPED, (point,))

    def hint(self, board: Board) -> Hint:
        passed = board.copy()
        passed.play("pass")
        return _hint_at(passed, chains.quickest_win(passed, self.CHAIN)[1])


@dataclass(frozen=True)
class FindFoul:
    kind: Foul

    def judge(self, board: Board, point: Point) -> Verdict:
        rings = threat_stones(board, point, board.turn)
        if foul_of(board, point, board.turn) is self.kind:
            return Verdict(Done[self.kind.name], rings=rings)
        return foul(board, point) or Verdict(Wrong.NO_FOUL, (point,), rings)

    def hint(self, board: Board) -> Hint:
        fouls = board.forbidden()
        return _hint_at(board, next(point for point in fouls if fouls[point] is self.kind))
