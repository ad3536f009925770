"""Ctrl-C during a search that would otherwise go on for hours."""

import sys

import pytest

from tests.running import WUZI, eventually
from tests.terminal import in_the_foreground, posix_only, press_ctrl_c

pytestmark = [posix_only, pytest.mark.usefixtures("compiled")]

# When threats add depth and no move is skipped, the first depth never ends.
ENDLESS_DEPTH = """
import os, signal, threading
from wuzi import Board, Engine
from wuzi.engine.analysis import Limits
from wuzi.engine.core.tuning import Tuning

free = Tuning(three_cost=-32, defence_cost=-32, lateness_gap=0, move_gap=9999, lead_reduction=0)
engine, board = Engine({threads}, tuning=free), Board.from_moves("h8 i9 i8 g8 h9 h7 j7 g10")
engine.prepare(board.rule, board.size)
threading.Timer(0.5, os.kill, [os.getpid(), signal.SIGINT]).start()
try:
    engine.search(board, Limits({limits}))
except KeyboardInterrupt:
    print("interrupted, and then", engine.search(board, Limits(nodes=100)).nodes > 0)
"""
DEAF_ENGINE = """
import pathlib, signal, sys, time
signal.signal(signal.SIGINT, signal.SIG_IGN)
for line in sys.stdin:
    if line.startswith("START"):
        print("OK", flush=True)
    if line.startswith("BEGIN"):
        pathlib.Path("thinking").touch()
        time.sleep(9999)
"""


@pytest.mark.parametrize(("threads", "limits"), [(1, "nodes=10**12"), (2, "seconds=9999")])
def test_ctrl_c_does_not_wait_for_the_depth_to_end(threads, limits):
    code = ENDLESS_DEPTH.format(threads=threads, limits=limits)
    with in_the_foreground([sys.executable, "-c", code]) as process:
        assert process.communicate(timeout=60)[0] == "interrupted, and then True\n"


def test_ctrl_c_ends_the_brain_while_it_thinks():
    with in_the_foreground([sys.executable, "-m", "wuzi.cli.brain"]) as process:
        commands = "INFO timeout_turn 9999999\nYXSHOWINFO\nSTART 15\nTURN 2,2"
        print(commands, file=process.stdin, flush=True)
        eventually(lambda: "depth 9" in process.stdout.readline())
        assert press_ctrl_c(process) == ""


def test_ctrl_c_ends_a_match_without_waiting_for_the_move(tmp_path):
    (tmp_path / "deaf.py").write_text(DEAF_ENGINE)
    match = ["match", f"'{sys.executable}' deaf.py", 1, "--empty-board", "--seconds", 9999]
    with in_the_foreground([*WUZI, *match], cwd=tmp_path) as process:
        eventually((tmp_path / "thinking").exists)
        engines = process.children()
        assert press_ctrl_c(process) == ""
        assert not any(engine.is_running() for engine in engines)
