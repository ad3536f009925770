"""Extending a proven win to the move that makes five, and reading the attack in it."""

from collections.abc import Iterable

from wuzi.coach.threats import FOURS, Threat, five_points, threat_of
from wuzi.engine import Line
from wuzi.engine.analysis import Limits, Search
from wuzi.rules import Board, Move
from wuzi.rules.points import parse_moves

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


def attack_of(start: Board, line: Iterable[Move | str]) -> list[Threat | None]:
    """What each of the winner's moves makes, or None if it makes no three or four.

    A loser may put off the end with fours. The moves that merely block them are left out.
    """
    board, attack = start.copy(), []
    for move in parse_moves(line):
        if board.turn is start.turn:
            made = threat_of(board, move)
            if made in {Threat.FIVE, *FOURS} or move not in five_points(board, board.turn.other):
                attack.append(made)
        board.play(move)
    return attack
