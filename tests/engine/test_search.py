import math
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.positions import boards, drawn, scatter, shared_rows
from wuzi import PASS, Board, Engine, Rule
from wuzi.coach.puzzles import starter_puzzles
from wuzi.engine.analysis import Limits
from wuzi.engine.levels.point_weights import legal_points
from wuzi.engine.stopping import Stop
from wuzi.rules.points import parse_move

ENGINE = Engine()
SMALL_ENGINE = Engine(table_bytes=1 << 20)
MIDDLE_GAME = "c3 e4 d6 f3 e7"


def holds(board, move, plies):
    """Whether `move` wins within `plies` against every legal reply, as the referee judges."""
    winner, board = board.turn, board.copy()
    board.play(move)
    if board.outcome or plies < 3:
        return bool(board.outcome and board.outcome.winner is winner)
    for reply in legal_points(board) or [PASS]:
        board.play(reply)
        if board.outcome:
            return False
        if not holds(board, SMALL_ENGINE.search(board, Limits(nodes=20_000)).best, plies - 2):
            return False
        board.undo()
    return True


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("rule", Rule)
def test_claimed_wins_hold_against_every_defence(rule, threads):
    engine, rng, checked = Engine(threads, table_bytes=1 << 20), random.Random(1), 0
    while checked < 8:
        board = scatter(Board(8, rule), rng.randint(16, 36), rng)
        result = engine.search(board, Limits(nodes=30_000))
        if result.win_in in (5, 7):
            assert holds(board, result.best, result.win_in), board
            checked += 1


def test_a_proven_win_only_gets_nearer_as_it_is_played_out():
    longest = [puzzle.position.board() for puzzle in list(starter_puzzles().values())[-48:]]
    for board in longest:
        promised = 999
        SMALL_ENGINE.forget()
        while not board.outcome:
            result = SMALL_ENGINE.search(board, Limits(nodes=500_000))
            assert 0 < result.win_in <= promised, board
            promised = result.win_in - 2
            board.play(result.best)
            if not board.outcome:
                board.play(ENGINE.analyse(board, nodes=5_000).best)


def test_the_shared_tactics_are_mostly_proven_and_never_by_a_losing_move():
    proven = 0
    for row in shared_rows("tactics.jsonl"):
        result = ENGINE.analyse(
            Board.from_moves(row["moves"], row["size"], row["rule"]), nodes=10**5
        )
        assert (result.win_in or 0) >= 0
        if result.win_in:
            proven += 1
            assert str(result.best) in row["winning"] or not row["complete"]
    assert proven >= 105


@pytest.mark.parametrize(
    ("picture", "turn", "win_in"),
    [
        ("XXXX?", "black", 1),
        ("XXXX?", "white", -2),
        (".XXX?", "black", 3),
        ("XX? ..X ..X", "black", 5),
    ],
)
def test_win_in_counts_plies_for_the_side_to_move(picture, turn, win_in):
    result = ENGINE.analyse(drawn(picture, turn=turn)[0], nodes=50_000)
    assert (result.win_in, result.win_rate) == (win_in, win_in > 0)


def test_white_wins_by_forcing_black_onto_a_foul():
    board = Board(rule="renju", black="h8 f6 f7 h7 g2 g8", white="g6 g5 g4", turn="white")
    result = ENGINE.analyse(board, nodes=10_000)
    assert str(result.best) == "g3"
    assert result.win_in == 3


@settings(max_examples=30)
@given(boards(), st.integers(1, 5))
def test_lines_are_distinct_legal_and_best_first(board, count):
    lines = SMALL_ENGINE.search(board, Limits(nodes=20_000), count).lines
    assert 1 <= len({line.moves[0] for line in lines}) == len(lines) <= count
    assert [line.win_rate for line in lines] == sorted(line.win_rate for line in lines)[::-1]
    for line in lines:
        after = board.copy()
        for move in line.moves:
            after.play(move)
            assert not after.outcome or after.outcome.reason != "foul"


def test_a_node_limit_gives_the_same_result_every_time():
    first, second = (
        ENGINE.analyse(Board.from_moves(MIDDLE_GAME), nodes=30_000, lines=3) for _ in "12"
    )
    assert first == second
    assert len(first.lines) == 3
    assert 30_000 <= first.nodes < 31_000


@pytest.mark.parametrize("threads", [1, 2])
def test_a_search_without_limits_ends_when_it_is_stopped(threads):
    stop, board = Stop(), Board.from_moves(MIDDLE_GAME)

    def stop_at_depth_six(analysis):
        if analysis.depth == 6:
            stop.set()

    result = Engine(threads).search(board, Limits(), stop=stop, on_depth=stop_at_depth_six)
    assert 6 <= result.depth < 40
    assert result.best in legal_points(board)


@pytest.mark.parametrize(
    ("limits", "message"),
    [
        ({"seconds": 0}, "seconds must be positive"),
        ({"seconds": math.nan}, "seconds must be positive"),
        ({"nodes": -1}, "nodes must be positive"),
        ({"nodes": math.nan}, "nodes must be positive"),
        ({"nodes": 0.5}, "nodes must be at least 1"),
        ({"nodes": math.inf}, "must be finite"),
        ({"lines": 0}, "lines must be positive"),
        ({"lines": 1.5}, "lines must be a whole number"),
        ({"lines": math.inf}, "lines must be a whole number"),
    ],
)
def test_senseless_limits_are_refused(limits, message):
    with pytest.raises(ValueError, match=message):
        ENGINE.analyse(Board(), **limits)


@pytest.mark.parametrize(
    "limits",
    [
        {"nodes": 1e3, "lines": 2.0},
        {"nodes": 1000, "seconds": math.inf},
        {"nodes": 1000, "seconds": 10**400},
        {"nodes": math.inf, "seconds": 0.01},
        {"nodes": 10**400, "seconds": 0.01},
    ],
)
def test_one_finite_limit_is_enough(limits):
    board = Board.from_moves(MIDDLE_GAME)
    assert ENGINE.analyse(board, **limits).best in legal_points(board)


@pytest.mark.parametrize("threads", [0, 1.5, 65, math.nan])
def test_a_senseless_number_of_threads_is_refused(threads):
    with pytest.raises(ValueError, match="threads must be from 1 to 64"):
        Engine(threads)


def test_an_error_in_a_progress_report_ends_the_search_and_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        SMALL_ENGINE.search(Board.from_moves(MIDDLE_GAME), Limits(), on_depth=lambda _: 1 / 0)


def test_infinite_time_searches_until_the_result_is_proven():
    board = Board(black="h8 i8 j8", white="a1 o15")
    assert Engine().analyse(board, seconds=math.inf).win_in == 3


def test_moves_that_are_known_to_lose_are_left_out():
    engine, board = Engine(), Board(white="e5 f5 g5", black="m12 l11")
    blocks = [parse_move(point) for point in ("d5", "h5")]
    for block, other in (blocks, blocks[::-1]):
        assert engine.search(board, Limits(nodes=2_000, losing=frozenset([block]))).best == other
    assert engine.search(board, Limits(nodes=2_000, losing=frozenset(blocks))).win_in < 0
    assert len(engine.search(board, Limits(nodes=2_000), lines=2).lines) == 2


def test_a_search_that_is_cut_short_claims_no_loss_before_it_has_tried_every_move():
    # Some of Black's likeliest moves lose, but i12 wins.
    board = Board.from_moves(
        "i8 j8 f11 e10 e11 e12 f12 g13 h12 h13 g12 g11 h10 h11 g10 g9 f8 e7 f7 g8 h8 i9 i10 j11"
        " k11 l11 l10 k10",
        rule="renju",
    )
    engine = Engine(table_bytes=1 << 16)
    for nodes in range(1, 300):
        engine.forget()
        assert (engine.analyse(board, nodes=nodes).win_in or 0) >= 0, nodes


def test_a_stopped_search_keeps_the_continuation_of_its_best_move():
    board, kept = Board.from_moves("h8 h9 i9 g7 j8 i8 g10"), 0
    for nodes in range(2_000, 40_000, 2_000):
        depths = []
        SMALL_ENGINE.forget()
        found = SMALL_ENGINE.search(board, Limits(nodes=nodes), on_depth=depths.append)
        if found.best == depths[-1].best:
            assert len(found.lines[0].moves) > 1, nodes
            kept += 1
    assert kept > 10
