"""Reviewing a game: which positions to search, for how long, and how to label each move.

`plan_review` is a generator that yields each search it needs and is sent the result. The command
line can then run the searches itself, while the site queues them for its workers.
"""

from collections.abc import Callable, Generator
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from wuzi.coach.remarks import Remark, remark_on
from wuzi.engine import Line
from wuzi.engine.analysis import Limits
from wuzi.rules import Board, Color, Move


class Label(StrEnum):
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"
    MISSED_WIN = "missed_win"


# The least drop in win rate that earns each label.
_LOSSES = {Label.BLUNDER: 0.30, Label.MISTAKE: 0.18, Label.INACCURACY: 0.10}
# A move that keeps this win rate is not a missed win, because it may just win more slowly.
_STILL_WINNING = 0.97

# Every position is searched briefly. Those around the largest drops then get a long search.
_QUICK_LOOK = Limits(nodes=100_000, seconds=0.1)
LONG_LOOK = Limits(nodes=1_200_000, seconds=1.0)
_MOVES_PER_LONG_LOOK = 5
_FEWEST_LONG_LOOKS = 6
_SUSPICIOUS_LOSS = 0.06


class Wanted(NamedTuple):
    """A search that the review needs. `progress` is the share of the review done so far."""

    board: Board
    limits: Limits
    progress: float


@dataclass(frozen=True)
class ReviewedMove:
    point: str
    color: Color
    win_rate: float
    """The mover's win rate after the move."""
    best: str
    best_win_rate: float
    win_in: int | None
    """The plies to the mover's forced win before the move, as in `Line.win_in`."""
    label: Label | None
    remark: Remark | None


Plan = Generator[Wanted, Line, list[ReviewedMove]]


def positions_of(end: Board) -> list[Board]:
    boards = [end]
    for _ in end.moves:
        boards.append(boards[-1].copy())
        boards[-1].undo()
    return boards[::-1]


def value_of_move(after: Board, reply: Line | None) -> float:
    """The win rate of the side that has just moved."""
    if reply:
        return 1 - reply.win_rate
    winner = after.outcome and after.outcome.winner
    return float(winner is after.turn.other) if winner else 0.5


def label_of(best: Line, value: float) -> Label | None:
    if (best.win_in or 0) > 0 and value < _STILL_WINNING:
        return Label.MISSED_WIN
    return next((label for label, loss in _LOSSES.items() if best.win_rate - value >= loss), None)


def plan_review(end: Board) -> Plan:
    boards, moves = positions_of(end), end.moves
    open_plies = [ply for ply, board in enumerate(boards) if not board.outcome]
    long_looks = max(len(moves) // _MOVES_PER_LONG_LOOK, _FEWEST_LONG_LOOKS)
    lines: dict[int, Line] = {}
    # Start from the end, so that earlier positions find later proofs in the transposition table.
    for done, ply in enumerate(reversed(open_plies)):
        lines[ply] = yield Wanted(boards[ply], _QUICK_LOOK, 0.4 * done / len(open_plies))
    settled = {ply for ply, line in lines.items() if line.win_in}
    for done in range(long_looks):
        if (doubt := _most_doubtful_ply(boards, lines, settled)) is None:
            break
        settled.add(doubt)
        lines[doubt] = yield Wanted(boards[doubt], LONG_LOOK, 0.4 + 0.6 * done / long_looks)
    return [
        _judge(boards[ply], boards[ply + 1], move, lines, ply) for ply, move in enumerate(moves)
    ]


def _most_doubtful_ply(
    boards: list[Board], lines: dict[int, Line], settled: set[int]
) -> int | None:
    """The position next to the largest change in win rate, among those not yet `settled`."""
    doubts = []
    for ply in range(len(boards) - 1):
        loss = abs(lines[ply].win_rate - value_of_move(boards[ply + 1], lines.get(ply + 1)))
        if loss >= _SUSPICIOUS_LOSS:
            # Prefer positions that look won: a longer search may prove it, and change the label.
            doubts += [(loss + lines[ply].win_rate, ply), (loss, ply + 1)]
    unsettled = [(size, ply) for size, ply in doubts if ply in lines and ply not in settled]
    return max(unsettled)[1] if unsettled else None


def _judge(
    board: Board, after: Board, move: Move, lines: dict[int, Line], ply: int
) -> ReviewedMove:
    best, reply = lines[ply], lines.get(ply + 1)
    value = value_of_move(after, reply)
    label = None if move == best.moves[0] else label_of(best, value)
    return ReviewedMove(
        point=str(move),
        color=board.turn,
        win_rate=value,
        best=str(best.moves[0]),
        best_win_rate=best.win_rate,
        win_in=best.win_in,
        label=label,
        remark=remark_on(board, move, best, reply) if label else None,
    )


def run_review(end: Board, search: Callable[[Wanted], Line]) -> list[ReviewedMove]:
    plan = plan_review(end)
    try:
        wanted = next(plan)
        while True:
            wanted = plan.send(search(wanted))
    except StopIteration as finished:
        return list(finished.value)
