"""Checking a move before it is played: does it lose to a short forced win, and needlessly?"""

from dataclasses import replace
from typing import NamedTuple

from wuzi.coach.forced_wins import play_out
from wuzi.coach.survey import after
from wuzi.coach.threats import DOUBLE_THREATS, Threat, threat_of
from wuzi.engine.analysis import Limits, Search
from wuzi.rules import Board, Move, Point

SHORT_WIN_PLIES = 7
"""The winner's four moves, the five included."""

# Every move gets the first search. Only one that loses needs the second.
_LOOK_FOR_WIN = Limits(nodes=20_000)
_LOOK_FOR_RESCUE = Limits(nodes=50_000)
_RESCUES_TRIED = 3


class Blunder(NamedTuple):
    line: list[Move]
    """The opponent's win, from their reply to the end of the game."""
    threat: Threat | None
    """What the reply makes, if that alone explains the win."""
    rescue: Move
    """Another move, after which a longer search finds no forced win of any length."""


def find_blunder(board: Board, move: Move, search: Search) -> Blunder | None:
    """None if `move` allows no short win, or if every move loses. `move` must be legal."""
    played = after(board, move)
    if played.outcome:
        return None
    win = search(played, _LOOK_FOR_WIN).lines[0]
    if not 0 < (win.win_in or 0) <= SHORT_WIN_PLIES:
        return None
    if not (rescue := _find_rescue(board, move, search)):
        return None
    line = play_out(played, win, search).moves
    end = after(played, *line).outcome
    if not (end and end.winner is played.turn):
        return None
    threat = threat_of(played, line[0])
    return Blunder(line, threat if threat in (Threat.FIVE, *DOUBLE_THREATS) else None, rescue)


def _find_rescue(board: Board, blunder: Move, search: Search) -> Move | None:
    refuted = [blunder]
    for _ in range(_RESCUES_TRIED):
        losing = frozenset(move for move in refuted if isinstance(move, Point))
        found = search(board, replace(_LOOK_FOR_RESCUE, losing=losing))
        if (found.win_in or 0) < 0:
            return None
        rescued = after(board, found.best)
        if rescued.outcome or (search(rescued, _LOOK_FOR_RESCUE).win_in or 0) <= 0:
            return found.best
        refuted.append(found.best)
    return None
