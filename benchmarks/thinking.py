"""How long level 8 keeps players waiting when many play it at once, on one engine process."""

import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.running import WUZI, RunningSite, receive

ROUNDS = 3


def waits(client):
    for _ in range(ROUNDS):
        game = client.create("computer", level=8)
        with client.live(game) as live:
            for point in ("a1", "o15", "o1"):
                game, asked = client.play(game, point), time.perf_counter()
                while (state := receive(live))["seq"] <= game["seq"]:
                    pass
                game = state
                yield time.perf_counter() - asked


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        RunningSite(Path(folder, "data"), command=WUZI) as site,
    ):
        next(waits(site.guest()))  # the engine has loaded
        for players in (1, 10, 50):
            with ThreadPoolExecutor(players) as pool:
                games = pool.map(list, [waits(site.guest()) for _ in range(players)])
                times = [wait for game in games for wait in game]
            median = statistics.median(times)
            print(f"{players} games: median {median:.2f} s, worst {max(times):.2f} s")


if __name__ == "__main__":
    main()
