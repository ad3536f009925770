"""Extending a proven win to the move that makes five."""

from wuzi.engine import Line
from wuzi.engine.analysis import Limits, Search
from wuzi.rules import Board

# The proof is already in the transposition table, so each further search is short.
_EACH_MOVE = Limits(nodes=300_000, seconds=0.25)


def play_out(board: Board, win: Line, search: Search) -> Line:
    """Extend `win` to the five. The engine's own line stops too early for people to follow."""
    end = board.copy()
    end.play(win.moves[0])
    for _ in range((win.win_in or 1) - 1):
        if not end.outcome:
            end.play(search(end, _EACH_MOVE).best)
    if not (end.outcome and end.outcome.winner is board.turn):
        return win
    moves = end.moves[len(board.moves) :]
    return Line(moves, win.win_rate, len(moves))
