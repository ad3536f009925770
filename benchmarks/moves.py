"""Latency and CPU cost of 1,000 moves a second in 500 timed games, compared with a bare relay."""

import argparse
import asyncio
import gc
import json
import random
import statistics
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psutil

from benchmarks.tables import MOVES, add_peer_option, programs, relay, seat_guests
from tests.running import RunningSite
from tests.services import SERVERS, Redis
from wuzi.server.runtime.listening import allow_many_sockets

GAMES, PLIES_A_TURN = 500, 5


def cpu_seconds(pids):
    return sum(sum(psutil.Process(pid).cpu_times()[:2]) for pid in pids)


async def play(sockets, seq, points, moments):
    """Delays count from when each move was due, so a slow server cannot hide its backlog."""
    delays = []
    for point, due in zip(points, moments, strict=True):
        await asyncio.sleep(due - time.perf_counter())
        await sockets[0].send(json.dumps({"type": "move", "point": point, "seq": seq}))
        wanted = seq + 1
        for each in sockets:
            seq = json.loads(await each.recv())["seq"]
        assert seq == wanted, "the site detected an outage and added a clock event"
        delays.append(time.perf_counter() - due)
        sockets.reverse()
    return delays


class Contestant:
    """A site or the relay. They take turns, because a machine's speed changes by the minute."""

    def __init__(self, name, pids, tables, service_pids=()):
        self.name, self._tables = name, tables
        self._pids, self._service_pids = pids, service_pids
        self.cpu = self._service_cpu = 0
        self._delays = []

    async def connect(self):
        self._seated = [await table.connect() for table in self._tables]
        self._seqs = [
            max([json.loads(await each.recv())["seq"] for each in pair]) for pair in self._seated
        ]

    async def take_turn(self, points, rate):
        rng, interval, start = random.Random(0), GAMES / rate, time.perf_counter() + 0.05
        firsts = [start + rng.uniform(0, interval) for _ in self._tables]
        games = [
            play(pair, seq, points, [first + ply * interval for ply in range(len(points))])
            for pair, seq, first in zip(self._seated, self._seqs, firsts, strict=True)
        ]
        self.cpu -= cpu_seconds(self._pids)
        self._service_cpu -= cpu_seconds(self._service_pids)
        for delays in await asyncio.wait_for(asyncio.gather(*games), 300):
            self._delays += [1000 * delay for delay in delays]
        self.cpu += cpu_seconds(self._pids)
        self._service_cpu += cpu_seconds(self._service_pids)
        self._seqs = [seq + len(points) for seq in self._seqs]

    async def disconnect(self):
        await asyncio.gather(*(each.close() for pair in self._seated for each in pair))

    def report(self, relay_cpu):
        delays, service_cpu = self._delays, 1e6 * self._service_cpu / len(self._delays)
        print(
            f"{self.name}: median {statistics.median(delays):.1f} ms,"
            f" p99 {statistics.quantiles(delays, n=100)[-1]:.1f} ms,"
            f" {1e6 * self.cpu / len(delays):.0f} µs of CPU a move,"
            f" {self.cpu / relay_cpu:.2f} times the relay's"
            + (f", and {service_cpu:.0f} µs in its services" if self._service_pids else "")
        )


async def measure(contestants, rate):
    for contestant in contestants:
        await contestant.connect()
    gc.collect()
    gc.freeze()
    for ply in range(0, len(MOVES), PLIES_A_TURN):
        for contestant in contestants:
            await contestant.take_turn(MOVES[ply : ply + PLIES_A_TURN], rate)
    for contestant in contestants:
        await contestant.disconnect()


@contextmanager
def site(name, command, wanted):
    with ExitStack() as running:
        folder = Path(running.enter_context(tempfile.TemporaryDirectory()), "data")
        services, database, flags = [], None, ()
        if server := SERVERS[wanted.database]:
            services.append(running.enter_context(server()))
            database = services[-1].new_database()
        if wanted.nodes > 1:
            services.append(running.enter_context(Redis()))
            flags = ("--redis-url", services[-1].url)
        nodes = [
            running.enter_context(
                RunningSite(
                    folder, *flags, database=database, command=command, WUZI_RATE_LIMITS="true"
                )
            )
            for _ in range(wanted.nodes)
        ]
        tables = seat_guests(nodes, GAMES, rule=wanted.rule, clock={"initial": 600})
        service_pids = [process.pid for service in services for process in service.family()]
        yield Contestant(name, [node.process.pid for node in nodes], tables, service_pids)
        moved = nodes[0].sql("SELECT count(*) FROM events WHERE kind = 'Moved'")
        assert moved == [(GAMES * len(MOVES),)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", choices=SERVERS, default="sqlite")
    parser.add_argument("--nodes", type=int, choices=(1, 2), default=1, help="2 also starts Redis")
    parser.add_argument("--rule", default="freestyle")
    parser.add_argument("--rate", type=int, default=1000)
    add_peer_option(parser)
    wanted = parser.parse_args()
    allow_many_sockets()
    with ExitStack() as running:
        contestants = [
            running.enter_context(site(name, command, wanted))
            for name, command in programs(wanted).items()
        ]
        pid, tables = running.enter_context(relay(GAMES))
        contestants.append(Contestant("relay", [pid], tables))
        asyncio.run(measure(contestants, wanted.rate))
    for contestant in contestants:
        contestant.report(relay_cpu=contestants[-1].cpu)


if __name__ == "__main__":
    main()
