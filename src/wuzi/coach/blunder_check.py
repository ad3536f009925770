"""Checking a move before it is played: does it lose to a short forced win, and needlessly?"""

from dataclasses import replace
from typing import NamedTuple

from wuzi.coach.forced_wins import attack_of, play_out
from wuzi.coach.survey import after, loses, wins
from wuzi.coach.threats import DOUBLE_THREATS, FOURS, Threat, threat_of, threat_points
from wuzi.engine import Line
from wuzi.engine.analysis import Limits, Search
from wuzi.rules import Board, Move, Point

# Wins are measured in the winner's moves, with the five, and without mere blocks of a four.
_SHORT_WIN = 4
# The lower levels overlook long wins, so it pays to hold out this much longer, even in a lost game.
_LONGER_DEFENCE = 2
# No short win takes more plies than this, however many fours the loser has to put it off with.
_MOST_PLIES = 19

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
    """Another move, after which a longer search finds no win, or only a clearly longer one."""


def find_blunder(board: Board, move: Move, search: Search) -> Blunder | None:
    """None if `move` allows no short win, or if no move does better. `move` must be legal."""
    played = after(board, move)
    if not (line := _win_within(_SHORT_WIN, played, search, _LOOK_FOR_WIN)):
        return None
    too_short = len(attack_of(played, line)) + _LONGER_DEFENCE - 1
    if not (rescue := _find_rescue(board, move, too_short, search)):
        return None
    threat = threat_of(played, line[0])
    return Blunder(line, threat if threat in (Threat.FIVE, *DOUBLE_THREATS) else None, rescue)


def _win_within(moves: int, board: Board, search: Search, limits: Limits) -> list[Move]:
    """Such a win for the side to move, up to the end of the game, or nothing."""
    if board.outcome:
        return []
    win = search(board, limits).lines[0]
    if not wins(win) or (win.win_in or 0) > _MOST_PLIES:
        return []
    line = play_out(board, win, search).moves
    end = after(board, *line).outcome
    is_won = end and end.winner is board.turn
    return line if is_won and len(attack_of(board, line)) <= moves else []


def _find_rescue(board: Board, blunder: Move, too_short: int, search: Search) -> Move | None:
    refuted = {blunder}

    def best_other() -> Line:
        losing = frozenset(move for move in refuted if isinstance(move, Point))
        return search(board, replace(_LOOK_FOR_RESCUE, losing=losing)).lines[0]

    for _ in range(_RESCUES_TRIED):
        best = best_other()
        if loses(best) and threat_of(board, best.moves[0]) in FOURS:  # it only puts off the end
            refuted |= {p for p, made in threat_points(board, board.turn).items() if made in FOURS}
            best = best_other()
        rescue = best.moves[0]
        if rescue in refuted:
            return None
        if not _win_within(too_short, after(board, rescue), search, _LOOK_FOR_RESCUE):
            return rescue
        refuted.add(rescue)
    return None
