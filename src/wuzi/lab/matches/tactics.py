"""Forced wins: whether the search proves them, and whether its proofs hold in play."""

import json
from pathlib import Path

from wuzi.engine import Engine
from wuzi.engine.analysis import Analysis, Limits
from wuzi.gomocup.manager import EngineProcess
from wuzi.i18n import UserError
from wuzi.rules import Board

_PEER_GRACE_SECONDS = 10


def read_tactics(path: Path, *, with_defences: bool = False) -> list[Board]:
    """One JSON object a line, with `moves`, `size` and `rule`. The side to move wins.

    A line with a `threat` is a puzzle in which it must defend instead.
    """
    boards = []
    for number, line in enumerate(path.read_text("utf-8-sig", "replace").splitlines(), 1):
        if not line.strip():
            continue
        try:
            position = json.loads(line)
            if "threat" in position and not with_defences:
                continue
            boards.append(Board.from_moves(position["moves"], position["size"], position["rule"]))
            if boards[-1].outcome:
                raise ValueError("the game is over")
        except (KeyError, RecursionError, TypeError, ValueError) as cause:
            raise UserError(
                "{path}, line {number}: expected moves, size and rule in JSON ({cause}).",
                path=path,
                number=number,
                cause=cause,
            ) from None
    return boards


def win_holds(
    engine: Engine, peer: EngineProcess, start: Board, claim: Analysis, seconds: float
) -> bool:
    """Whether the claimed win, played out against `peer`, comes in no more plies than claimed."""
    board = start.copy()
    peer.start(board.rule, board.size, timeout_turn=round(1000 * seconds), timeout_match=0)
    board.play(claim.best)
    for _ in range((claim.win_in or 1) - 1):
        if board.outcome:
            break
        if board.turn is start.turn:
            board.play(engine.search(board, Limits(seconds)).best)
        else:
            board.play(peer.move(board, seconds + _PEER_GRACE_SECONDS)[0])
    return board.outcome is not None and board.outcome.winner is start.turn
