"""Choosing the sentences that explain one move."""

from collections.abc import Iterator

from wuzi.coach.remarks import Remark, remark
from wuzi.coach.survey import after
from wuzi.coach.threats import (
    DOUBLE_THREATS,
    FOURS,
    Threat,
    five_points,
    row_completed_by,
    threat_of,
    threat_points,
)
from wuzi.rules import Board, Move, Point


def missed_win(board: Board, win: list[Move]) -> Remark:
    """`win` is proven, and runs from `board` to the five."""
    kind, threat = _kind_of_win(board, win)
    return remark(f"missed_{kind}", board.turn, threat, point=win[0])


def allowed_win(board: Board, played: Move, win: list[Move]) -> Iterator[Remark]:
    """`win` is proven, and runs from the position after `played` to the opponent's five."""
    mover, now = board.turn, after(board, played)
    kind, threat = _kind_of_win(now, win)
    first = win[0]
    if isinstance(first, Point) and kind == "five" and played not in five_points(board, now.turn):
        yield remark("ignored_four", mover, row=row_completed_by(now, first, now.turn))
    elif isinstance(first, Point) and threat is Threat.OPEN_FOUR:
        yield remark("ignored_three", mover, row=row_completed_by(now, first, now.turn))
    else:
        yield remark(f"allows_{kind}", mover, threat, point=first)
    if len(win) >= 3:
        before_block = after(now, *win[:-2])
        if five_points(before_block, now.turn) == win[-1:] and win[-1] in before_block.forbidden():
            yield remark("forced_foul", mover, point=win[-1])


def allowed_threat(board: Board, played: Move, reply: Move) -> Iterator[Remark]:
    if threat := threat_of(after(board, played), reply):
        yield remark("gives_threat", board.turn, threat, point=reply)


def stops_threats(board: Board, move: Move) -> bool:
    """Whether the move leaves the opponent with no four and no open three."""
    left = threat_points(after(board, move), board.turn.other).values()
    return Threat.FIVE not in left and Threat.OPEN_FOUR not in left


def better_move(board: Board, best: Move) -> Remark:
    mover = board.turn
    if threat := threat_of(board, best):
        return remark("better_attack", mover, threat, point=best)
    if threat := threat_of(board, best, mover.other):
        return remark("better_defence", mover, threat, point=best)
    return remark("better", mover, point=best)


def _kind_of_win(board: Board, win: list[Move]) -> tuple[str, Threat | None]:
    threats = [threat_of(after(board, *win[:ply]), win[ply]) for ply in range(0, len(win), 2)]
    if threats[0] is Threat.FIVE:
        return "five", None
    if threats[0] in DOUBLE_THREATS:
        return "threat", threats[0]
    return "fours" if all(threat in FOURS for threat in threats[:-1]) else "win", None
