"""How threads share out the moves of a position."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from tests.engine.states import loaded
from wuzi import Board, Engine
from wuzi.engine.analysis import Limits
from wuzi.engine.core.claims import CLAIM_SLOTS, set_claim, unless_claimed
from wuzi.engine.core.moves import ALL_MOVES, list_moves, take_best
from wuzi.engine.core.state import CELL_BITS, CELL_MASK, INFINITE

FIGHT = Board.from_moves("c3 e4 d6 f3 e7")


def orders(claimed, least_score=-INFINITE):
    """A thread's order of moves when alone, and while another holds the move of this rank."""
    claims, ours, theirs = np.zeros(CLAIM_SLOTS, np.int64), loaded(FIGHT), loaded(FIGHT)
    ours.claims = theirs.claims = claims.ctypes.data
    count = list_moves(ours, ALL_MOVES)
    alone = sorted(ours.moves[0, :count].tolist(), reverse=True)
    set_claim(theirs, alone[claimed] & CELL_MASK, True)
    shared = [
        unless_claimed(ours, take_best(ours, left + 1), left, least_score)
        for left in range(count - 1, 0, -1)
    ]
    return alone, [*shared, take_best(ours, 1)]


@given(st.integers(0, 30))
def test_a_claimed_move_comes_last_and_no_move_is_lost(claimed):
    alone, shared = orders(claimed)
    assert shared == [*alone[:claimed], *alone[claimed + 1 :], alone[claimed]]


def test_a_claimed_move_still_comes_before_the_moves_that_will_be_pruned():
    alone, _ = orders(0)
    _, shared = orders(0, least_score=alone[2] >> CELL_BITS)
    assert shared == [alone[1], alone[2], alone[0], *alone[3:]]


def test_threads_claim_moves_and_release_them_when_they_are_stopped():
    engine = Engine(3, table_bytes=1 << 20)
    engine._searcher._claims[:] = 1  # so that a slot which has been used shows
    engine.search(FIGHT, Limits(nodes=60_000))
    assert set(engine._searcher._claims.tolist()) - {1} == {0}


def test_a_short_search_is_not_split_among_threads():
    alone, engine = Engine(table_bytes=1 << 20), Engine(8, table_bytes=1 << 20)
    engine.search(FIGHT, Limits(nodes=80_000))
    found = engine.analyse(FIGHT, nodes=800)
    assert found.nodes < 1000
    assert found.depth >= alone.analyse(FIGHT, nodes=800).depth
    engine.search(FIGHT, Limits(nodes=80_000))
    assert len({int(thread.state.generation) for thread in engine._searcher._threads}) == 1


def test_a_node_limit_of_zero_is_no_limit():
    assert Engine(2, table_bytes=1 << 20).search(FIGHT, Limits(nodes=0, depth=4)).depth == 4
