"""From a player's move to the opponent's socket, in 100 games at once, beside a bare relay.

Meanwhile level 8 thinks in other games. Last, a class of 40 registers and plays.
"""

import asyncio
import json
import random
import socket
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from websockets.asyncio.client import connect

from tests.running import BLACK_WINS, RunningSite, eventually

GAMES = 100
COMPUTER_GAMES = 4
MEAN_THINKING_SECONDS = 1
# Two rows of alternating stones make no five.
MOVES = [f"{column}{row}" for row in (1, 8) for column in "abcdefghijklmno"]


async def play(url, cookies, rng):
    black, white = [
        await connect(url, additional_headers={"cookie": cookie}, proxy=None) for cookie in cookies
    ]
    [seq] = {json.loads(await each.recv())["seq"] for each in (black, white)}
    delays = []
    for point in MOVES:
        await asyncio.sleep(rng.uniform(0, 2 * MEAN_THINKING_SECONDS))
        sent = time.perf_counter()
        await black.send(json.dumps({"type": "move", "point": point, "seq": seq}))
        seq = json.loads(await white.recv())["seq"]
        delays.append(time.perf_counter() - sent)
        await black.recv()
        black, white = white, black
    await asyncio.gather(black.close(), white.close())
    return delays


def measure(name, tables):
    async def play_all():
        games = (play(*table, random.Random(number)) for number, table in enumerate(tables))
        return await asyncio.wait_for(asyncio.gather(*games), 300)

    delays = [1000 * delay for game in asyncio.run(play_all()) for delay in game]
    p99 = statistics.quantiles(delays, n=100)[-1]
    print(
        f"{name}: {len(delays)} moves, median {statistics.median(delays):.1f} ms, p99 {p99:.1f} ms"
    )
    return p99


def keep_the_computer_thinking(site, done):
    client = site.guest()
    while not done.is_set():
        game = client.play(client.create("computer", level=8), "c3")
        with client.live(game) as live:
            while len(json.loads(live.recv(60))["moves"]) < 2:
                pass


def seat_two_guests(site):
    players = [site.guest(), site.guest()]
    game = players[0].challenge(players[1])
    url = f"{site.url}/api/games/{game['id']}/live".replace("http", "ws", 1)
    return url, [f"wuzi_login={player.cookies['wuzi_login']}" for player in players]


def measure_relay():
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]

    def is_listening():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with subprocess.Popen([sys.executable, "-m", "benchmarks.relay", str(port)]) as relay:
        try:
            eventually(is_listening)
            return measure(
                "relay", [(f"ws://127.0.0.1:{port}/{n}", ["", ""]) for n in range(GAMES)]
            )
        finally:
            relay.terminate()


def time_a_class(site):
    def lesson(_):
        black, white = site.account(), site.account()
        black.play(black.challenge(white, rated=True), BLACK_WINS, white)

    started = time.perf_counter()
    with ThreadPoolExecutor(20) as pool:
        list(pool.map(lesson, range(20)))
    print(f"a class of 40 registered and played in {time.perf_counter() - started:.1f} s")


def main():
    with tempfile.TemporaryDirectory() as folder:
        with RunningSite(Path(folder, "load")) as site, ThreadPoolExecutor(COMPUTER_GAMES) as pool:
            tables, done = [seat_two_guests(site) for _ in range(GAMES)], threading.Event()
            thinking = [
                pool.submit(keep_the_computer_thinking, site, done) for _ in range(COMPUTER_GAMES)
            ]
            try:
                own, bare = measure("wuzi", tables), measure_relay()
            finally:
                done.set()
            for each in thinking:
                each.result()
        print(f"p99 ratio: {own / bare:.1f}")
        with RunningSite(Path(folder, "class"), WUZI_RATE_LIMITS="true") as site:
            time_a_class(site)


if __name__ == "__main__":
    main()
