"""A node's memory: with 10,000 idle sockets of the game page, and over 10,000 finished games."""

import argparse
import asyncio
import json
import tempfile
from pathlib import Path

import httpx
import psutil

from benchmarks.tables import Table, add_peer_option, programs, seat_guests
from tests.running import BLACK_WINS, RunningSite
from wuzi.server.runtime.listening import allow_many_sockets

SOCKETS = 10_000
IDLE_SECONDS = 80  # two rounds of pings, and a whole round of every other periodic task
GAMES, GAMES_AT_ONCE, REPORTS = 10_000, 25, 5


def megabytes(site):
    node = psutil.Process(site.process.pid)
    own, engines = node.memory_info().rss, sum(each.memory_info().rss for each in node.children())
    return f"{own / 1e6:.0f} MB, and {engines / 1e6:.0f} MB in its engines"


async def hold_sockets(site, tables):
    async def listen(socket):
        async for _ in socket:
            pass

    print(f"no sockets: {megabytes(site)}")
    sockets, listeners = [], []
    for table in tables:
        sockets += (pair := await table.connect())
        listeners += [asyncio.create_task(listen(socket)) for socket in pair]
    node = psutil.Process(site.process.pid)
    node.cpu_percent()
    await asyncio.sleep(IDLE_SECONDS)
    load, count = node.cpu_percent(), site.metric("wuzi_sockets")
    print(f"{count:.0f} idle sockets: {megabytes(site)}; {load:.1f}% of a core")
    await asyncio.gather(*(socket.close() for socket in sockets))


async def finish_games(site, seats):
    async def play(web, cookies):
        black, white = ({"cookie": cookie} for cookie in cookies)
        game = (await web.post("/api/games", json={"opponent": "friend"}, headers=black)).json()
        await web.post(f"/api/games/{game['id']}/join", headers=white)
        url = f"ws://127.0.0.1:{site.port}/api/games/{game['id']}/live"
        sockets = await Table([url, url], cookies).connect()
        for ply, point in enumerate([*BLACK_WINS.split(), None]):
            for socket in sockets:
                game = json.loads(await socket.recv())
            if point:
                command = {"type": "move", "point": point, "seq": game["seq"]}
                await sockets[ply % 2].send(json.dumps(command))
        assert game["outcome"]
        for socket in sockets:
            await socket.close()

    async def keep_playing(cookies):
        async with httpx.AsyncClient(base_url=site.url, trust_env=False, verify=False) as web:
            for _ in range(GAMES // REPORTS // GAMES_AT_ONCE):
                await play(web, cookies)

    for report in range(1, REPORTS + 1):
        await asyncio.gather(*(keep_playing(table.cookies) for table in seats))
        print(f"{report * GAMES // REPORTS} finished games: {megabytes(site)}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only-sockets", action="store_true")
    add_peer_option(parser)
    wanted = parser.parse_args()
    allow_many_sockets()
    with tempfile.TemporaryDirectory() as folder:
        for name, command in programs(wanted).items():
            print(name)
            with RunningSite(Path(folder, name), command=command) as site:
                tables = seat_guests([site], SOCKETS // 2, "/games/{}/room")
                asyncio.run(hold_sockets(site, tables))
        if wanted.only_sockets:
            return
        with RunningSite(Path(folder, "games"), command=programs(wanted)["wuzi"]) as site:
            asyncio.run(finish_games(site, seat_guests([site], GAMES_AT_ONCE)))
            print(f"on disk: {sum(f.stat().st_size for f in site.data_dir.iterdir()) / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
