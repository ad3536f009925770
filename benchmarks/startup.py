"""Start-up times, each level's slowest answer through the site, and memory."""

import json
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import psutil

from tests.running import WUZI, RunningSite
from wuzi import Board, Engine

MOVES_A_LEVEL = 8
LATER_STARTS = 5


def megabytes(site):
    web = psutil.Process(site.process.pid)
    return sum(process.memory_info().rss for process in (web, *web.children())) / 1e6


def slowest_answer(client, level):
    game, slowest = client.create("computer", level=level), 0
    while not game["outcome"] and len(game["moves"]) < 2 * MOVES_A_LEVEL:
        move = Engine().best_move(Board.from_moves(game["moves"]), level=4)
        asked = time.perf_counter()
        game = client.await_turn(client.play(game, str(move)))
        slowest = max(slowest, time.perf_counter() - asked)
    return slowest


@contextmanager
def timed_start(folder, name):
    started = time.perf_counter()
    with RunningSite(Path(folder, "data"), command=WUZI, WUZI_CACHE_DIR=f"{folder}/cache") as site:
        client = site.guest()
        client.get("/").raise_for_status()
        page = time.perf_counter() - started
        game = client.play(client.create("computer", level=5), "h8")
        with client.live(game) as socket:
            while len(json.loads(socket.recv(300))["moves"]) < 2:
                pass
            move = time.perf_counter() - started
        print(f"{name}: the front page after {page:.2f} s, a searched move after {move:.2f} s")
        yield site


def main():
    with tempfile.TemporaryDirectory() as folder:
        with timed_start(folder, "first start") as site:
            client = site.guest()
            answers = " ".join(f"{slowest_answer(client, level):.2f}" for level in range(1, 9))
            print(f"slowest answers of levels 1 to 8, in seconds: {answers}")
            print(f"resident in all processes: {megabytes(site):.0f} MB")
        for _ in range(LATER_STARTS):
            with timed_start(folder, "later start"):
                pass


if __name__ == "__main__":
    main()
