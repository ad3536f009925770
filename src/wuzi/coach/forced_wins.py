"""Extending a proven win to the move that makes five."""

from wuzi.coach.threats import five_points
from wuzi.engine import Line
from wuzi.engine.analysis import Limits, Search
from wuzi.rules import Board, Move

# The proof is already in the transposition table, so a shallow search nearly always finds it.
_SHALLOW = Limits(nodes=20_000, seconds=0.05, depth=4)
_DEEP = Limits(nodes=300_000, seconds=0.25)
# A search may find a longer proof than the first one did, but it must not wander for ever.
_EXTRA_PLIES = 20


def play_out(board: Board, win: Line, search: Search) -> Line:
    """Extend `win` to the five. The engine's own line stops too early for people to follow.

    If the proof cannot be followed to its end, `win` is returned as it is.
    """
    end = board.copy()
    end.play(win.moves[0])
    for _ in range((win.win_in or 1) + _EXTRA_PLIES):
        if end.outcome or (move := _next_move(end, search)) is None:
            break
        end.play(move)
    if not (end.outcome and end.outcome.winner is board.turn):
        return win
    moves = end.moves[len(board.moves) :]
    return Line(moves, win.win_rate, len(moves))


def _next_move(board: Board, search: Search) -> Move | None:
    if fives := five_points(board, board.turn):
        return fives[0]
    for limits in (_SHALLOW, _DEEP):
        if (found := search(board, limits)).win_in:
            return found.best
    return None
