"""The speed of the search, on fixed middle games from our own self-play."""

import time
from typing import NamedTuple

from wuzi.engine import Engine
from wuzi.engine.analysis import Limits
from wuzi.gomocup.manager import EngineProcess
from wuzi.rules import Board

_PEER_PATIENCE_SECONDS = 600
_MIDDLE_GAMES = (
    "f15 c15 c14 c11 g11 e11 f12 d12 e13 h10 f11 f13 i12 g12 i10 i11",
    "n5 n4 m5 k5 l4 k3 k4 i5 j4 i4 i6 j5 h5 j7 l7 k8 k6 j6 j8",
    "g2 i3 e1 e3 i2 i1 e2 f3 f5 h4 h2 f2 g5 g4 i4 j6 i5 h5 h7 i7",
    "a7 b5 a5 c6 a6 a8 e8 e7 f6 f7 g7 h8 h9 d5 e4 h6 g8 g9 i7 j7 f5 g6 d4",
    "l1 k3 l3 m3 j3 j5 k5 i6 l5 k4 m5 l6 h7 i5 i4 h5 j7 g5 f5 h6 g7 i7 j8 i8",
    "c8 c7 e13 e7 d7 e6 e8 f8 f9 g10 g9 e9 d8 d6 e5 c6 f6 d4 c5 d5 e4 d10 c11 d12 d11 e10 f10",
    "m3 o1 m1 j6 i5 h7 j4 k3 h5 i6 j5 k5 k6 i4 f6 f5 g8 i7 h8 g7 f7 e6 i8 f8 j8 k8 e9 l5",
    "b1 c4 g3 f4 g5 e4 d4 e6 d5 g4 d7 d3 e2 h5 g6 f6 h4 e7 e8 i5 f9 c6 c5 b6 d6 d8 f5 e5 e3 g10"
    " f10",
    "f4 g4 d6 e5 d5 f6 g7 d7 e6 h6 f7 g8 c6 c4 i6 i7 j8 h5 h7 j5 k5 h4 i3 j4 i4 i5 j6 f3 e2 j9"
    " e7 f8",
    "k8 m11 n7 l8 m8 l7 l6 k9 l10 k10 j10 i9 i8 j11 k11 h9 g9 j12 i12 j13 j14 m12 m10 l13 n13"
    " h10 g11 h11 h12 i13 k13 g8 i10 l9 j9",
)


class Speed(NamedTuple):
    nodes: int
    cpu_seconds: float

    @property
    def nodes_per_second(self) -> float:
        return self.nodes / max(self.cpu_seconds, 1e-9)


def total(speeds: list[Speed]) -> Speed:
    return Speed(sum(each.nodes for each in speeds), sum(each.cpu_seconds for each in speeds))


def middle_games() -> list[Board]:
    return [Board.from_moves(moves) for moves in _MIDDLE_GAMES]


def own_speed(engine: Engine, board: Board, depth: int) -> Speed:
    """A node is a stone placed, in the main search or the search of fours."""
    engine.prepare(board.rule, board.size)
    engine.forget()
    started = time.process_time()
    nodes = engine.search(board, Limits(depth=depth)).nodes
    return Speed(nodes, time.process_time() - started)


def peer_speed(peer: EngineProcess, board: Board, nodes: int) -> Speed:
    """Assumes that the peer uses its whole node limit, which can only overstate its speed."""
    milliseconds = 1000 * _PEER_PATIENCE_SECONDS
    peer.start(board.rule, board.size, max_node=nodes, timeout_turn=milliseconds, timeout_match=0)
    started = peer.cpu_seconds()
    peer.move(board, _PEER_PATIENCE_SECONDS)
    return Speed(nodes, peer.cpu_seconds() - started)
