"""Start-up times, each level's slowest answer through the site, and memory."""

import tempfile
import time
from pathlib import Path

import psutil

from tests.running import RunningSite
from wuzi import Board, Engine

MOVES_A_LEVEL = 8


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


def main():
    with tempfile.TemporaryDirectory() as folder:
        for start in ("first start", "later start"):
            started = time.perf_counter()
            with RunningSite(Path(folder, "data"), WUZI_CACHE_DIR=f"{folder}/cache") as site:
                client = site.guest()
                client.get("/").raise_for_status()
                print(f"{start}: front page after {time.perf_counter() - started:.2f} s")
                game = client.play(client.create("computer", level=5), "h8")
                client.await_game(game, lambda seen: len(seen["moves"]) == 2, seconds=300)
                print(f"{start}: a searched move after {time.perf_counter() - started:.2f} s")
                answers = " ".join(f"{slowest_answer(client, n):.2f}" for n in range(1, 9))
                print(f"{start}: slowest answers of levels 1 to 8, in seconds: {answers}")
                print(f"{start}: {megabytes(site):.0f} MB resident in all processes")


if __name__ == "__main__":
    main()
