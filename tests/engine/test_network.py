import llvmlite.binding as llvm
import numba
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.engine.states import loaded, move_scores
from tests.positions import boards
from wuzi import Board, Engine, Point, Rule
from wuzi.engine.core.evaluation import evaluate, judge_by_network
from wuzi.engine.core.jit import numba_type
from wuzi.engine.core.moves import HUB_MOVES, OTHER_MOVES
from wuzi.engine.core.patterns import FIVE
from wuzi.engine.core.policy import score_by_network
from wuzi.engine.core.position import count_of
from wuzi.engine.core.state import MAX_EVALUATION, State
from wuzi.engine.weights import Weights, shipped_weights, tables_of
from wuzi.rules.symmetry import SYMMETRIES

MIDDLE_GAME = "h8 i9 g9 i7 i8 j8 h10 j9 h9"


@given(boards(), st.sampled_from(SYMMETRIES))
def test_a_turned_or_mirrored_position_has_the_same_value(board, symmetry):
    stones = {
        color: [symmetry.apply(point, board.size) for point in board.stones(color)]
        for color in ("black", "white")
    }
    turned = Board(board.size, board.rule, turn=board.turn, **stones)
    assert evaluate(loaded(turned)) == evaluate(loaded(board))


def test_far_from_the_edges_the_boards_size_does_not_matter():
    moves = Board.from_moves(MIDDLE_GAME).moves
    values = {
        evaluate(loaded(Board.from_moves([Point(x + 2, y + 2) for x, y in moves], size)))
        for size in (21, 22)
    }
    assert len(values) == 1


@given(boards())
def test_the_two_stages_together_list_every_candidate(board):
    state = loaded(board)
    if not count_of(state, 0, FIVE) + count_of(state, 1, FIVE):
        staged = move_scores(state, HUB_MOVES) | move_scores(state, OTHER_MOVES)
        assert staged.keys() >= move_scores(state).keys()


@pytest.mark.parametrize("fill", [np.iinfo(np.int16).min, np.iinfo(np.int16).max])
def test_no_weights_can_make_an_evaluation_look_like_a_proof(fill):
    tables = {name: np.full(kind.shape, fill, kind.base) for name, kind in tables_of().items()}
    weights = Weights(tables, {})
    board = Board(22, black=[Point(x, y) for x in range(0, 22, 3) for y in range(0, 22, 3)])
    assert abs(evaluate(loaded(board, weights))) <= MAX_EVALUATION
    result = Engine(weights=weights).analyse(Board.from_moves("h8 a1"), nodes=300)
    assert result.win_in is None


def test_threads_share_one_copy_of_the_tables():
    engine = Engine(3)
    engine.prepare(Rule.RENJU, 15)
    addresses = {int(thread.state.network) for thread in engine._searcher._threads}
    assert addresses == {int(loaded(Board(rule="renju"), shipped_weights(Rule.RENJU)).network)}


def test_the_network_compiles_to_arms_vector_instructions():
    @numba.njit((numba_type(State),))
    def use_network(state):
        return judge_by_network(state, 0) + score_by_network(state, 1)

    (code,) = use_network.inspect_llvm().values()
    assert "llvm.x86" not in code
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    machine = llvm.Target.from_triple("aarch64-linux-gnu").create_target_machine()
    module = llvm.parse_assembly(code)
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    assert "sqadd\tv" in machine.emit_assembly(module)  # the saturating sum over the hubs
