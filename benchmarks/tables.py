"""What the socket benchmarks share: guests seated at games, and the relay to compare with."""

import shlex
import subprocess
import sys
from contextlib import contextmanager
from typing import NamedTuple

from websockets.asyncio.client import connect

from tests.running import WUZI, eventually
from tests.services import free_port, is_listening

# Rows of alternating stones, far apart, make neither a five nor a foul.
MOVES = [f"{column}{row}" for row in (1, 8, 15) for column in "abcdefghijklmno"]


class Table(NamedTuple):
    urls: list[str]
    cookies: list[str]

    async def connect(self):
        options = {"proxy": None, "ping_interval": None, "compression": None, "open_timeout": 60}
        return [
            await connect(url, additional_headers={"cookie": cookie}, **options)
            for url, cookie in zip(self.urls, self.cookies, strict=True)
        ]


def add_peer_option(parser):
    parser.add_argument("--peer", help="the `wuzi` command of another release, to measure too")


def programs(options):
    """The commands to measure, by name."""
    return {"wuzi": [*WUZI]} | ({"peer": shlex.split(options.peer)} if options.peer else {})


def seat_guests(nodes, count, path="/api/games/{}/live", **settings):
    """With two nodes, each game's players sit at different ones."""
    black, white, tables = nodes[0].stranger(), nodes[-1].stranger(), []
    for number in range(count):
        cookies = []
        for player in (black, white):
            player.cookies.clear()
            # As if through a proxy, so that limits by address see many people.
            player.headers["x-forwarded-for"] = f"10.0.{number // 250}.{number % 250}"
            player.ok("POST", "/api/guests")
            cookies.append(f"wuzi_login={player.cookies['wuzi_login']}")
        place = path.format(black.challenge(white, **settings)["id"])
        urls = [f"ws://127.0.0.1:{node.port}{place}" for node in (nodes[0], nodes[-1])]
        tables.append(Table(urls, cookies))
    return tables


@contextmanager
def relay(count):
    """Start the relay. Yields its process id, and tables like those from `seat_guests`."""
    port = free_port()
    with subprocess.Popen([sys.executable, "-m", "benchmarks.relay", str(port)]) as process:
        try:
            eventually(lambda: is_listening(port))
            urls = (f"ws://127.0.0.1:{port}/{number}" for number in range(count))
            yield process.pid, [Table([url, url], ["", ""]) for url in urls]
        finally:
            process.terminate()
