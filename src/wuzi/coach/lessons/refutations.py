"""Why a move is wrong, with the stones that show it."""

from wuzi.coach.lessons.chains import Chain, trying, winning_line
from wuzi.coach.lessons.shapes import foul_of, longest_row, made_at, open_four_points, threat_stones
from wuzi.coach.lessons.verdicts import Verdict, Wrong
from wuzi.coach.threats import five_points
from wuzi.rules import Board, Point


def foul(board: Board, point: Point) -> Verdict | None:
    if not (kind := foul_of(board, point, board.turn)):
        return None
    return Verdict(Wrong[kind.name], rings=threat_stones(board, point, board.turn))


def loss(board: Board, point: Point, chain: Chain) -> Verdict | None:
    """How the opponent wins after `point`, if such a chain of threats does."""
    with trying(board, point):
        if not (line := winning_line(board, chain)):
            return None
        made = made_at(board, line[0], board.turn)
    if made.five:
        return Verdict(Wrong.ALLOWS_FIVE, (point, *line))
    remark = Wrong.ALLOWS_OPEN_FOUR if made.straight_four else Wrong.ALLOWS_WIN
    return Verdict(remark, (point, *line))


def shortfall(board: Board, point: Point, advice: str) -> Verdict:
    """What a move makes instead of the shape that was asked for, and how that is stopped."""
    color = board.turn
    made, rings = made_at(board, point, color), threat_stones(board, point, color)
    if not (made.fours or made.threes):
        row = longest_row(board, point, color)
        remark = Wrong.CLOSED_THREE if len(row) == 3 else Wrong.NO_THREAT
        return Verdict(remark, (point,), row, advice)
    with trying(board, point):
        if made.fours:
            return Verdict(Wrong.FOUR_BLOCKED, (point, five_points(board, color)[0]), rings, advice)
        if block := _block_of_three(board):
            return Verdict(Wrong.THREE_BLOCKED, (point, block), rings, advice)
    return Verdict(Wrong.NO_FOUR, (point,), rings, advice)


def _block_of_three(board: Board) -> Point | None:
    """A move that leaves the other side no open three. Against two of them, there is none."""
    attacker = board.turn.other
    for block in open_four_points(board, attacker):
        with trying(board, block):
            if not (board.outcome or open_four_points(board, attacker)):
                return block
    return None
