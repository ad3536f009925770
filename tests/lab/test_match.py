import shlex
import sys

import pytest

from tests.positions import texts
from tests.running import wuzi
from wuzi import read_records
from wuzi.i18n import UserError
from wuzi.lab import elo
from wuzi.lab.opening_files import read_openings

pytestmark = pytest.mark.usefixtures("compiled")

FAULTY_ENGINE = """
import sys, time
for line in sys.stdin:
    if line.startswith("START"):
        print("OK", end="\\r", flush=True)
    if line.startswith("DONE"):
        {fault}
"""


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
