import shlex
import sys
from contextlib import closing

import pytest

from tests.positions import texts
from tests.running import wuzi
from wuzi import Board, Rule, read_records
from wuzi.i18n import UserError
from wuzi.lab.matches import elo
from wuzi.lab.matches.opening_files import read_openings
from wuzi.lab.matches.players import parse_player

pytestmark = pytest.mark.usefixtures("compiled")

FAULTY_ENGINE = """
import sys, time
for line in sys.stdin:
    if line.startswith(("START", "RESTART")):
        print("OK", end="\\r", flush=True)
    if line.startswith(("BEGIN", "TURN")):
        {fault}
"""
# Like engines on Piskvork's skeleton, it clears its board only at RESTART, and complains of a stone
# that it already has. It plays the first empty point.
SKELETON_ENGINE = """
import itertools, sys
taken = set()

def put(point):
    if point in taken:
        print("ERROR that point is taken")
    taken.add(point)
    return point

for line in sys.stdin:
    command, _, argument = line.strip().partition(" ")
    if command == "START":
        print("OK")
    elif command == "RESTART":
        {restart}
    elif command == "TURN":
        put(argument)
    elif command == "PLAY":
        print(put(argument))
    elif command.count(",") == 2:
        put(command.rpartition(",")[0])
    if command in ("BEGIN", "TURN", "DONE"):
        points = ("%d,%d" % each for each in itertools.product(range(15), repeat=2))
        point = next(each for each in points if each not in taken)
        {move}
    sys.stdout.flush()
"""


def skeleton_engine(folder, restart="taken.clear(); print('OK')", move="print(put(point))"):
    (folder / "skeleton.py").write_text(SKELETON_ENGINE.format(restart=restart, move=move))
    return shlex.join([sys.executable, str(folder / "skeleton.py")])


@pytest.mark.parametrize(
    "habit", [{}, {"restart": "print('UNKNOWN command')"}, {"move": "print('SUGGEST', point)"}]
)
def test_an_engine_on_piskvorks_skeleton_plays_its_games_out(tmp_path, habit):
    (tmp_path / "openings").write_text("h8 i9 j7\nc3 d4")
    options = ("--games", 4, "--openings", tmp_path / "openings", "--grace", 30)
    output = wuzi("match", 3, skeleton_engine(tmp_path, **habit), *options).stdout
    assert "; 0 lost by time, crash or illegal move" in output


def test_a_position_that_does_not_follow_from_the_last_is_sent_after_a_restart(tmp_path):
    with closing(parse_player(skeleton_engine(tmp_path)).launch()) as engine:
        engine.start(Rule.FREESTYLE, 15)
        engine.move(Board.from_moves("h8 i9"), seconds=30)
        move, _ = engine.move(Board.from_moves("h8 i9 j10 k11"), seconds=30)
    assert str(move) == "a15"


def test_each_opening_is_played_with_both_colours_and_saved(tmp_path):
    done = wuzi(
        "match", "wuzi", 1, "--games", 4, "--nodes", 500, "--jobs", 2, "--sgf", tmp_path / "x.sgf"
    )
    assert "+4 =0 -0 (100.0%)" in done.stdout
    records = read_records(tmp_path / "x.sgf")
    starts = sorted((texts(record.main_line()[:3]), record.players["black"]) for record in records)
    assert [black for _, black in starts] == ["level 1", "wuzi"] * 2
    assert starts[0][0] == starts[1][0] != starts[2][0] == starts[3][0]


@pytest.mark.parametrize(
    ("fault", "report"),
    [
        ("sys.exit(1)", "crashed"),
        ("time.sleep(60)", "ran out of time"),
        ("print('7,7', flush=True)", "illegal move: h8 is already taken"),
        ("print('99,0', flush=True)", "illegal move: '99,0'"),
        ("print('-1,-1', flush=True)", "only renju allows a pass"),
    ],
)
def test_a_fault_loses_the_game_and_is_reported(tmp_path, fault, report):
    (tmp_path / "faulty.py").write_text(FAULTY_ENGINE.format(fault=fault))
    command = shlex.join([sys.executable, str(tmp_path / "faulty.py")])
    output = wuzi("match", 3, command, "--games", 2, "--empty-board", "--grace", 1).stdout
    assert "+2 =0 -0" in output
    assert output.count(report) == 2


def test_sprt_stops_early_when_the_answer_is_plain():
    output = wuzi("match", 4, 1, "--games", 2000, "--empty-board", "--sprt", 0, 50).stdout
    assert "SPRT: +50 Elo accepted" in output
    assert "2000 games" not in output


def test_a_missing_engine_is_named():
    assert (
        "Cannot run no-such-engine"
        in wuzi("match", 1, "no-such-engine", "--empty-board", check=False).stderr
    )


def test_elo_and_its_interval():
    rating = elo.estimate([1, 0.5] * 100)
    assert rating.elo == pytest.approx(190.8, abs=0.1)
    assert (rating.low, rating.high) == pytest.approx((160, 225), abs=2)
    assert elo.log_likelihood_ratio([0, 0.5, 1] * 200, 0, 50) < -elo.SPRT_BOUND


@pytest.mark.parametrize(
    "text",
    [
        "h8 i9\na1 b2 c3\n",
        "\ufeffH8,I9\r\n\r\nA1;B2;C3",
        "Openings, round 2\n\n1. h8i9 # sharp\na1\tb2\tc3",
    ],
)
def test_openings_read_the_same_however_they_are_typed(tmp_path, text):
    (tmp_path / "x").write_bytes(text.encode())
    boards = read_openings(tmp_path / "x", "freestyle", 15)
    assert [texts(board.moves) for board in boards] == [["h8", "i9"], ["a1", "b2", "c3"]]


def test_a_bad_opening_is_refused_with_its_line(tmp_path):
    (tmp_path / "x").write_text("h8 i9\n\nh8 h8\n")
    with pytest.raises(UserError, match="line 3: Move 2"):
        read_openings(tmp_path / "x", "freestyle", 15)


def test_the_bench_count_repeats():
    first, second = (wuzi("bench", "--depth", 7).stdout.splitlines()[0] for _ in range(2))
    assert first == second
    assert int(first.split()[1]) > 10_000
